/* A measure given by a file of its first moments. */
#include "base/limits.h"
#include "base/text.h"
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

/* Chebyshev's algorithm. Row k holds mu(psi_k x^(k+j)) as the coefficient of x^j, so that a row
   shares one denominator. */
typedef struct {
    fmpq_poly_t row, previous, scratch;
    fmpq_t norm, previous_norm, ratio, previous_ratio;
} tableau;

static void tableau_init(tableau *table, const fmpq *moment, slong count)
{
    fmpq_poly_init(table->row);
    fmpq_poly_init(table->previous);
    fmpq_poly_init(table->scratch);
    fmpq_init(table->norm);
    fmpq_init(table->previous_norm);
    fmpq_init(table->ratio);
    fmpq_init(table->previous_ratio);
    fmpq_one(table->previous_norm);
    qc_polynomial_set_fractions(table->row, moment, count);
}

static void tableau_clear(tableau *table)
{
    fmpq_poly_clear(table->row);
    fmpq_poly_clear(table->previous);
    fmpq_poly_clear(table->scratch);
    fmpq_clear(table->norm);
    fmpq_clear(table->previous_norm);
    fmpq_clear(table->ratio);
    fmpq_clear(table->previous_ratio);
}

/* Reads a and b off a row of `length` entries whose norm is positive, and moves to the next. */
static void advance(fmpq_t a, fmpq_t b, tableau *table, slong length)
{
    fmpq_div(b, table->norm, table->previous_norm);
    if (length < 2)
        return;
    fmpq_poly_get_coeff_fmpq(table->ratio, table->row, 1);
    fmpq_div(table->ratio, table->ratio, table->norm);
    fmpq_sub(a, table->ratio, table->previous_ratio);

    fmpq_poly_scalar_mul_fmpq(table->previous, table->previous, b);
    fmpq_poly_shift_left(table->scratch, table->row, 1);
    fmpq_poly_scalar_mul_fmpq(table->scratch, table->scratch, a);
    fmpq_poly_add(table->previous, table->previous, table->scratch);
    fmpq_poly_sub(table->previous, table->row, table->previous);
    fmpq_poly_truncate(table->previous, length);
    fmpq_poly_shift_right(table->previous, table->previous, 2);
    fmpq_poly_swap(table->previous, table->row);
    fmpq_swap(table->previous_norm, table->norm);
    fmpq_swap(table->previous_ratio, table->ratio);
}

/* The moments belong to a positive measure exactly when every norm is positive, or the first that
   is not is zero along with its whole row: psi_k then vanishes on the support, which has k points.
 */
qc_status qc_recurrence_from_moments(qc_recurrence *recurrence, slong *atoms, const fmpq *moment,
                                     slong count, qc_error *error)
{
    const slong length = recurrence->length;
    tableau table;
    tableau_init(&table, moment, count);

    qc_status status = QC_OK;
    for (slong k = 0; k < length && status == QC_OK && k < *atoms; k++) {
        fmpq_poly_get_coeff_fmpq(table.norm, table.row, 0);
        if (fmpq_poly_is_zero(table.row))
            *atoms = k;
        else if (fmpq_is_zero(table.norm))
            status = qc_fail(error, QC_BAD_INPUT,
                             "no positive measure has these moments: m_0..m_%ld allow only a "
                             "%ld-point measure, and later moments differ from its own",
                             2 * k, k);
        else if (fmpq_sgn(table.norm) < 0)
            status = qc_fail(error, QC_BAD_INPUT,
                             "no positive measure has these moments: the Hankel determinant of "
                             "m_0..m_%ld is negative (decimals are taken as exact)",
                             2 * k);
        else
            advance(recurrence->a + k, recurrence->b + k, &table, count - 2 * k);
        if (status == QC_OK)
            status = qc_budget_check(qc_polynomial_bits(table.row), k + 1, length, 2, error);
    }
    tableau_clear(&table);
    return status;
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
    return qc_recurrence_from_moments(&measure->recurrence, &measure->atoms, measure->moments,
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
