#include "number/literal.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"

#define DIGITS "0123456789"
#define MAX_DECIMAL_PLACES (QC_MAX_NUMBER_BITS / 4)

typedef struct {
    size_t whole;    /* digits before the point */
    size_t fraction; /* digits after it */
    size_t mantissa; /* length up to the exponent */
    size_t length;
} layout;

static layout scan(const char *text)
{
    layout found = {.whole = strspn(text, DIGITS)};
    found.mantissa = found.whole;
    if (text[found.whole] == '.') {
        found.fraction = strspn(text + found.whole + 1, DIGITS);
        found.mantissa += 1 + found.fraction;
    }
    if (found.whole + found.fraction == 0)
        return (layout){0};

    found.length = found.mantissa;
    const char *exponent = text + found.mantissa;
    if (*exponent == 'e' || *exponent == 'E') {
        const size_t start = exponent[1] == '+' || exponent[1] == '-' ? 2 : 1;
        const size_t digits = strspn(exponent + start, DIGITS);
        if (digits > 0)
            found.length += start + digits;
    }
    return found;
}

size_t qc_literal_length(const char *text)
{
    return scan(text).length;
}

qc_status qc_literal_read(fmpq_t value, const char *text, qc_error *error)
{
    const layout found = scan(text);
    slong exponent = 0;
    if (found.length > found.mantissa)
        exponent = strtol(text + found.mantissa + 1, NULL, 10);
    if (exponent > MAX_DECIMAL_PLACES || exponent < -MAX_DECIMAL_PLACES ||
        found.mantissa > MAX_DECIMAL_PLACES)
        return qc_fail(error, QC_TOO_LARGE, "its digits or exponent pass the limit of %ld",
                       MAX_DECIMAL_PLACES);
    exponent -= (slong)found.fraction;

    qc_text digits = {0};
    qc_text_append(&digits, text, found.whole);
    qc_text_append(&digits, text + found.mantissa - found.fraction, found.fraction);
    fmpz_set_str(fmpq_numref(value), digits.data, 10);
    flint_free(digits.data);

    fmpz_ui_pow_ui(fmpq_denref(value), 10, (ulong)FLINT_ABS(exponent));
    if (exponent >= 0) {
        fmpz_mul(fmpq_numref(value), fmpq_numref(value), fmpq_denref(value));
        fmpz_one(fmpq_denref(value));
    }
    fmpq_canonicalise(value);
    return QC_OK;
}

bool qc_literal_places(slong *digits, slong *last, const char *text)
{
    text += strcspn(text, "0123456789.(");
    const size_t length = qc_literal_length(text), mantissa = strspn(text, "0123456789.");
    if (length == 0 || text[length] != '\0' || strspn(text, "0123456789") == length)
        return false;
    const char *point = memchr(text, '.', mantissa), *first = text + strspn(text, "0.");
    *digits = (text + mantissa - first) - (point != NULL && point > first);
    *last = (mantissa < length ? strtol(text + mantissa + 1, NULL, 10) : 0) -
            (point != NULL ? text + mantissa - point - 1 : 0);
    return true;
}
