/* `rule FAMILY:A..B`: the tables of many sizes in one report. */
#ifndef QC_CLI_FAMILY_H
#define QC_CLI_FAMILY_H

#include "cli/command.h"

/* Whether the first argument of a family that takes a size is a range. */
bool cli_names_a_family(const char *name);

/* Makes the job's tables, and a record of the report for each in the list "tables". */
qc_status cli_start_family(cli_job *job, const char *name, qc_error *error);

#endif
