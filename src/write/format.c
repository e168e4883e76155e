#include "write/format.h"

#include <errno.h>
#include <string.h>

const qc_entry *qc_format_catalogue(slong index)
{
    static const qc_format *const formats[] = {&qc_text_format, &qc_csv_format, &qc_json_format,
                                               NULL};
    return (const qc_entry *)formats[index];
}

qc_status qc_report_write(FILE *stream, const qc_report *report, const char *format,
                          qc_error *error)
{
    const qc_entry *entry = NULL;
    const qc_status status =
        qc_catalogue_find(&entry, qc_format_catalogue, format, "format", error);
    if (status != QC_OK)
        return status;
    ((const qc_format *)entry)->write(stream, report);
    if (fflush(stream) == 0 && !ferror(stream))
        return QC_OK;
    char reason[128] = "";
    (void)strerror_r(errno, reason, sizeof reason);
    return qc_fail(error, QC_WRITE_FAILED, "cannot write the output: %s", reason);
}
