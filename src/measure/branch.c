/* Values and bounds of a weight on one branch. */
#include "measure/branch.h"

#define SPAN_BITS 128

/* A singularity nearer to an end than 2^-NEAR_BITS counts as being there. */
#define NEAR_BITS 20

void qc_span_init(qc_span *span, int direction, const arf_t middle, const mag_t radius)
{
    *span = (qc_span){.direction = direction, .prec = SPAN_BITS + arf_bits(middle)};
    acb_init(span->t);
    arb_set_arf(acb_realref(span->t), middle);
    mag_set(arb_radref(acb_realref(span->t)), radius);
}

void qc_span_init_tail(qc_span *span, int direction, slong start)
{
    *span = (qc_span){.tail = true, .direction = direction, .prec = SPAN_BITS};
    acb_init(span->t);
    acb_set_si(span->t, start);
}

void qc_span_clear(qc_span *span)
{
    acb_clear(span->t);
}

static bool is_analytic_at_zero(const qc_formula *weight)
{
    qc_span span = {.prec = SPAN_BITS};
    acb_init(span.t);
    mag_set_ui_2exp_si(arb_radref(acb_realref(span.t)), 1, -NEAR_BITS);
    arb_set(acb_imagref(span.t), acb_realref(span.t));
    qc_asymptote values;
    qc_asymptote_init(&values);
    const bool analytic = qc_formula_on_span(&values, NULL, weight, &span);
    qc_asymptote_clear(&values);
    qc_span_clear(&span);
    return analytic;
}

void qc_branch_init(qc_branch *branch, const qc_formula *weight, const fmpq_t origin,
                    const fmpq_t step, int direction)
{
    fmpq_init(branch->origin);
    fmpq_init(branch->step);
    fmpq_set(branch->origin, origin);
    fmpq_set(branch->step, step);
    branch->direction = direction;
    branch->weight = qc_formula_substitute(weight, origin, step);
    branch->regular = direction < 0 && is_analytic_at_zero(branch->weight);
}

void qc_branch_clear(qc_branch *branch)
{
    fmpq_clear(branch->origin);
    fmpq_clear(branch->step);
    qc_formula_free(branch->weight);
}

static void set_origin(arb_t origin, const qc_branch *branch, const fmpq_t centre, slong prec)
{
    fmpq_t exact;
    fmpq_init(exact);
    fmpq_sub(exact, branch->origin, centre);
    arb_set_fmpq(origin, exact, prec);
    fmpq_clear(exact);
}

void qc_branch_evaluate(arb_t integrand, arb_t offset, const qc_branch *branch, const fmpq_t centre,
                        int direction, const arb_t t, slong prec)
{
    arb_t u, step;
    arb_init(u);
    arb_init(step);
    arb_set(u, t);
    if (direction != 0) {
        arb_mul_si(u, u, direction, prec);
        arb_exp(u, u, prec);
    }
    qc_formula_evaluate(integrand, branch->weight, u, prec);

    /* Near an end, ln(1 - u) or 1 - cos u cancels up to twice the bits of u. */
    if (direction < 0 && arb_rel_accuracy_bits(integrand) < prec - 32)
        qc_formula_evaluate(integrand, branch->weight, u,
                            prec + 3 * FLINT_MIN(arf_get_si(arb_midref(t), ARF_RND_UP), 64 * prec));
    arb_set_fmpq(step, branch->step, prec);
    set_origin(offset, branch, centre, prec);
    arb_addmul(offset, step, u, prec);
    arb_abs(step, step);
    arb_mul(integrand, integrand, step, prec);
    if (direction != 0)
        arb_mul(integrand, integrand, u, prec);
    arb_clear(u);
    arb_clear(step);
}

/* On a tail from T, |origin + step u| is at most its triangle bound at T, times exp(t - T) if u
   grows. */
