#include "cli/command.h"

static qc_status run(cli_job *job, qc_error *error)
{
    const char *const *values = job->options.values;
    const char *name = NULL;
    qc_status status =
        cli_subject(&name, job, OPTION_NODES, "name a rule, as in `quadcert rule gauss:10`", error);
    if (status == QC_OK)
        status = cli_read_measure(job, "legendre", error);
    if (status == QC_OK)
        status = qc_nodes_new(&job->nodes, name, job->measure, error);
    if (status != QC_OK)
        return status;
    if (values[OPTION_DOUBLE] != NULL)
        return qc_report_double(job->report, NULL, job->nodes, error);

    status = qc_rule_new(&job->rule, job->nodes, error);
    if (status == QC_OK)
        status = qc_report_rule(job->report, job->rule, &job->precision, error);
    if (status != QC_OK || values[OPTION_CROSS_CHECK] == NULL)
        return status;
    qc_cross_check check;
    status = qc_cross_check_rule(&check, job->report, job->rule, error);
    if (status == QC_OK)
        cli_judge_cross_check(job, &check);
    return status;
}

const cli_command cli_rule = {
    {"rule", "rule RULE", "print a table of nodes and weights (default measure: legendre)"},
    ALLOW_COMMON | ALLOW_DOUBLE | ALLOW(NODES),
    "  quadcert rule gauss:1000 --measure jacobi:1/4,0 --digits 100\n"
    "  quadcert rule gauss:20 --measure hermite --round binary64 --format csv\n"
    "  quadcert rule lobatto:5 --exact\n",
    run};
