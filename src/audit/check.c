/* The public calls: read a table, and hand it to the mode that the options ask for. */
#include "audit/verdict.h"

qc_status qc_check_file(qc_check **check, const char *path, const char *weights_path,
                        const qc_check_options *options, qc_error *error)
{
    (void)weights_path;
    (void)options;
    *check = NULL;
    return qc_fail(error, QC_BAD_INPUT, "%.200s: no reader for tables of rules is built in", path);
}