static void bound_reach(mag_t reach, const qc_branch *branch, const fmpq_t centre,
                        const qc_span *span)
{
    acb_t offset;
    acb_init(offset);
    arb_t origin;
    arb_init(origin);
    set_origin(origin, branch, centre, span->prec);
    acb_set(offset, span->t);
    if (span->direction != 0) {
        acb_mul_si(offset, offset, span->direction, span->prec);
        acb_exp(offset, offset, span->prec);
    }
    qc_acb_scale(offset, branch->step, span->prec);
    if (span->tail) {
        arb_abs(origin, origin);
        arb_abs(acb_realref(offset), acb_realref(offset));
    }
    acb_add_arb(offset, offset, origin, span->prec);
    acb_get_mag(reach, offset);
    arb_clear(origin);
    acb_clear(offset);
}

/* The integral of f from T on is at most sup |t^2 f| / T. A tail that falls no faster than a power
   of t is given up, since it would not get small within reach. */
static void bound_tail(acb_t bound, qc_asymptote *integrand, const qc_span *span, slong power)
{
    qc_order *order = &integrand->order;
    const slong growth = span->direction > 0 ? power : 0;
    fmpq_add_si(order->exponential, order->exponential, growth);
    fmpq_add_si(order->power, order->power, 2);
    acb_mul_si(bound, span->t, -growth, span->prec);
    acb_exp(bound, bound, span->prec);
    acb_div(bound, bound, span->t, span->prec);
    acb_mul(integrand->factor, integrand->factor, bound, span->prec);
    qc_asymptote_range(bound, integrand, span);
    if (acb_is_zero(integrand->rate) && fmpq_is_zero(order->exponential) && !acb_is_zero(bound))
        acb_indeterminate(bound);
}

void qc_branch_bound(mag_t size, mag_t reach, const qc_branch *branch, const fmpq_t centre,
                     const qc_span *span, slong power)
{
    qc_asymptote integrand;
    qc_asymptote_init(&integrand);
    acb_t bound;
    acb_init(bound);
    mag_inf(size);
    if (qc_formula_on_span(&integrand, NULL, branch->weight, span)) {
        fmpq_add_si(integrand.order.exponential, integrand.order.exponential, span->direction);
        qc_acb_scale(integrand.factor, branch->step, span->prec);
        if (span->tail)
            bound_tail(bound, &integrand, span, power);
        else
            qc_asymptote_range(bound, &integrand, span);
        if (acb_is_finite(bound))
            acb_get_mag(size, bound);
    }
    bound_reach(reach, branch, centre, span);
    acb_clear(bound);
    qc_asymptote_clear(&integrand);
}

bool qc_branch_has_moment(const qc_branch *branch, slong power)
{
    mag_t size, reach;
    mag_init(size);
    mag_init(reach);
    mag_inf(size);
    for (slong start = 1; start <= QC_LAST_TAIL && mag_is_inf(size); start *= 8) {
        qc_span span;
        qc_span_init_tail(&span, branch->direction, start);
        qc_branch_bound(size, reach, branch, branch->origin, &span, power);
        qc_span_clear(&span);
    }
    const bool finite = mag_is_finite(size);
    mag_clear(size);
    mag_clear(reach);
    return finite;
}

/* A positive integrand has no integral if t times it does not fall. */
bool qc_branch_diverges(const qc_branch *branch)
{
    const fmpq inverse = {-1, 1};
    qc_span span;
    qc_span_init_tail(&span, branch->direction, QC_LAST_TAIL);
    qc_asymptote integrand;
    qc_asymptote_init(&integrand);
    const bool positive = qc_formula_on_span(&integrand, NULL, branch->weight, &span) &&
                          arb_is_positive(acb_realref(integrand.factor));
    fmpq_add_si(integrand.order.exponential, integrand.order.exponential, branch->direction);
    fmpq_add_si(integrand.order.power, integrand.order.power, 1);
    qc_asymptote_raise_shape(&integrand, &inverse, &span);
    const bool diverges = positive && qc_asymptote_growth(&integrand, &span) <= 0;
    qc_asymptote_clear(&integrand);
    qc_span_clear(&span);
    return diverges;
}
