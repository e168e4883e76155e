#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include <flint/flint.h>

#include "base/c_locale.h"
#include "base/harmless.h"

void qc_error_set(qc_error *error, const char *format, ...)
{
    if (error == NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    qc_format_plainly(error->message, sizeof error->message, format, arguments);
    va_end(arguments);

    /* The user's text may hold line breaks and terminal escapes. */
    qc_text line = {0};
    qc_append_harmless(&line, error->message);
    size_t length = FLINT_MIN(line.length, sizeof error->message - 1);
    while ((line.data[length] & 0xc0) == 0x80) /* within a character */
        length--;
    (void)snprintf(error->message, length + 1, "%s", line.data);
    flint_free(line.data);
}

void qc_error_place(qc_error *error, const char *format, ...)
{
    if (error == NULL)
        return;
    const qc_error cause = *error;
    char place[200];
    va_list arguments;
    va_start(arguments, format);
    qc_format_plainly(place, sizeof place, format, arguments);
    va_end(arguments);
    qc_error_set(error, "%s: %s", place, cause.message);
}
