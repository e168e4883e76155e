#include <strings.h>

#include "cli/command.h"

static bool names_an_instance(const cli_options *options)
{
    static const cli_option choices[] = {OPTION_MEASURE, OPTION_INTERVAL, OPTION_DIM,
                                         OPTION_NODES,   OPTION_BASIS,    OPTION_N,
                                         OPTION_M,       OPTION_P,        OPTION_EXPECT};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        if (options->values[choices[i]] != NULL)
            return true;
    return false;
}

static qc_status prove_instance(cli_job *job, qc_instance *instance, qc_error *error)
{
    const char *expect = job->options.values[OPTION_EXPECT];
    if (instance->claim == NULL)
        return qc_fail(error, QC_BAD_INPUT,
                       "name the claim that these options are for; see `quadcert list claims`");
    if (expect != NULL &&
        (strcasecmp(expect, "diagonal") != 0 || strcasecmp(instance->claim, "theorem-7") != 0))
        return qc_fail(error, QC_BAD_INPUT,
                       "the only expectation is `--expect diagonal`, on theorem-7");
    qc_status status = cli_read_measure(job, "uniform", true, error);
    instance->measure = job->measure;
    qc_outcome outcome;
    if (status == QC_OK)
        status = qc_prove(&outcome, job->report, instance, error);
    if (status != QC_OK)
        return status;

    if (outcome.verdict != QC_CLAIM_HOLDS) {
        job->exit_code = outcome.verdict == QC_CLAIM_REFUTED ? EXIT_NO : EXIT_UNDECIDED;
    } else if (expect != NULL && !outcome.diagonal) {
        job->exit_code = EXIT_NO;
        qc_error_set(&job->refusal, "K is not diagonal, against --expect");
    }
    return QC_OK;
}

static qc_status run(cli_job *job, qc_error *error)
{
    const char *const *values = job->options.values;
    qc_instance instance = {.claim = job->options.subject,
                            .nodes = values[OPTION_NODES],
                            .basis = values[OPTION_BASIS],
                            .n = values[OPTION_N],
                            .m = values[OPTION_M],
                            .p = values[OPTION_P],
                            .variance = values[OPTION_VARIANCE] != NULL,
                            .cross_check = values[OPTION_CROSS_CHECK] != NULL,
                            .precision = job->precision};
    if (names_an_instance(&job->options))
        return prove_instance(job, &instance, error);
    bool as_recorded = false;
    const qc_status status =
        qc_prove_recorded(&as_recorded, job->report, instance.claim, &instance, error);
    job->exit_code = as_recorded ? 0 : EXIT_NO;
    return status;
}

const cli_command cli_prove = {
    {"prove", "prove [CLAIM]",
     "decide the paper's theorems exactly, on recorded instances or on yours"},
    ALLOW_COMMON | ALLOW(DIM) | ALLOW(NODES) | ALLOW(BASIS) | ALLOW(N) | ALLOW(M) | ALLOW(P) |
        ALLOW(VARIANCE) | ALLOW(EXPECT) | ALLOW(CROSS_CHECK),
    "  quadcert prove\n"
    "  quadcert prove theorem-4 --measure beta:2,3 --nodes lobatto:7\n"
    "  quadcert prove corollary-5 --measure beta:2,7/3 -n 12\n"
    "  quadcert prove theorem-7 --measure triangle -m 2 --nodes data:triangle-six\n",
    run};
