#include "write/format.h"

#include <errno.h>
#include <string.h>

const qc_entry *qc_format_catalogue(slong index)
{
    static const qc_format *const formats[] = {&qc_text_format, &qc_csv_format,   &qc_json_format,
                                               &qc_tap_format,  &qc_junit_format, NULL};
    return (const qc_entry *)formats[index];
}

qc_status qc_format_find(const qc_format **format, const char *name, bool has_verdicts,
                         qc_error *error)
{
    const qc_entry *entry = NULL;
    const qc_status status = qc_catalogue_find(&entry, qc_format_catalogue, name, "format", error);
    *format = (const qc_format *)entry;
    if (status == QC_OK && (*format)->for_verdicts && !has_verdicts)
        return qc_fail(error, QC_BAD_INPUT, "%s is a format for the verdicts of prove",
                       entry->name);
    return status;
}

qc_status qc_report_write(FILE *stream, const qc_report *report, const char *format,
                          qc_error *error)
{
    const qc_format *chosen = NULL;
    const qc_status status =
        qc_format_find(&chosen, format, qc_report_find(report, "claims") != NULL, error);
    if (status != QC_OK)
        return status;
    chosen->write(stream, report);
    if (fflush(stream) == 0 && !ferror(stream))
        return QC_OK;
    char reason[128] = "";
    (void)strerror_r(errno, reason, sizeof reason);
    return qc_fail(error, QC_WRITE_FAILED, "cannot write the output: %s", reason);
}
