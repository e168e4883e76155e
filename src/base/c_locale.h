/* What the C library does by the caller's locale, done as in the "C" locale. */
#ifndef QC_BASE_C_LOCALE_H
#define QC_BASE_C_LOCALE_H

#include <stdarg.h>
#include <stddef.h>

/* vsnprintf, with a point in every decimal. */
__attribute__((format(printf, 3, 0))) size_t
qc_format_plainly(char *buffer, size_t size, const char *format, va_list arguments);

/* These know only the ASCII letters. In Turkish, the C library's do not pair i with I. */
static inline char qc_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline char qc_upper(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

int qc_strcasecmp(const char *left, const char *right);
int qc_strncasecmp(const char *left, const char *right, size_t length);

#endif
