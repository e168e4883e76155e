/* The Poisson and binomial distributions. */
#include "base/limits.h"
#include "measure/families.h"
#include "number/fractions.h"

static bool is_binomial(const qc_measure *measure)
{
    return measure->form == QC_FORM_KRAWTCHOUK;
}

/* The mean of x (x-1) ... (x-j+1) is L^j, or N (N-1) ... (N-j+1) P^j. */
static void set_factorial_moments(fmpq_poly_t means, fmpq *scratch, const qc_measure *measure,
                                  slong count)
{
    fmpq_one(scratch);
    for (slong j = 1; j < count; j++) {
        fmpq_mul(scratch + j, scratch + j - 1, measure->rate);
        if (is_binomial(measure))
            fmpq_mul_si(scratch + j, scratch + j, measure->atoms - j);
    }
    qc_polynomial_set_fractions(means, scratch, count);
}

/* x times the falling factorial of order j is that of order j + 1, plus j times itself. After k
   steps, entry j is the mean of x^k times that factorial. */
static void moments(fmpq *moment, const qc_measure *measure, slong count)
{
    fmpq_poly_t means;
    fmpq_poly_init(means);
    set_factorial_moments(means, moment, measure, count);
    fmpz *entry = means->coeffs;
    for (slong k = 0; k < count; k++) {
        fmpq_set_fmpz_frac(moment + k, entry, means->den);
        for (slong j = 0; j < FLINT_MIN(means->length, count - k - 1); j++) {
            fmpz_mul_si(entry + j, entry + j, j);
            if (j + 1 < means->length)
                fmpz_add(entry + j, entry + j, entry + j + 1);
        }
    }
    fmpq_poly_clear(means);
}

/* Charlier's polynomials: a = k + L and b = k L. */
static void poisson_coefficients(fmpq_t a, fmpq_t b, const qc_measure *measure, slong k)
{
    fmpq_add_si(a, measure->rate, k);
    fmpq_mul_si(b, measure->rate, k);
    if (k == 0)
        fmpq_one(b);
}

/* Krawtchouk's polynomials: a = k + (N - 2k) P and b = k (N - k + 1) P (1 - P). */
static void binomial_coefficients(fmpq_t a, fmpq_t b, const qc_measure *measure, slong k)
{
    const slong trials = measure->atoms - 1;
    fmpq_mul_si(a, measure->rate, trials - 2 * k);
    fmpq_add_si(a, a, k);
    fmpq_set(b, measure->rate);
    fmpq_submul(b, measure->rate, measure->rate);
    fmpq_mul_si(b, b, k * (trials - k + 1));
    if (k == 0)
        fmpq_one(b);
}

static qc_status read_poisson(qc_measure *measure, const qc_name *name, const char *usage,
                              qc_error *error)
{
    static const qc_measure_methods methods = {.moments = moments,
                                               .coefficients = poisson_coefficients};
    measure->methods = &methods;
    measure->form = QC_FORM_CHARLIER;
    measure->unit_mass = measure->lower.finite = true;
    qc_status status = qc_name_check(name, 1, 1, NULL, usage, error);
    if (status == QC_OK)
        status = qc_read_scale(measure->rate, name, 0, "L", error);
    qc_set_density(measure, "the Poisson probabilities with mean % on 0, 1, 2, ...",
                   (const fmpq *[]){measure->rate});
    return status;
}

static qc_status read_binomial(qc_measure *measure, const qc_name *name, const char *usage,
                               qc_error *error)
{
    static const qc_measure_methods methods = {.moments = moments,
                                               .coefficients = binomial_coefficients};
    measure->methods = &methods;
    measure->form = QC_FORM_KRAWTCHOUK;
    measure->unit_mass = measure->lower.finite = measure->upper.finite = true;
    slong trials = 0;
    qc_status status = qc_name_check(name, 2, 2, NULL, usage, error);
    if (status == QC_OK)
        status = qc_parse_count(&trials, qc_name_plain(name, 0), 1, QC_MAX_PARAMETER, "N", error);
    if (status == QC_OK)
        status = qc_read_location(measure->rate, name, 1, error);
    if (status != QC_OK)
        return status;
    if (fmpq_sgn(measure->rate) <= 0 || fmpq_cmp_si(measure->rate, 1) >= 0)
        return qc_fail(error, QC_BAD_INPUT, "P must lie strictly between 0 and 1");
    measure->atoms = trials + 1;
    fmpq_set_si(measure->upper.at, trials, 1);
    fmpq_set_si(measure->shift, trials, 2);
    measure->symmetric = fmpz_equal_si(fmpq_denref(measure->rate), 2);
    qc_set_density(measure, "the binomial probabilities with success chance % on 0..%",
                   (const fmpq *[]){measure->rate, measure->upper.at});
    return QC_OK;
}

const qc_measure_family qc_poisson_measure = {
    {"poisson", "poisson:L", "the Poisson distribution with mean L"}, read_poisson};
const qc_measure_family qc_binomial_measure = {
    {"binomial", "binomial:N,P", "the successes in N trials, each with chance P"}, read_binomial};
