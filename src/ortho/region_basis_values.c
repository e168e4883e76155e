/* The basis and its gradients at a point, in balls. Nothing is divided. */
#include "ortho/region_basis.h"

void qc_region_spans(arb_ptr spans, const qc_measure *measure, arb_srcptr point, slong prec)
{
    const slong last = measure->dimension - 1;
    if (measure->domain == QC_DOMAIN_SPHERE) {
        arb_sqr(spans, point, prec);
        for (slong axis = 1; axis <= last; axis++) {
            arb_set(spans + axis, spans + axis - 1);
            arb_addmul(spans + axis, point + axis, point + axis, prec);
        }
        return;
    }
    arb_one(spans + last);
    for (slong axis = last; axis > 0; axis--) {
        arb_set(spans + axis - 1, spans + axis);
        if (measure->domain == QC_DOMAIN_SIMPLEX)
            arb_sub(spans + axis - 1, spans + axis, point + axis, prec);
        else if (measure->domain == QC_DOMAIN_BALL)
            arb_submul(spans + axis - 1, point + axis, point + axis, prec);
    }
}

/* The state of one evaluation. Each factor has its value, and its derivatives by x and by s. */
typedef struct {
    const qc_region_basis *basis;
    arb_srcptr point;
    arb_ptr spans, value, by_x, by_span;
    arb_ptr step, drop, scratch; /* the multipliers of f_(k-1) and of -f_(k-2) */
    slong prec;
} evaluation;

bool qc_region_has_span(const qc_measure *measure, slong axis)
{
    return measure->domain == QC_DOMAIN_SPHERE ||
           (measure->domain != QC_DOMAIN_PRODUCT && axis < measure->dimension - 1);
}

/* The part of the recurrence that a derivative shares with the value. Its f_0 is 0. */
static void carry(arb_ptr entry, const evaluation *at, slong order)
{
    if (order > 1)
        arb_mul(entry, at->step, entry - 1, at->prec);
    if (order > 2)
        arb_submul(entry, at->drop, entry - 2, at->prec);
}

/* Adds `scale` times the value `back` places before factor f. */
static void add_earlier(arb_t sum, const evaluation *at, const arb_t scale, slong f, slong back)
{
    const slong order = at->basis->factors[f].order;
    if (order > back)
        arb_addmul(sum, scale, at->value + f - back, at->prec);
    else if (order == back)
        arb_add(sum, sum, scale, at->prec);
}

static void differentiate(const evaluation *at, slong f)
{
    const qc_basis_factor *factor = at->basis->factors + f;
    carry(at->by_x + f, at, factor->order);
    add_earlier(at->by_x + f, at, factor->lead, f, 1);
    if (!qc_region_has_span(at->basis->measure, factor->axis))
        return;
    carry(at->by_span + f, at, factor->order);
    arb_neg(at->scratch, factor->back);
    if (at->basis->measure->domain == QC_DOMAIN_SIMPLEX) {
        arb_mul(at->scratch, at->scratch, at->spans + factor->axis, at->prec);
        arb_mul_2exp_si(at->scratch, at->scratch, 1);
        add_earlier(at->by_span + f, at, at->scratch, f, 2);
        arb_mul(at->scratch, factor->lead, factor->shift, at->prec);
        arb_neg(at->scratch, at->scratch);
        add_earlier(at->by_span + f, at, at->scratch, f, 1);
    } else {
        add_earlier(at->by_span + f, at, at->scratch, f, 2);
    }
}

static void advance(const evaluation *at, slong f)
{
    const qc_basis_factor *factor = at->basis->factors + f;
    const arb_srcptr span = at->spans + factor->axis;
    arb_set(at->step, at->point + factor->axis);
    arb_submul(at->step, factor->shift, span, at->prec);
    arb_mul(at->step, at->step, factor->lead, at->prec);
    arb_set(at->drop, factor->back);
    if (qc_region_has_span(at->basis->measure, factor->axis)) {
        arb_mul(at->drop, at->drop, span, at->prec);
        if (at->basis->measure->domain == QC_DOMAIN_SIMPLEX)
            arb_mul(at->drop, at->drop, span, at->prec);
    }
    arb_neg(at->scratch, at->drop);
    add_earlier(at->value + f, at, at->step, f, 1);
    add_earlier(at->value + f, at, at->scratch, f, 2);
}

/* The product rule. A span depends on the later axes, or on the sphere on those up to its own. */
static void set_gradient(arb_ptr gradients, const evaluation *at, const arb_t parent, slong k)
{
    const qc_region_basis *basis = at->basis;
    const qc_domain domain = basis->measure->domain;
    const slong dimension = basis->measure->dimension, f = basis->factor[k];
    const slong own = basis->factors[f].axis;
    arb_ptr gradient = gradients + k * dimension;
    _arb_vec_scalar_mul(gradient, gradients + basis->parent[k] * dimension, dimension,
                        at->value + f, at->prec);
    arb_addmul(gradient + own, parent, at->by_x + f, at->prec);
    if (!qc_region_has_span(basis->measure, own))
        return;
    arb_mul(at->scratch, parent, at->by_span + f, at->prec);
    arb_mul_2exp_si(at->scratch, at->scratch, domain != QC_DOMAIN_SIMPLEX);
    for (slong axis = 0; axis < dimension; axis++)
        if (domain == QC_DOMAIN_SPHERE && axis <= own)
            arb_addmul(gradient + axis, at->scratch, at->point + axis, at->prec);
        else if (domain == QC_DOMAIN_BALL && axis > own)
            arb_submul(gradient + axis, at->scratch, at->point + axis, at->prec);
        else if (domain == QC_DOMAIN_SIMPLEX && axis > own)
            arb_sub(gradient + axis, gradient + axis, at->scratch, at->prec);
}

void qc_region_basis_evaluate(arb_ptr values, arb_ptr gradients, const qc_region_basis *basis,
                              arb_srcptr point, slong prec)
{
    const slong dimension = basis->measure->dimension, factors = basis->factor_count;
    const slong length = 3 + dimension + 3 * factors;
    arb_ptr work = _arb_vec_init(length), tables = work + 3 + dimension;
    const evaluation at = {
        basis, point,    work + 3, tables, tables + factors, tables + 2 * factors,
        work,  work + 1, work + 2, prec};
    qc_region_spans(at.spans, basis->measure, point, prec);
    for (slong f = 0; f < factors; f++) {
        advance(&at, f);
        if (gradients != NULL)
            differentiate(&at, f);
    }
    arb_one(values);
    if (gradients != NULL)
        _arb_vec_zero(gradients, dimension);
    for (slong k = 1; k < basis->count; k++) {
        arb_mul(values + k, values + basis->parent[k], at.value + basis->factor[k], prec);
        if (gradients != NULL)
            set_gradient(gradients, &at, values + basis->parent[k], k);
    }
    _arb_vec_clear(work, length);
}
