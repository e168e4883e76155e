/* A measure given by a file of its first moments. */
#include "base/limits.h"
#include "base/text.h"
#include "measure/chebyshev.h"
#include "measure/families.h"
#include "number/budget.h"
#include "number/fractions.h"
#include "read/table.h"

#include <flint/fmpq_vec.h>

static void moments(fmpq *moment, const qc_measure *measure, slong count)
{
    for (slong k = 0; k < count; k++)
        fmpq_set(moment + k, measure->moments + k);
}

static void coefficients(fmpq_t a, fmpq_t b, const qc_measure *measure, slong k)
{
    fmpq_set(a, measure->recurrence.a + k);
    fmpq_set(b, measure->recurrence.b + k);
}

static qc_status read_moments(qc_measure *measure, const qc_name *name, const char *usage,
                              qc_error *error)
{
    static const qc_measure_methods methods = {.moments = moments, .coefficients = coefficients};
    measure->methods = &methods;
    if (*name->rest == '\0')
        return qc_fail(error, QC_BAD_INPUT, "the file is missing; write %s", usage);
    qc_table table;
    qc_status status =
        qc_table_read(&table, name->rest, (qc_shape){1, QC_MAX_MOMENTS, "moments"}, error);
    if (status != QC_OK)
        return status;

    measure->known_moments = table.length;
    measure->moments = _fmpq_vec_init(table.length);
    measure->density = qc_string("given by its moments m_0..m_%ld", table.length - 1);
    for (slong k = 0; k < table.length && status == QC_OK; k++)
        status = qc_table_place(
            &table, k, qc_parse_rational(measure->moments + k, table.cells[k].text, error), error);
    qc_table_clear(&table);
    if (status != QC_OK)
        return status;
    if (fmpq_sgn(measure->moments) <= 0)
        return qc_fail(error, QC_BAD_INPUT,
                       "no positive measure has these moments: the mass m_0 is not positive");

    fmpq_set(measure->factor, measure->moments);
    for (slong k = 0; k < measure->known_moments; k++)
        fmpq_div(measure->moments + k, measure->moments + k, measure->factor);
    const slong length = (measure->known_moments + 1) / 2;
    measure->recurrence = (qc_recurrence){_fmpq_vec_init(length), _fmpq_vec_init(length), length};
    return qc_chebyshev_exact(&measure->recurrence, &measure->atoms, measure->moments,
                              measure->known_moments, error);
}

/* Whether the roots of every psi_k lie on the inner side of `end`, as they do for any measure with
   that end: the ratios psi_k/psi_(k-1) there must all have the sign `side`. The last may be zero,
   which puts an atom at the end. */
static bool is_beyond_roots(const qc_measure *measure, const fmpq_t end, int side)
{
    const slong degree = FLINT_MIN(measure->known_moments / 2, measure->atoms);
    fmpq_t ratio;
    fmpq_init(ratio);
    bool beyond = true;
    for (slong k = 0; k < degree && beyond; k++) {
        if (k > 0)
            fmpq_div(ratio, measure->recurrence.b + k, ratio);
        fmpq_sub(ratio, end, ratio);
        fmpq_sub(ratio, ratio, measure->recurrence.a + k);
        const bool last = k + 1 == measure->atoms || 2 * (k + 1) == measure->known_moments;
        beyond = fmpq_sgn(ratio) == side || (fmpq_is_zero(ratio) && last);
    }
    fmpq_clear(ratio);
    return beyond;
}

qc_status qc_moments_bound(qc_measure *measure, const qc_name *interval, qc_error *error)
{
    const qc_status status = qc_read_ends(measure, interval, error);
    if (status != QC_OK)
        return status;
    if (!is_beyond_roots(measure, measure->lower.at, -1) ||
        !is_beyond_roots(measure, measure->upper.at, 1))
        return qc_fail(error, QC_BAD_INPUT, "no measure on this interval has these moments");
    char *pattern = qc_string("%s, on [%%,%%]", measure->density);
    qc_set_density(measure, pattern, (const fmpq *[]){measure->lower.at, measure->upper.at});
    flint_free(pattern);
    return QC_OK;
}

const qc_measure_family qc_moments_measure = {
    {"moments", "moments:FILE", "your own, by its moments m_0, m_1, ..."}, read_moments};
