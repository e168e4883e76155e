#include "base/text.h"

#include <string.h>

#include <flint/flint.h>

#include "base/c_locale.h"

char *qc_text_reserve(qc_text *text, size_t count)
{
    const size_t needed = text->length + count + 1;
    if (text->data == NULL || needed > text->capacity) {
        text->capacity = FLINT_MAX(needed, 2 * text->capacity);
        text->data = flint_realloc(text->data, text->capacity);
    }
    return text->data + text->length;
}

void qc_text_append(qc_text *text, const char *bytes, size_t count)
{
    char *end = qc_text_reserve(text, count);
    memcpy(end, bytes, count);
    end[count] = '\0';
    text->length += count;
}

static bool is_simple(const char *format)
{
    while ((format = strchr(format, '%')) != NULL)
        if (*++format != 's' && strncmp(format, "ld", 2) != 0)
            return false;
    return true;
}

/* Writes the number so that it ends at `end`, and returns its start. */
static const char *spell_long(char *end, long value)
{
    *end = '\0';
    unsigned long size = value < 0 ? -(unsigned long)value : (unsigned long)value;
    do
        *--end = (char)('0' + size % 10);
    while ((size /= 10) > 0);
    if (value < 0)
        *--end = '-';
    return end;
}

/* Most formats have only %s and %ld, and printf takes several times as long over them. */
static void append_simply(qc_text *text, const char *format, va_list arguments)
{
    char digits[24];
    for (const char *mark; (mark = strchr(format, '%')) != NULL;) {
        const bool string = mark[1] == 's';
        const char *piece = string
                                ? va_arg(arguments, const char *)
                                : spell_long(digits + sizeof digits - 1, va_arg(arguments, long));
        const size_t before = (size_t)(mark - format), length = strlen(piece);
        qc_text_reserve(text, before + length + strlen(mark + 2));
        qc_text_append(text, format, before);
        qc_text_append(text, piece, length);
        format = mark + (string ? 2 : 3);
    }
    qc_text_append(text, format, strlen(format));
}

__attribute__((format(printf, 2, 0))) void qc_text_vprintf(qc_text *text, const char *format,
                                                           va_list arguments)
{
    if (is_simple(format)) {
        append_simply(text, format, arguments);
        return;
    }
    va_list again;
    va_copy(again, arguments);
    char line[256]; /* most texts fit, and are then formatted once */
    const size_t count = qc_format_plainly(line, sizeof line, format, again);
    va_end(again);
    if (count < sizeof line) {
        qc_text_append(text, line, count);
        return;
    }
    qc_format_plainly(qc_text_reserve(text, count), count + 1, format, arguments);
    text->length += count;
}

void qc_text_printf(qc_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    qc_text_vprintf(text, format, arguments);
    va_end(arguments);
}

char *qc_text_take(qc_text *text)
{
    *qc_text_reserve(text, 0) = '\0';
    char *string = text->data;
    *text = (qc_text){0};
    return string;
}

__attribute__((format(printf, 1, 0))) char *qc_vstring(const char *format, va_list arguments)
{
    qc_text text = {0};
    qc_text_vprintf(&text, format, arguments);
    return qc_text_take(&text);
}

char *qc_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = qc_vstring(format, arguments);
    va_end(arguments);
    return string;
}

char *qc_trim(char *string)
{
    string += strspn(string, " \t");
    size_t length = strlen(string);
    while (length > 0 && strchr(" \t", string[length - 1]) != NULL)
        length--;
    string[length] = '\0';
    return string;
}

char *qc_take_word(char **next, bool *quoted)
{
    char *word = *next + strspn(*next, " \t"), *from = word, *to = word;
    for (; *from != '\0' && (*quoted || strchr(" \t", *from) == NULL); from++) {
        if (*from == '"')
            *quoted = !*quoted;
        else
            *to++ = *from;
    }
    *next = from + (*from != '\0');
    *to = '\0';
    return from == word ? NULL : word;
}
