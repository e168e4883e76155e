/* The output formats. */
#ifndef QC_WRITE_FORMAT_H
#define QC_WRITE_FORMAT_H

#include "base/name.h"
#include "base/report.h"

typedef struct {
    qc_entry entry;
    /* Need not check the stream: the caller does, afterwards. */
    void (*write)(FILE *stream, const qc_report *report);
    bool for_verdicts; /* it writes nothing else */
} qc_format;

extern const qc_format qc_text_format, qc_csv_format, qc_json_format, qc_tap_format,
    qc_junit_format;

const qc_entry *qc_format_catalogue(slong index);

/* Finds a format that suits a report with, or without, verdicts. */
qc_status qc_format_find(const qc_format **format, const char *name, bool has_verdicts,
                         qc_error *error);

#endif
