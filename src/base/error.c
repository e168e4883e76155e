#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void qc_error_set(qc_error *error, const char *format, ...)
{
    if (error == NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);

    /* The user's text may hold line breaks and terminal escapes. */
    for (char *c = error->message; *c != '\0'; c++)
        if ((unsigned char)*c < ' ')
            *c = ' ';
}

void qc_error_place(qc_error *error, const char *format, ...)
{
    if (error == NULL)
        return;
    const qc_error cause = *error;
    char place[200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    qc_error_set(error, "%s: %s", place, cause.message);
}
