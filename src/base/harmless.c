#include "base/harmless.h"

#include <string.h>

typedef struct {
    unsigned code;
    size_t length; /* 0 if the bytes are ill-formed */
} character;

static character decode(const unsigned char *c)
{
    if (*c < 0x80)
        return (character){*c, 1};
    const size_t length = *c < 0xc2 || *c > 0xf4 ? 0 : 2U + (*c >= 0xe0) + (*c >= 0xf0);
    unsigned code = *c & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((c[i] & 0xc0) != 0x80)
            return (character){0, 0};
        code = code << 6 | (c[i] & 0x3fU);
    }
    static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool ill = code < least[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff);
    return (character){code, ill ? 0 : length};
}

/* What terminals, compilers or XML refuse or act on: the upper controls, the marks that break lines
   or turn the direction of text, and two that are no characters. */
static bool is_active(unsigned code)
{
    return (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xfeff || code == 0xfffe || code == 0xffff;
}

/* Each of these two returns how many bytes it took. The first leaves the last one before `end`. */
static size_t append_printable(qc_text *line, const unsigned char *c, const unsigned char *end)
{
    size_t count = 0;
    while (c + count + 1 < end && c[count] >= ' ' && c[count] <= '~')
        count++;
    qc_text_append(line, (const char *)c, count);
    return count;
}

static size_t append_character(qc_text *line, const unsigned char *c, size_t length)
{
    if (length == 0)
        qc_text_printf(line, "\\x%02x", *c);
    else
        qc_text_append(line, (const char *)c, length);
    return length > 0 ? length : 1;
}

void qc_append_harmless(qc_text *line, const char *text)
{
    const unsigned char *c = (const unsigned char *)text, *end = c + strlen(text);
    while (end > c && end[-1] <= ' ')
        end--;
    while ((c += append_printable(line, c, end)) < end) {
        /* At the end of a line of C, a backslash or its trigraph would swallow the next line. */
        const bool splices =
            c + 1 == end && (*c == '\\' || (*c == '/' && (const char *)c > text && c[-1] == '?'));
        const character next = decode(c);
        c += append_character(line, *c < ' ' ? (const unsigned char *)" " : c,
                              splices || is_active(next.code) ? 0 : next.length);
    }
}

void qc_append_utf8(qc_text *line, const char *text)
{
    const unsigned char *c = (const unsigned char *)text, *end = c + strlen(text);
    while ((c += append_printable(line, c, end)) < end)
        c += append_character(line, c, decode(c).length);
}
