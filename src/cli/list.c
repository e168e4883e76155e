#include "cli/command.h"

static qc_status run(cli_job *job, qc_error *error)
{
    return qc_report_names(job->report, job->options.subject, error);
}

const cli_command cli_list = {
    {"list", "list [measures|rules|kernels|claims|formats]", "show the names that can be used"},
    ALLOW_OUTPUT,
    "  quadcert list measures\n"
    "  quadcert list claims --format json\n",
    run};
