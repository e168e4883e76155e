#include "cli/family.h"
#include "double/rule.h"
#include "rule/describe.h"
#include "rule/sensitivity.h"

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

static qc_status run(cli_job *job, qc_error *error)
{
    const char *name = NULL;
    qc_status status =
        cli_subject(&name, job, OPTION_NODES, "name a rule, as in `quadcert rule gauss:10`", error);
    if (status == QC_OK)
        status = cli_read_measure(job, "legendre", error);
    if (status != QC_OK)
        return status;
    if (cli_names_a_family(name))
        return make_family(job, name, error);

    job->tables = flint_calloc(1, sizeof *job->tables);
    job->table_count = 1;
    job->tables->report = job->report;
    status = qc_nodes_new(&job->tables->nodes, name, job->measure, error);
    return status == QC_OK ? make_table(job, job->tables, error) : status;
}

const cli_command cli_rule = {
    {"rule", "rule RULE", "print a table of nodes and weights (default measure: legendre)"},
    ALLOW_COMMON | ALLOW_DOUBLE | ALLOW_TABLE | ALLOW(NODES) | ALLOW(DIM),
    "  quadcert rule gauss:1000 --measure jacobi:1/4,0 --digits 100\n"
    "  quadcert rule gauss:20 --measure hermite --round binary64 --format csv\n"
    "  quadcert rule gauss:2..16 --format c\n"
    "  quadcert rule gauss:200 --measure laguerre --weights scaled --format fortran\n"
    "  quadcert rule lobatto:5 --exact\n",
    run};
