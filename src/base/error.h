/* Setting the message that goes with a failure. */
#ifndef QC_BASE_ERROR_H
#define QC_BASE_ERROR_H

#include "quadcert/status.h"

#define QC_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

QC_PRINTF(2) void qc_error_set(qc_error *error, const char *format, ...);

/* Puts "place: " before the message already there. */
QC_PRINTF(2) void qc_error_place(qc_error *error, const char *format, ...);

/* A macro, so that static analysis sees the status that comes back. */
#define qc_fail(error, status, ...) (qc_error_set(error, __VA_ARGS__), (qc_status)(status))

#endif
