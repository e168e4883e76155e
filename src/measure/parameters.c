#include <string.h>

#include "base/limits.h"
#include "measure/families.h"
#include "number/input.h"
#include "number/print.h"

qc_status qc_read_location(fmpq_t value, const qc_name *name, slong index, qc_error *error)
{
    const char *text = qc_name_plain(name, index);
    if (text == NULL)
        return QC_OK;
    const qc_status status = qc_parse_rational_input(value, text, name->input_as, error);
    if (status == QC_OK && fmpq_height_bits(value) > QC_MAX_PARAMETER_BITS)
        return qc_fail(error, QC_TOO_LARGE, "'%.40s' passes the limit of %ld bits for a parameter",
                       text, QC_MAX_PARAMETER_BITS);
    return status;
}

qc_status qc_read_exponent(fmpq_t value, const qc_name *name, slong index, slong twice_bound,
                           const char *what, qc_error *error)
{
    const qc_status status = qc_read_location(value, name, index, error);
    if (status != QC_OK)
        return status;
    fmpq_t bound;
    fmpq_init(bound);
    fmpq_set_si(bound, twice_bound, 2);
    const bool integrable = fmpq_cmp(value, bound) > 0;
    fmpq_clear(bound);
    if (!integrable)
        return qc_fail(error, QC_BAD_INPUT,
                       "%s must be greater than %ld%s, or the weight has no finite mass", what,
                       twice_bound % 2 == 0 ? twice_bound / 2 : twice_bound,
                       twice_bound % 2 == 0 ? "" : "/2");
    if (fmpq_cmp_si(value, QC_MAX_PARAMETER) > 0)
        return qc_fail(error, QC_TOO_LARGE, "%s passes the limit of %ld", what, QC_MAX_PARAMETER);
    return QC_OK;
}

qc_status qc_read_scale(fmpq_t value, const qc_name *name, slong index, const char *what,
                        qc_error *error)
{
    const qc_status status = qc_read_location(value, name, index, error);
    if (status == QC_OK && fmpq_sgn(value) <= 0)
        return qc_fail(error, QC_BAD_INPUT, "%s must be positive", what);
    return status;
}

qc_status qc_read_ends(qc_measure *measure, const qc_name *name, qc_error *error)
{
    if (name->plain == 1)
        return qc_fail(error, QC_BAD_INPUT, "an interval needs both ends, as A,B");
    qc_status status = qc_read_location(measure->lower.at, name, 0, error);
    if (status == QC_OK)
        status = qc_read_location(measure->upper.at, name, 1, error);
    if (status == QC_OK && fmpq_cmp(measure->lower.at, measure->upper.at) >= 0)
        return qc_fail(error, QC_BAD_INPUT, "the interval A,B needs A < B");
    measure->lower.finite = measure->upper.finite = true;
    return status;
}

char *qc_with_values(const char *pattern, const fmpq *const *values)
{
    qc_text text = {0};
    for (const char *c = pattern; *c != '\0'; c++) {
        if (*c != '%') {
            qc_text_append(&text, c, 1);
            continue;
        }
        const fmpq *value = *values++;
        const bool operand = c > pattern && strchr("^/-", c[-1]) != NULL;
        const bool bracket = operand && (fmpq_sgn(value) < 0 || !fmpz_is_one(fmpq_denref(value)));
        qc_text_append(&text, "(", bracket);
        qc_text_fraction(&text, value);
        qc_text_append(&text, ")", bracket);
    }
    return qc_text_take(&text);
}

void qc_set_density(qc_measure *measure, const char *pattern, const fmpq *const *values)
{
    flint_free(measure->density);
    measure->density = qc_with_values(pattern, values);
}

qc_status qc_limit_moments(const qc_measure *measure, slong count, slong most, qc_error *error)
{
    if (count <= most)
        return QC_OK;
    return qc_fail(error, QC_TOO_LARGE, "this needs %ld moments, past the limit of %ld for %.60s",
                   count, most, measure->name);
}
