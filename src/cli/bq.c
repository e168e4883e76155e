#include "cli/command.h"

#include "bayes/bayes.h"

static qc_status run(cli_job *job, qc_error *error)
{
    const char *const *values = job->options.values;
    const char *nodes = NULL;
    qc_status status =
        cli_subject(&nodes, job, OPTION_NODES, "--nodes is missing, as in --nodes gauss:4", error);
    if (status == QC_OK && values[OPTION_KERNEL] == NULL)
        status = qc_fail(error, QC_BAD_INPUT, "--kernel is missing, as in --kernel poly:9");
    if (status == QC_OK)
        status = cli_read_measure(job, "uniform", error);
    if (status == QC_OK)
        status = qc_nodes_new(&job->nodes, nodes, job->measure, error);
    if (status == QC_OK)
        status = qc_kernel_new(&job->kernel, values[OPTION_KERNEL], job->measure, error);
    if (status != QC_OK)
        return status;
    if (values[OPTION_DOUBLE] != NULL)
        return qc_report_double(job->report, job->kernel, job->nodes, error);

    status = qc_bayes_new(&job->bayes, job->kernel, job->nodes, error);
    if (status == QC_OK && job->form != QC_WEIGHTS_PLAIN)
        status = qc_rule_new_form(&job->rule, qc_bayes_rule(job->bayes), job->form,
                                  job->precision.threads, error);
    if (status == QC_OK)
        status = qc_add_bayes(job->report, job->bayes,
                              job->rule != NULL ? job->rule : qc_bayes_rule(job->bayes),
                              &job->precision, error);
    if (status != QC_OK || values[OPTION_CROSS_CHECK] == NULL)
        return status;
    qc_cross_check check;
    status = qc_cross_check_bayes(&check, job->report, job->bayes, error);
    if (status == QC_OK)
        cli_judge_cross_check(job, &check);
    return status;
}

const cli_command cli_bq = {
    {"bq", "bq --nodes RULE --kernel KERNEL",
     "Bayesian weights and variance (default measure: uniform)"},
    ALLOW_COMMON | ALLOW_DOUBLE | ALLOW_TABLE | ALLOW(NODES) | ALLOW(KERNEL),
    "  quadcert bq --nodes gauss:4 --kernel poly:9 --exact\n"
    "  quadcert bq --nodes newton-cotes:21 --kernel poly:30,basis=monomial --cross-check\n",
    run};
