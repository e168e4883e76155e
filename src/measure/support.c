/* The support that --interval states for a measure of the user's own. */
#include <strings.h>

#include "base/text.h"
#include "measure/families.h"
#include "number/print.h"

#define FIRST_BITS 128
#define LAST_BITS 2048

static qc_status read_end(qc_end *end, const qc_name *interval, slong index, qc_error *error)
{
    const char *text = qc_name_plain(interval, index),
               *word = text + (*text == '-' || *text == '+');
    end->finite = strcasecmp(word, "inf") != 0 && strcasecmp(word, "infinity") != 0;
    if (end->finite)
        return qc_read_location(end->at, interval, index, error);
    fmpq_zero(end->at);
    return (*text == '-') == (index == 0)
               ? QC_OK
               : qc_fail(error, QC_BAD_INPUT, "the interval A,B needs A < B");
}

qc_status qc_read_support(qc_measure *measure, const qc_name *interval, qc_error *error)
{
    qc_status status = read_end(&measure->lower, interval, 0, error);
    if (status == QC_OK)
        status = read_end(&measure->upper, interval, 1, error);
    if (status == QC_OK && measure->lower.finite && measure->upper.finite)
        status = qc_read_ends(measure, interval, error);
    return status;
}

void qc_state_support(qc_measure *measure, const char *link)
{
    qc_text text = {0};
    qc_text_printf(&text, "%s%s%s", measure->density, link, measure->lower.finite ? "[" : "(-inf");
    if (measure->lower.finite)
        qc_text_fraction(&text, measure->lower.at);
    qc_text_printf(&text, ",");
    if (measure->upper.finite)
        qc_text_fraction(&text, measure->upper.at);
    qc_text_printf(&text, "%s", measure->upper.finite ? "]" : "inf)");
    flint_free(measure->density);
    measure->density = qc_text_take(&text);
}

void qc_adopt_support(qc_measure *measure)
{
    if (!measure->lower.finite && !measure->upper.finite)
        return;
    qc_state_support(measure, ", on ");
    fmpq_t middle;
    fmpq_init(middle);
    fmpq_add(middle, measure->lower.at, measure->upper.at);
    fmpq_div_2exp(middle, middle, 1);
    measure->symmetric = measure->symmetric && measure->lower.finite && measure->upper.finite &&
                         fmpq_equal(middle, measure->shift);
    fmpq_clear(middle);
}

/* The roots of every psi_k lie on the inner side of an end exactly when the ratios psi_k/psi_(k-1)
   there all have the sign `side`. Returns 1 if the balls prove that, -1 if they refute it, or 0. */
static int judge_end(arb_srcptr a, arb_srcptr b, slong degree, const qc_end *end, int side,
                     slong prec)
{
    arb_t ratio, at;
    arb_init(ratio);
    arb_init(at);
    arb_set_fmpq(at, end->at, prec);
    int verdict = 1;
    for (slong k = 0; k < degree && verdict > 0 && end->finite; k++) {
        if (k > 0)
            arb_div(ratio, b + k, ratio, prec);
        arb_sub(ratio, at, ratio, prec);
        arb_sub(ratio, ratio, a + k, prec);
        verdict = side * arb_sgn_nonzero(ratio);
    }
    arb_clear(ratio);
    arb_clear(at);
    return verdict;
}

/* The same exactly, where the last ratio may be zero, which puts an atom at the end. */
static bool is_beyond_roots(const qc_recurrence *recurrence, const qc_measure *measure,
                            const qc_end *end, int side)
{
    fmpq_t ratio;
    fmpq_init(ratio);
    bool beyond = true;
    for (slong k = 0; k < recurrence->length && beyond && end->finite; k++) {
        if (k > 0)
            fmpq_div(ratio, recurrence->b + k, ratio);
        fmpq_sub(ratio, end->at, ratio);
        fmpq_sub(ratio, ratio, recurrence->a + k);
        const bool last = k + 1 == measure->atoms || 2 * (k + 1) == measure->known_moments;
        beyond = fmpq_sgn(ratio) == side || (fmpq_is_zero(ratio) && last);
    }
    fmpq_clear(ratio);
    return beyond;
}

static int judge_in_balls(const qc_measure *measure, slong degree)
{
    arb_ptr a = _arb_vec_init(2 * degree), b = a + degree;
    int verdict = 0;
    for (slong prec = FIRST_BITS; prec <= LAST_BITS && verdict == 0; prec *= 4) {
        if (!qc_measure_enclose_recurrence(a, b, measure, 2 * degree, prec))
            continue;
        const int lower = judge_end(a, b, degree, &measure->lower, -1, prec);
        const int upper = judge_end(a, b, degree, &measure->upper, 1, prec);
        verdict = FLINT_MIN(lower, upper);
    }
    _arb_vec_clear(a, 2 * degree);
    return verdict;
}

qc_status qc_check_support(const qc_measure *measure, slong moments, qc_error *error)
{
    const slong degree = FLINT_MIN(moments / 2, measure->atoms);
    if (degree == 0 || (!measure->lower.finite && !measure->upper.finite))
        return QC_OK;
    const int verdict = judge_in_balls(measure, degree);
    bool fits = verdict > 0;
    if (verdict == 0) {
        qc_recurrence recurrence;
        const qc_status status = qc_recurrence_compute(&recurrence, measure, 2 * degree, error);
        if (status != QC_OK)
            return status;
        fits = is_beyond_roots(&recurrence, measure, &measure->lower, -1) &&
               is_beyond_roots(&recurrence, measure, &measure->upper, 1);
        qc_recurrence_clear(&recurrence);
    }
    return fits ? QC_OK
                : qc_fail(error, QC_BAD_INPUT,
                          "--interval: no measure on this interval has these moments");
}
