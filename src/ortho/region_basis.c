/* The factors of the basis, and how they combine. */
#include "ortho/region_basis.h"

#include "base/limits.h"
#include "measure/mixed.h"

#define RECURRENCE_ATTEMPTS 4

slong qc_region_basis_count(const qc_measure *measure, slong degree)
{
    const slong dimension = measure->dimension;
    if (measure->domain != QC_DOMAIN_SPHERE || degree == 0)
        return qc_monomial_count(dimension, degree);
    const slong even = qc_monomial_count(dimension - 1, degree);
    return even > WORD_MAX / 2 ? WORD_MAX : even + qc_monomial_count(dimension - 1, degree - 1);
}

slong qc_region_basis_reach(const qc_measure *measure)
{
    slong reach = WORD_MAX;
    for (slong axis = 0; axis < measure->dimension; axis++) {
        const qc_measure *line = qc_measure_axis(measure, axis);
        if (line != NULL && line->known_moments != WORD_MAX)
            reach = FLINT_MIN(reach, line->known_moments - 1);
    }
    return reach;
}

static qc_basis_factor *add_factor(qc_region_basis *basis, slong axis, slong below, slong order)
{
    qc_basis_factor *factor = basis->factors + basis->factor_count++;
    *factor = (qc_basis_factor){.axis = axis, .order = order, .degree = below + order};
    arb_init(factor->lead);
    arb_init(factor->shift);
    arb_init(factor->fall);
    arb_init(factor->back);
    return factor;
}

/* Any recurrence that starts as the true one belongs to a measure with the same first moments. So
   the last known coefficients may repeat, and the integrals up to the degree are still 0. */
static void add_line_chain(qc_region_basis *basis, slong axis, arb_srcptr a, arb_srcptr b,
                           slong moments, slong prec)
{
    const slong last_a = FLINT_MAX(moments / 2 - 1, 0), last_b = (moments - 1) / 2;
    for (slong k = 0; k < basis->degree; k++) {
        qc_basis_factor *factor = add_factor(basis, axis, 0, k + 1);
        arb_set(factor->shift, a + FLINT_MIN(k, last_a));
        arb_rsqrt(factor->lead, b + FLINT_MIN(k + 1, last_b), prec);
        if (k > 0 && k != qc_measure_axis(basis->measure, axis)->atoms)
            arb_set(factor->fall, b + FLINT_MIN(k, last_b));
    }
}

static qc_status add_line(qc_region_basis *basis, slong axis, slong prec, qc_error *error)
{
    const qc_measure *line = qc_measure_axis(basis->measure, axis);
    const slong most = 2 * FLINT_MIN(line->atoms, basis->degree + 1);
    slong moments = FLINT_MIN(FLINT_MIN(2 * basis->depth + 1, line->known_moments), most);
    if (moments <= basis->degree || qc_measure_require_recurrence(line, moments, NULL) != QC_OK) {
        moments = FLINT_MIN(basis->degree + 1, most);
        const qc_status status = qc_measure_require_recurrence(line, moments, error);
        if (status != QC_OK)
            return status;
    }
    const slong length = (moments + 1) / 2;
    arb_ptr a = _arb_vec_init(2 * length), b = a + length;
    bool found = false;
    for (int attempt = 0; attempt < RECURRENCE_ATTEMPTS && !found; attempt++)
        found = qc_measure_enclose_recurrence(a, b, line, moments, prec << attempt);
    if (found)
        add_line_chain(basis, axis, a, b, moments, prec);
    _arb_vec_clear(a, 2 * length);
    return found ? QC_OK
                 : qc_fail(error, QC_UNDECIDED, "the recurrence of %.60s could not be enclosed",
                           line->name);
}

static void set_ratio(arb_t value, slong numerator, slong denominator, slong prec)
{
    arb_set_si(value, numerator);
    arb_div_si(value, value, denominator, prec);
}

/* The monic b_k, for k > 0, of (1-t)^power on [0,1], or of (1-t^2)^(power/2) on [-1,1]. */
static void set_fall(arb_t b, bool simplex, slong power, slong k, slong prec)
{
    const slong sum = 2 * k + power;
    if (!simplex && k == 1) {
        set_ratio(b, 1, power + 3, prec);
        return;
    }
    set_ratio(b, k * (k + power), sum * sum - 1, prec);
    if (simplex) {
        arb_mul_si(b, b, k * (k + power), prec);
        arb_div_si(b, b, sum * sum, prec);
    }
}

/* One more degree on this axis raises the power in the weight of each later axis. The norms that
   this costs them telescope to `growth`. */
static void set_region_factor(qc_basis_factor *factor, const qc_measure *measure, slong prec)
{
    const bool simplex = measure->domain == QC_DOMAIN_SIMPLEX;
    const slong k = factor->order - 1, offset = measure->domain == QC_DOMAIN_SPHERE ? -2 : 0;
    const slong power = 2 * (factor->degree - factor->order) + factor->axis + offset;
    const slong sum = 2 * k + power, here = sum + 3;
    const slong last = here + measure->dimension - 1 - factor->axis;
    arb_t growth;
    arb_init(growth);
    if (simplex) {
        set_ratio(growth, (last - 1) * last, (here - 1) * here, prec);
        if (k == 0)
            set_ratio(factor->shift, 1, power + 2, prec);
        else
            set_ratio(factor->shift, sum * (sum + 2) - power * power, 2 * sum * (sum + 2), prec);
    } else {
        set_ratio(growth, last, here, prec);
    }
    if (k > 0)
        set_fall(factor->fall, simplex, power, k, prec);
    set_fall(factor->lead, simplex, power, k + 1, prec);
    arb_div(growth, growth, factor->lead, prec);
    arb_sqrt(factor->lead, growth, prec);
    arb_clear(growth);
}

