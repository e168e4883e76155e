#include "base/c_locale.h"

#include <locale.h>
#include <stdint.h>
#include <stdio.h>

size_t qc_format_plainly(char *buffer, size_t size, const char *format, va_list arguments)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), callers = uselocale(plain);
    const int length = vsnprintf(buffer, size, format, arguments);
    uselocale(callers);
    if (plain != (locale_t)0)
        freelocale(plain);
    return (size_t)length;
}

int qc_strcasecmp(const char *left, const char *right)
{
    return qc_strncasecmp(left, right, SIZE_MAX);
}

int qc_strncasecmp(const char *left, const char *right, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const int difference = (unsigned char)qc_lower(left[i]) - (unsigned char)qc_lower(right[i]);
        if (difference != 0 || left[i] == '\0')
            return difference;
    }
    return 0;
}
