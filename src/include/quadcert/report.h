/* Results as a document that can be written as text, CSV or JSON. */
#ifndef QUADCERT_REPORT_H
#define QUADCERT_REPORT_H

#include <stdio.h>

#include "status.h"

typedef enum {
    QC_DIGITS, /* `digits` significant decimal digits, ties to even */
    QC_BINARY32,
    QC_BINARY64,
    QC_BINARY80,
    QC_BINARY128,
    QC_EXACT /* fractions; what is irrational is given by polynomials, and shown to `digits` */
} qc_rounding;

typedef struct {
    qc_rounding rounding;
    long digits;
    int threads; /* at most this many share the work; the result does not depend on it */
} qc_precision;

typedef struct qc_report qc_report;

/* Starts an empty report. `command` is recorded as the way to regenerate it, and may be NULL. */
QC_API qc_report *qc_report_new(const char *command);
QC_API void qc_report_free(qc_report *report);

/* What a reader should be told even when the report goes to a file, or NULL. */
QC_API const char *qc_report_warning(const qc_report *report);

/* `format` is "text", "csv" or "json"; or, for verdicts, "tap" or "junit". */
QC_API qc_status qc_report_write(FILE *stream, const qc_report *report, const char *format,
                                 qc_error *error);

#endif