/* On the sphere the first axis carries only a sign. */
static slong highest_order(const qc_region_basis *basis, slong axis, slong below)
{
    const bool sign = basis->measure->domain == QC_DOMAIN_SPHERE && axis == 0;
    return FLINT_MIN(basis->degree - below, sign ? 1 : WORD_MAX);
}

/* One more than the highest degree of a polynomial in the earlier axes that takes a factor. */
static slong chain_count(const qc_region_basis *basis, slong axis)
{
    const bool sign = basis->measure->domain == QC_DOMAIN_SPHERE && axis == 1;
    return FLINT_MIN(basis->degree, axis == 0 ? 1 : sign ? 2 : WORD_MAX);
}

/* `starts` gets the first factor of each chain, at axis * degree + the degree of the parent. */
static qc_status add_factors(qc_region_basis *basis, slong *starts, slong prec, qc_error *error)
{
    const qc_measure *measure = basis->measure;
    const bool lines = qc_measure_axis(measure, 0) != NULL;
    qc_status status = QC_OK;
    for (slong axis = 0; axis < measure->dimension && status == QC_OK; axis++) {
        for (slong below = 0; below < chain_count(basis, axis); below++) {
            starts[axis * basis->degree + below] = basis->factor_count;
            for (slong k = 1; !lines && k <= highest_order(basis, axis, below); k++)
                set_region_factor(add_factor(basis, axis, below, k), measure, prec);
        }
        if (lines)
            status = add_line(basis, axis, prec, error);
    }
    for (slong f = 0; f < basis->factor_count; f++) {
        qc_basis_factor *factor = basis->factors + f;
        if (factor->order > 1) {
            arb_mul(factor->back, factor->lead, factor[-1].lead, prec);
            arb_mul(factor->back, factor->back, factor->fall, prec);
        }
    }
    return status;
}

/* Within a degree the last axis ascends, so the parents that suit an axis come first. */
static void combine(qc_region_basis *basis, const slong *starts)
{
    slong next = basis->ends[0] = 1;
    for (slong n = 1; n <= basis->degree; n++) {
        for (slong axis = 0; axis < basis->measure->dimension; axis++)
            for (slong below = 0; below < FLINT_MIN(n, chain_count(basis, axis)); below++) {
                if (n - below > highest_order(basis, axis, below))
                    continue;
                for (slong p = below > 0 ? basis->ends[below - 1] : 0; p < basis->ends[below];
                     p++) {
                    if (p > 0 && basis->factors[basis->factor[p]].axis >= axis)
                        break;
                    basis->parent[next] = p;
                    basis->factor[next++] = starts[axis * basis->degree + below] + n - below - 1;
                }
            }
        basis->ends[n] = next;
    }
}

qc_status qc_region_basis_init(qc_region_basis *basis, const qc_measure *measure, slong degree,
                               slong prec, qc_error *error)
{
    return qc_region_basis_init_to(basis, measure, degree, degree, prec, error);
}

qc_status qc_region_basis_init_to(qc_region_basis *basis, const qc_measure *measure, slong degree,
                                  slong depth, slong prec, qc_error *error)
{
    if (measure->domain == QC_DOMAIN_CURVED)
        return qc_fail(error, QC_BAD_INPUT,
                       "tables cannot be judged on %.60s without --against: it has no orthonormal "
                       "basis in closed form",
                       measure->name);

    const slong count =
        degree < QC_MAX_REGION_BASIS ? qc_region_basis_count(measure, degree) : WORD_MAX;
    if (count > QC_MAX_REGION_BASIS)
        return qc_fail(error, QC_TOO_LARGE,
                       "the polynomials of degree %ld on %.60s pass the limit of %ld", degree,
                       measure->name, QC_MAX_REGION_BASIS);
    const slong chains = measure->dimension * degree;
    const slong factors =
        qc_measure_axis(measure, 0) != NULL ? chains : FLINT_MIN(count, chains * degree);
    *basis =
        (qc_region_basis){.measure = measure,
                          .degree = degree,
                          .depth = depth,
                          .count = count,
                          .ends = flint_calloc((size_t)degree + 1, sizeof(slong)),
                          .parent = flint_calloc((size_t)count, sizeof(slong)),
                          .factor = flint_calloc((size_t)count, sizeof(slong)),
                          .factors = flint_malloc((size_t)(factors + 1) * sizeof(qc_basis_factor))};
    slong *starts = flint_calloc((size_t)chains + 1, sizeof(slong));
    const qc_status status = add_factors(basis, starts, prec, error);
    if (status == QC_OK)
        combine(basis, starts);
    else
        qc_region_basis_clear(basis);
    flint_free(starts);
    return status;
}

void qc_region_basis_clear(qc_region_basis *basis)
{
    for (slong f = 0; f < basis->factor_count; f++) {
        arb_clear(basis->factors[f].lead);
        arb_clear(basis->factors[f].shift);
        arb_clear(basis->factors[f].fall);
        arb_clear(basis->factors[f].back);
    }
    flint_free(basis->factors);
    flint_free(basis->factor);
    flint_free(basis->parent);
    flint_free(basis->ends);
}
