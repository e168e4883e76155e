/* Where the report goes. A file is written beside its place and renamed, so it is whole or old. */
#ifndef QC_CLI_OUTPUT_H
#define QC_CLI_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

#include "base/error.h"

typedef struct {
    FILE *stream;
    char *path; /* NULL unless there is something to rename */
    int slot;   /* where the name of that is kept for the signal handler */
} cli_output;

/* `path` may be NULL, for standard output. Needs closing also on failure. Two may be open at once.
 */
qc_status cli_output_open(cli_output *output, const char *path, qc_error *error);

/* Whether two such paths are seen to name one place. */
bool cli_same_output(const char *path, const char *other);

/* Keeps the file only if `status` is QC_OK; returns that, or the failure to keep it. */
qc_status cli_output_close(cli_output *output, qc_status status, qc_error *error);

/* Removes the unfinished files, for a run that is about to die. Safe in a signal handler. */
void cli_output_discard(void);

#endif
