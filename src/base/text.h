/* Strings that grow. Every `char *` returned here is released with flint_free. */
#ifndef QC_BASE_TEXT_H
#define QC_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

/* Starts as {0}. `data` is NULL until something is appended. */
typedef struct {
    char *data;
    size_t length;
    size_t capacity;
} qc_text;

/* Makes room for `count` more bytes and a terminator, and returns where they go. */
char *qc_text_reserve(qc_text *text, size_t count);
void qc_text_append(qc_text *text, const char *bytes, size_t count);
QC_PRINTF(2) void qc_text_printf(qc_text *text, const char *format, ...);
void qc_text_vprintf(qc_text *text, const char *format, va_list arguments);

/* Hands the string over, never as NULL, and leaves `text` empty. */
char *qc_text_take(qc_text *text);

QC_PRINTF(1) char *qc_string(const char *format, ...);

char *qc_vstring(const char *format, va_list arguments);

/* Cuts blanks off both ends, in place. */
char *qc_trim(char *string);

/* Cuts the next word off the text and drops its double quotes, inside which blanks do not end it.
   NULL at the end. */
char *qc_take_word(char **next, bool *quoted);

#endif
