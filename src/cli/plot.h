/* --plot: runs gnuplot, without a shell, into a file that is whole or old. */
#ifndef QC_CLI_PLOT_H
#define QC_CLI_PLOT_H

#include "base/report.h"
#include "cli/command.h"
#include "cli/output.h"

/* Checks the name and that gnuplot runs, and opens the file. Needs closing also on failure. */
qc_status cli_plot_open(cli_output *picture, const char *path, qc_error *error);

qc_status cli_plot_draw(const cli_output *picture, const char *path, const cli_job *job,
                        qc_error *error);

#endif
