/* The moments and the recurrence of any measure on the line, as balls. */
#include "measure/chebyshev.h"

#include <flint/fmpq_vec.h>

/* What Chebyshev's algorithm in balls loses to each moment of a typical measure on [0,1]. */
#define BITS_PER_MOMENT 8
#define PILOT_ROWS 12
#define PILOT_BITS 384
#define ATTEMPTS 4

bool qc_measure_enclose_moments(arb_ptr moments, const qc_measure *measure, slong count, slong prec)
{
    if (count <= 0)
        return true;
    if (measure->methods->enclose_moments != NULL)
        return measure->methods->enclose_moments(moments, measure, count, prec);
    fmpq *exact = _fmpq_vec_init(count);
    measure->methods->moments(exact, measure, count);
    for (slong k = 0; k < count; k++)
        arb_set_fmpq(moments + k, exact + k, prec);
    _fmpq_vec_clear(exact, count);
    return true;
}

static bool from_formulas(arb_ptr a, arb_ptr b, const qc_measure *measure, slong length, slong prec)
{
    const qc_measure_methods *methods = measure->methods;
    fmpq *exact = _fmpq_vec_init(2);
    bool positive = true;
    for (slong k = 0; k < length && positive; k++) {
        if (methods->enclose_coefficients != NULL) {
            methods->enclose_coefficients(a + k, b + k, measure, k, prec);
        } else {
            methods->coefficients(exact, exact + 1, measure, k);
            arb_set_fmpq(a + k, exact, prec);
            arb_set_fmpq(b + k, exact + 1, prec);
        }
        positive = arb_is_positive(b + k);
    }
    _fmpq_vec_clear(exact, 2);
    return positive;
}

/* The loss to each moment settles at up to twice that of a short run. */
static slong expected_loss(arb_ptr a, arb_ptr b, arb_ptr moments, const qc_measure *measure,
                           slong count)
{
    const slong few = 2 * (slong)PILOT_ROWS;
    if (count < 2 * few || !qc_measure_enclose_moments(moments, measure, few, PILOT_BITS))
        return count * BITS_PER_MOMENT;
    for (slong k = 1; k < few; k++) /* the moments may be better than was asked */
        arb_set_round(moments + k, moments + k, PILOT_BITS);
    if (qc_chebyshev_enclose(a, b, moments, few, PILOT_BITS) < PILOT_ROWS)
        return count * (PILOT_BITS / few);
    const slong good = FLINT_MIN(arb_rel_accuracy_bits(b + PILOT_ROWS - 1), PILOT_BITS);
    return (PILOT_BITS - good) * count / few * 2;
}

/* Each attempt measures the loss, or extrapolates it from the rows that it reached. */
static bool from_moments(arb_ptr a, arb_ptr b, const qc_measure *measure, slong count, slong prec)
{
    const slong length = (count + 1) / 2;
    arb_ptr moments = _arb_vec_init(count);
    slong work = prec + 32 + expected_loss(a, b, moments, measure, count), reached = 0;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (!qc_measure_enclose_moments(moments, measure, count, work))
            break;
        reached = qc_chebyshev_enclose(a, b, moments, count, work);
        if (reached < length) {
            work = FLINT_MIN(4 * work, prec + work * (length + 1) / (reached + 1) * 5 / 4);
            continue;
        }
        const slong good = arb_rel_accuracy_bits(b + length - 1);
        if (good >= prec)
            break;
        work += prec - good + 32;
    }
    _arb_vec_clear(moments, count);
    for (slong k = 0; k < reached; k++) {
        arb_set_round(a + k, a + k, prec);
        arb_set_round(b + k, b + k, prec);
    }
    return reached == length;
}

bool qc_measure_enclose_recurrence(arb_ptr a, arb_ptr b, const qc_measure *measure, slong moments,
                                   slong prec)
{
    const slong length = (moments + 1) / 2;
    if (length <= 0)
        return true;
    const qc_measure_methods *methods = measure->methods;
    const bool done = methods->enclose_recurrence != NULL
                          ? methods->enclose_recurrence(a, b, moments, prec)
                      : methods->coefficients != NULL || methods->enclose_coefficients != NULL
                          ? from_formulas(a, b, measure, length, prec)
                          : from_moments(a, b, measure, moments, prec);
    for (slong k = 0; k < length && measure->symmetric; k++)
        arb_set_fmpq(a + k, measure->shift, prec);
    if (moments % 2 == 1)
        arb_zero(a + length - 1);
    return done;
}

bool qc_measure_centre(fmpq_t centre, const qc_measure *measure)
{
    const qc_classical *classical = &measure->classical;
    fmpq_set(centre, measure->shift);
    if (!measure->is_classical)
        return measure->symmetric;
    return classical->kind != QC_LAGUERRE && fmpq_equal(classical->alpha, classical->beta);
}
