#include "input.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define HUGE_DIGITS 9

static char *next, *end;

const char *fuzz_line(void)
{
    char *line = next, *stop = memchr(next, '\n', (size_t)(end - next));
    next = stop != NULL ? stop + 1 : end;
    if (stop != NULL)
        *stop = '\0';
    return line;
}

const char *fuzz_optional_line(void)
{
    const char *line = fuzz_line();
    return *line != '\0' ? line : NULL;
}

const char *fuzz_rest(void)
{
    return next;
}

FILE *fuzz_open(const char *path, const char *mode)
{
    (void)path;
    return fmemopen(next, (size_t)(end - next), mode);
}

bool fuzz_is_costly(const char *text, size_t digits)
{
    for (const char *at = text; at != NULL && (at = strpbrk(at, DIGITS)) != NULL;) {
        const size_t length = strspn(at, DIGITS);
        if (length > digits && length < HUGE_DIGITS && (at == text || at[-1] != '.'))
            return true;
        at += length;
    }
    return false;
}

void fuzz_require(bool condition, const char *what)
{
    if (condition)
        return;
    (void)fprintf(stderr, "broken: %s\n", what);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *copy = calloc(size + 1, 1);
    fuzz_require(copy != NULL, "memory for the input");
    next = memcpy(copy, data, size);
    end = copy + size;
    fuzz_run();
    free(copy);
    return 0;
}
