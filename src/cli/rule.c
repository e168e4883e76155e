#include "cli/check.h"
#include "cli/family.h"
#include "double/rule.h"
#include "rule/describe.h"
#include "rule/sensitivity.h"
#include "write/plane_plot.h"

static qc_status make_table(cli_job *job, cli_table *table, qc_error *error)
{
    const char *const *values = job->options.values;
    if (values[OPTION_DOUBLE] != NULL)
        return qc_report_double(table->report, NULL, table->nodes, error);

    qc_status status =
        values[OPTION_CROSS_CHECK] != NULL ? qc_double_check_rule(table->nodes, error) : QC_OK;
    if (status == QC_OK)
        status = qc_rule_new(&table->rule, table->nodes, error);
    if (status == QC_OK && job->form != QC_WEIGHTS_PLAIN)
        status =
            qc_rule_new_form(&table->formed, table->rule, job->form, job->precision.threads, error);
    if (status != QC_OK)
        return status;
    const qc_rule *shown = table->formed != NULL ? table->formed : table->rule;
    if (table->report == job->report) {
        status = qc_report_rule(table->report, shown, &job->precision, error);
    } else {
        qc_add_nodes(table->report, table->nodes);
        qc_add_digits_surviving(table->report, shown);
        status = qc_add_rule_table(table->report, shown, &job->precision, error);
    }
    if (status != QC_OK || values[OPTION_CROSS_CHECK] == NULL)
        return status;
    qc_cross_check check;
    status = qc_cross_check_rule(&check, table->report, table->rule, error);
    if (status == QC_OK)
        cli_judge_cross_check(job, &check);
    return status;
}

static qc_status make_family(cli_job *job, const char *name, qc_error *error)
{
    qc_status status = cli_start_family(job, name, error);
    slong all_nodes = 0, warned = 0;
    for (slong i = 0; i < job->table_count; i++)
        all_nodes += job->tables[i].nodes->size;
    for (slong i = 0; i < job->table_count && status == QC_OK; i++) {
        cli_table *table = job->tables + i;
        qc_report_watch(table->report, job->report->progress);
        job->bar.span = (double)table->nodes->size / (double)all_nodes;
        status = make_table(job, table, error);
        job->bar.before += job->bar.span;
        if (status != QC_OK)
            qc_error_place(error, "%.60s", table->nodes->name);
        warned += qc_report_warning(table->report) != NULL;
    }
    if (warned > 0)
        qc_add_warning(job->report,
                       "weights underflow in %ld of the tables, which each say how many", warned);
    return status;
}

static qc_status choose_nodes(qc_nodes **nodes, const cli_job *job, qc_error *error)
{
    const char *const *values = job->options.values;
    qc_check_options wishes = {0};
    qc_demand demand = {0};
    qc_status status = qc_parse_count(&demand.degree, values[OPTION_DEGREE], 0, 2 * QC_MAX_NODES,
                                      "--degree", error);
    if (status == QC_OK)
        status = cli_read_requirements(&wishes, values[OPTION_REQUIRE], error);
    if (status == QC_OK && wishes.require_symmetric)
        return qc_fail(error, QC_BAD_INPUT, "rule can --require only positive and inside");
    demand.positive = wishes.require_positive;
    demand.inside = wishes.require_inside;
    return status == QC_OK ? qc_nodes_new_smallest(nodes, &demand, job->measure, error) : status;
}

/* Leaves `*name` NULL if the rule is to be chosen by its degree. */
static qc_status read_name(const char **name, const cli_job *job, qc_error *error)
{
    const char *const *values = job->options.values;
    const bool named = job->options.subject != NULL || values[OPTION_NODES] != NULL;
    if (named && (values[OPTION_DEGREE] != NULL || values[OPTION_REQUIRE] != NULL))
        return qc_fail(error, QC_BAD_INPUT,
                       "--degree and --require choose a rule, so they go without its name");
    if (values[OPTION_DEGREE] != NULL)
        return QC_OK;
    return cli_subject(name, job, OPTION_NODES,
                       "name a rule, as in `quadcert rule gauss:10`, or give its --degree", error);
}

static qc_status check_plot(const cli_job *job, bool family, qc_error *error)
{
    if (job->options.values[OPTION_PLOT] == NULL)
        return QC_OK;
    if (family && job->measure->dimension > 1)
        return qc_fail(error, QC_BAD_INPUT, "--plot draws a range of sizes only on the line");
    return qc_plot_check_measure(job->measure, error);
}

static qc_status run(cli_job *job, qc_error *error)
{
    const char *name = NULL;
    qc_status status = read_name(&name, job, error);
    const bool family = status == QC_OK && name != NULL && cli_names_a_family(name);
    if (status == QC_OK)
        status = cli_read_measure(job, "legendre", error);
    if (status == QC_OK)
        status = check_plot(job, family, error);
    if (status != QC_OK)
        return status;
    if (family)
        return make_family(job, name, error);

    job->tables = flint_calloc(1, sizeof *job->tables);
    job->table_count = 1;
    job->tables->report = job->report;
    status = name != NULL ? qc_nodes_new(&job->tables->nodes, name, job->measure, error)
                          : choose_nodes(&job->tables->nodes, job, error);
    return status == QC_OK ? make_table(job, job->tables, error) : status;
}

const cli_command cli_rule = {
    {"rule", "rule RULE", "print a table of nodes and weights (default measure: legendre)"},
    ALLOW_COMMON | ALLOW_DOUBLE | ALLOW_TABLE | ALLOW(NODES) | ALLOW(DIM) | ALLOW(DEGREE) |
        ALLOW(REQUIRE),
    "  quadcert rule gauss:1000 --measure jacobi:1/4,0 --digits 100\n"
    "  quadcert rule gauss:20 --measure hermite --round binary64 --format csv\n"
    "  quadcert rule gauss:2..16 --format c\n"
    "  quadcert rule gauss:200 --measure laguerre --weights scaled --format fortran\n"
    "  quadcert rule lobatto:5 --exact\n"
    "  quadcert rule sparse:3 --measure normal --dim 10\n"
    "  quadcert rule --measure triangle --degree 9 --require positive,inside\n",
    run};
