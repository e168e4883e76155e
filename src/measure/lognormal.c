/* The distribution of exp(MU + SIGMA Z) for a standard normal Z. MU is in `rate` and SIGMA in
   `scale`. */
#include <math.h>

#include "base/limits.h"
#include "measure/families.h"

/* An exponent of up to a few times QC_MAX_LOG_MOMENT loses this many bits. */
#define GUARD_BITS 32

/* Applies `function` to means MU + halves SIGMA^2 / 2. */
static void exponential(arb_t value, void (*function)(arb_t, const arb_t, slong),
                        const qc_measure *measure, slong means, slong halves, slong prec)
{
    fmpq_t exponent, term;
    fmpq_init(exponent);
    fmpq_init(term);
    fmpq_set_si(exponent, halves, 2);
    fmpq_mul(exponent, exponent, measure->scale);
    fmpq_mul(exponent, exponent, measure->scale);
    fmpq_mul_si(term, measure->rate, means);
    fmpq_add(exponent, exponent, term);
    arb_set_fmpq(value, exponent, prec + GUARD_BITS);
    function(value, value, prec);
    fmpq_clear(exponent);
    fmpq_clear(term);
}

static bool enclose_moments(arb_ptr moments, const qc_measure *measure, slong count, slong prec)
{
    for (slong k = 0; k < count; k++)
        exponential(moments + k, arb_exp, measure, k, k * k, prec);
    return true;
}

/* The Stieltjes-Wigert polynomials. With q = exp(SIGMA^2),
   a = exp(MU) q^(k-1/2) (q^(k+1) + q^k - 1) and b = exp(2 MU) q^(3k-2) (q^k - 1). */
static void enclose_coefficients(arb_t a, arb_t b, const qc_measure *measure, slong k, slong prec)
{
    arb_t power;
    arb_init(power);
    exponential(b, arb_expm1, measure, 0, 2 * k, prec);
    exponential(a, arb_exp, measure, 0, 2 * k + 2, prec);
    arb_add(a, a, b, prec);
    exponential(power, arb_exp, measure, 1, 2 * k - 1, prec);
    arb_mul(a, a, power, prec);
    exponential(power, arb_exp, measure, 2, 6 * k - 4, prec);
    arb_mul(b, b, power, prec);
    if (k == 0)
        arb_one(b);
    arb_clear(power);
}

/* exp(-z^2/2) / (x SIGMA sqrt(2 pi)) with z = (ln x - MU) / SIGMA. */
static void density(arb_t value, const qc_measure *measure, const arb_t x, slong prec)
{
    arb_zero(value);
    if (arb_is_zero(x))
        return;
    arb_t term;
    arb_init(term);
    arb_log(value, x, prec);
    arb_set_fmpq(term, measure->rate, prec);
    arb_sub(value, value, term, prec);
    arb_set_fmpq(term, measure->scale, prec);
    arb_div(value, value, term, prec);
    arb_sqr(value, value, prec);
    arb_div_si(value, value, -2, prec);
    arb_exp(value, value, prec);
    arb_div(value, value, term, prec);
    arb_const_pi(term, prec);
    arb_mul_2exp_si(term, term, 1);
    arb_sqrt(term, term, prec);
    arb_mul(term, term, x, prec);
    arb_div(value, value, term, prec);
    arb_clear(term);
}

/* The smallest weight of a rule is about the reciprocal of its last moment. */
static qc_status admit(const qc_measure *measure, slong count, qc_error *error)
{
    const double most = fmin(sqrt(QC_MAX_LOG_MOMENT) / fmpq_get_d(measure->scale),
                             QC_MAX_LOG_MOMENT / 2 / (fabs(fmpq_get_d(measure->rate)) + 1));
    return qc_limit_moments(measure, count, (slong)most + 1, error);
}

static qc_status read_lognormal(qc_measure *measure, const qc_name *name, const char *usage,
                                qc_error *error)
{
    static const qc_measure_methods methods = {.enclose_moments = enclose_moments,
                                               .enclose_coefficients = enclose_coefficients,
                                               .density = density,
                                               .admit = admit};
    measure->methods = &methods;
    measure->irrational = measure->unit_mass = measure->lower.finite = true;
    qc_status status = qc_name_check(name, name->plain > 0 ? 2 : 0, 2, NULL, usage, error);
    if (status == QC_OK)
        status = qc_read_location(measure->rate, name, 0, error);
    if (status == QC_OK)
        status = qc_read_scale(measure->scale, name, 1, "SIGMA", error);
    qc_set_density(measure, "the lognormal density: ln x has mean % and standard deviation %",
                   (const fmpq *[]){measure->rate, measure->scale});
    return status;
}

const qc_measure_family qc_lognormal_measure = {
    {"lognormal", "lognormal[:MU,SIGMA]", "the distribution of exp(MU + SIGMA Z), Z normal"},
    read_lognormal};
