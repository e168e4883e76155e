/* The paper's kernel k^p: its name, its values and its integrals. */
#include "base/limits.h"
#include "kernel/family.h"
#include "kernel/terms/terms.h"

#include <flint/fmpq_vec.h>

static qc_status read_degree(slong *degree, const qc_kernel_text *text, qc_error *error)
{
    const char *keyed = qc_name_keyed(text->name, "degree");
    const slong plain = keyed != NULL ? 0 : 1;
    const char *const keys[] = {"degree", "basis", "amplitude", text->is_added ? "sigma" : NULL,
                                NULL};
    qc_status status = qc_name_check(text->name, plain, plain, keys, text->usage, error);
    if (status != QC_OK)
        return status;
    if (keyed != NULL)
        return qc_parse_count(degree, keyed, 0, QC_MAX_KERNEL_TERMS - 1, "the degree", error);
    status =
        qc_parse_count(degree, qc_name_plain(text->name, 0), 1, QC_MAX_KERNEL_TERMS, "P", error);
    *degree -= status == QC_OK;
    return status;
}

static qc_status read_amplitude(fmpq_t amplitude, const qc_kernel_text *text, qc_error *error)
{
    fmpq_t sigma;
    fmpq_init(sigma);
    fmpq_one(sigma);
    qc_status status = qc_kernel_parameter(amplitude, qc_name_keyed(text->name, "amplitude"),
                                           "the amplitude", text, error);
    if (status == QC_OK)
        status =
            qc_kernel_parameter(sigma, qc_name_keyed(text->name, "sigma"), "sigma", text, error);
    fmpq_mul(sigma, sigma, sigma);
    fmpq_mul(amplitude, amplitude, sigma);
    fmpq_clear(sigma);
    return status;
}

static qc_status read_polynomial(qc_kernel *kernel, const qc_kernel_text *text, qc_error *error)
{
    slong degree = 0;
    qc_status status = read_degree(&degree, text, error);
    if (status == QC_OK)
        status = read_amplitude(kernel->amplitude, text, error);
    if (status == QC_OK)
        status = qc_kernel_terms_new(&kernel->terms, qc_name_keyed(text->name, "basis"),
                                     kernel->measure, degree, error);
    if (status != QC_OK || kernel->measure->dimension > 1 || kernel->measure->irrational)
        return status;
    kernel->basis = kernel->terms->axes[0]->basis; /* borrowed */
    kernel->terms->holds_amplitude = true;
    for (slong l = 0; l <= degree; l++)
        fmpq_mul(kernel->basis.scales + l, kernel->basis.scales + l, kernel->amplitude);
    return QC_OK;
}

const qc_kernel_family qc_polynomial_kernel = {
    {"poly", "poly:P[,basis=orthonormal|standard|monic|monomial|FILE][,amplitude=A]",
     "the paper's k^P, of the degrees below P; KERNEL+poly:P,sigma=S adds S^2 times it"},
    read_polynomial,
    NULL};

qc_mass_power qc_kernel_unit(const qc_basis *basis, slong integrations)
{
    return (qc_mass_power){basis->measure, basis->unit.power + integrations};
}

static void weighted_sum(fmpq_t sum, const qc_basis *basis, const fmpq *left, const fmpq *right)
{
    fmpq_t term;
    fmpq_init(term);
    fmpq_zero(sum);
    for (slong l = 0; l < basis->length; l++) {
        fmpq_mul(term, left + l, right + l);
        fmpq_addmul(sum, term, basis->scales + l);
    }
    fmpq_clear(term);
}

void qc_kernel_initial_variance(fmpq_t variance, const qc_basis *basis)
{
    weighted_sum(variance, basis, basis->integrals, basis->integrals);
}

void qc_kernel_mean_polynomial(fmpq_poly_t mean, const qc_basis *basis)
{
    fmpq_t factor;
    fmpq_init(factor);
    fmpq_poly_t term;
    fmpq_poly_init(term);
    fmpq_poly_zero(mean);
    for (slong l = 0; l < basis->length; l++) {
        fmpq_mul(factor, basis->scales + l, basis->integrals + l);
        fmpq_poly_scalar_mul_fmpq(term, basis->monic + l, factor);
        fmpq_poly_add(mean, mean, term);
    }
    fmpq_poly_clear(term);
    fmpq_clear(factor);
}

static void evaluate_at(fmpq *values, const qc_basis *basis, const mpq_t x)
{
    fmpq_t point;
    fmpq_init(point);
    fmpq_set_mpq(point, x);
    qc_basis_evaluate(values, basis, point);
    fmpq_clear(point);
}

/* k(x, y), or k_mu(x) if y is NULL. */
static qc_status hand_out(mpq_ptr exact, mpfr_ptr rounded, const qc_kernel *kernel, const mpq_t x,
                          mpq_srcptr y, mpfr_rnd_t direction, qc_error *error)
{
    const qc_basis *basis = &kernel->basis;
    const slong length = basis->length;
    fmpq *left = _fmpq_vec_init(2 * length + 1), *right = left + length, *sum = right + length;
    evaluate_at(left, basis, x);
    if (y != NULL)
        evaluate_at(right, basis, y);
    weighted_sum(sum, basis, left, y != NULL ? right : basis->integrals);

    qc_fractions holder;
    const qc_values value = qc_fractions_init(&holder, sum, 1, qc_kernel_unit(basis, y == NULL));
    const qc_status status = qc_value_get(exact, rounded, value, direction, error);
    qc_fractions_clear(&holder);
    _fmpq_vec_clear(left, 2 * length + 1);
    return status;
}

qc_status qc_kernel_value_mpq(mpq_t value, const qc_kernel *kernel, const mpq_t x, const mpq_t y,
                              qc_error *error)
{
    return hand_out(value, NULL, kernel, x, y, MPFR_RNDN, error);
}

qc_status qc_kernel_value_mpfr(mpfr_t value, const qc_kernel *kernel, const mpq_t x, const mpq_t y,
                               mpfr_rnd_t direction, qc_error *error)
{
    return hand_out(NULL, value, kernel, x, y, direction, error);
}

qc_status qc_kernel_mean_mpq(mpq_t value, const qc_kernel *kernel, const mpq_t x, qc_error *error)
{
    return hand_out(value, NULL, kernel, x, NULL, MPFR_RNDN, error);
}

qc_status qc_kernel_mean_mpfr(mpfr_t value, const qc_kernel *kernel, const mpq_t x,
                              mpfr_rnd_t direction, qc_error *error)
{
    return hand_out(NULL, value, kernel, x, NULL, direction, error);
}
