#include "measure/jacobi_weight.h"

#include "measure/families.h"

/* Integrating (w (x-L)(U-x) x^k)' gives zero, so
   (alpha+beta+2+k) m[k+1] = ((beta+1+k) U + (alpha+1+k) L) m[k] - k L U m[k-1]. */
static void moments(fmpq *moment, const qc_measure *measure, slong count)
{
    const fmpq *alpha = measure->classical.alpha, *beta = measure->classical.beta;
    const fmpq *lower = measure->lower.at, *upper = measure->upper.at;
    fmpq_t term;
    fmpq_init(term);
    fmpq_one(moment);
    for (slong k = 0; k + 1 < count; k++) {
        fmpq *next = moment + k + 1;
        fmpq_add_si(term, beta, k + 1);
        fmpq_mul(next, term, upper);
        fmpq_add_si(term, alpha, k + 1);
        fmpq_addmul(next, term, lower);
        fmpq_mul(next, next, moment + k);
        if (k > 0) {
            fmpq_mul(term, lower, upper);
            fmpq_mul_si(term, term, k);
            fmpq_submul(next, term, moment + k - 1);
        }
        fmpq_add(term, alpha, beta);
        fmpq_add_si(term, term, k + 2);
        fmpq_div(next, next, term);
    }
    fmpq_clear(term);
}

/* Multiplies or divides `value` by base + offset. */
static void times(fmpq_t value, const fmpq_t base, slong offset, int power)
{
    fmpq_t factor;
    fmpq_init(factor);
    fmpq_add_si(factor, base, offset);
    fmpq_pow_si(factor, factor, power);
    fmpq_mul(value, value, factor);
    fmpq_clear(factor);
}

/* With s = alpha + beta: a = (beta-alpha) s / ((2k+s)(2k+s+2)) and
   b = 4k (k+alpha)(k+beta)(k+s) / ((2k+s)^2 (2k+s+1)(2k+s-1)). The factors s/(2k+s) at k = 0 and
   (k+s)/(2k+s-1) at k = 1 are 1, also where they read 0/0. */
static void coefficients(fmpq_t a, fmpq_t b, const qc_measure *measure, slong k)
{
    const fmpq *alpha = measure->classical.alpha, *beta = measure->classical.beta;
    fmpq_t sum;
    fmpq_init(sum);
    fmpq_add(sum, alpha, beta);

    fmpq_sub(a, beta, alpha);
    times(a, sum, 2 * k + 2, -1);
    fmpq_one(b);
    if (k > 0) {
        times(a, sum, 0, 1);
        times(a, sum, 2 * k, -1);
        fmpq_set_si(b, 4 * k, 1);
        times(b, alpha, k, 1);
        times(b, beta, k, 1);
        times(b, sum, 2 * k, -2);
        times(b, sum, 2 * k + 1, -1);
        times(b, measure->scale, 0, 2);
    }
    if (k > 1) {
        times(b, sum, k, 1);
        times(b, sum, 2 * k - 1, -1);
    }
    fmpq_mul(a, a, measure->scale);
    fmpq_add(a, a, measure->shift);
    fmpq_clear(sum);
}

static bool is_small_whole(const fmpq_t value)
{
    return fmpz_is_one(fmpq_denref(value)) &&
           fmpq_cmp_si(value, QC_MAX_RATIONAL_MASS_PARAMETER) <= 0;
}

/* B(j+1, other+1) = j! / ((other+1) ... (other+j+1)). */
static bool rational_beta(fmpq_t mass, const qc_measure *measure)
{
    const fmpq *alpha = measure->classical.alpha, *beta = measure->classical.beta;
    const fmpq *whole = is_small_whole(alpha) ? alpha : beta;
    if (!is_small_whole(whole))
        return false;
    const slong j = fmpz_get_si(fmpq_numref(whole));
    fmpq_one(mass);
    fmpz_fac_ui(fmpq_numref(mass), (ulong)j);
    for (slong i = 1; i <= j + 1; i++)
        times(mass, whole == alpha ? beta : alpha, i, -1);
    return true;
}

static bool rational_mass(fmpq_t mass, const qc_measure *measure)
{
    const fmpq *alpha = measure->classical.alpha, *beta = measure->classical.beta;
    if (!fmpz_is_one(fmpq_denref(alpha)) || !fmpz_is_one(fmpq_denref(beta)) ||
        !rational_beta(mass, measure))
        return false;
    fmpq_mul_2exp(mass, mass, fmpz_get_ui(fmpq_numref(alpha)) + fmpz_get_ui(fmpq_numref(beta)) + 1);
    return true;
}

static void beta_function(arb_t mass, const qc_measure *measure, slong prec)
{
    fmpq_t argument;
    fmpq_init(argument);
    arb_t gamma;
    arb_init(gamma);
    fmpq_add_si(argument, measure->classical.alpha, 1);
    arb_gamma_fmpq(mass, argument, prec);
    fmpq_add_si(argument, measure->classical.beta, 1);
    arb_gamma_fmpq(gamma, argument, prec);
    arb_mul(mass, mass, gamma, prec);
    fmpq_add(argument, argument, measure->classical.alpha);
    fmpq_add_si(argument, argument, 1);
    arb_gamma_fmpq(gamma, argument, prec);
    arb_div(mass, mass, gamma, prec);
    arb_clear(gamma);
    fmpq_clear(argument);
}

static void mass_on_two(arb_t mass, const qc_measure *measure, slong prec)
{
    fmpq_t exponent;
    fmpq_init(exponent);
    fmpq_add(exponent, measure->classical.alpha, measure->classical.beta);
    fmpq_add_si(exponent, exponent, 1);
    arb_t power;
    arb_init(power);
    arb_set_ui(power, 2);
    arb_pow_fmpq(power, power, exponent, prec);
    beta_function(mass, measure, prec);
    arb_mul(mass, mass, power, prec);
    arb_clear(power);
    fmpq_clear(exponent);
}

const qc_measure_methods qc_jacobi_methods = {.moments = moments,
                                              .coefficients = coefficients,
                                              .rational_mass = rational_mass,
                                              .mass = mass_on_two};
const qc_measure_methods qc_shifted_jacobi_methods = {.moments = moments,
                                                      .coefficients = coefficients,
                                                      .rational_mass = rational_beta,
                                                      .mass = beta_function};
