/* x^alpha exp(-x/scale) on [0,inf). */
#include "measure/families.h"

static void moments(fmpq *moment, const qc_measure *measure, slong count)
{
    fmpq_one(moment);
    for (slong k = 1; k < count; k++) {
        fmpq_add_si(moment + k, measure->classical.alpha, k);
        fmpq_mul(moment + k, moment + k, measure->scale);
        fmpq_mul(moment + k, moment + k, moment + k - 1);
    }
}

static void coefficients(fmpq_t a, fmpq_t b, const qc_measure *measure, slong k)
{
    fmpq_add_si(a, measure->classical.alpha, 2 * k + 1);
    fmpq_mul(a, a, measure->scale);
    fmpq_add_si(b, measure->classical.alpha, k);
    fmpq_mul_si(b, b, k);
    fmpq_mul(b, b, measure->scale);
    fmpq_mul(b, b, measure->scale);
    if (k == 0)
        fmpq_one(b);
}

static bool rational_mass(fmpq_t mass, const qc_measure *measure)
{
    const fmpq *alpha = measure->classical.alpha;
    if (!fmpz_is_one(fmpq_denref(alpha)) || fmpq_cmp_si(alpha, QC_MAX_RATIONAL_MASS_PARAMETER) > 0)
        return false;
    fmpq_one(mass);
    fmpz_fac_ui(fmpq_numref(mass), fmpz_get_ui(fmpq_numref(alpha)));
    return true;
}

static void gamma_mass(arb_t mass, const qc_measure *measure, slong prec)
{
    fmpq_t argument;
    fmpq_init(argument);
    fmpq_add_si(argument, measure->classical.alpha, 1);
    arb_gamma_fmpq(mass, argument, prec);
    fmpq_clear(argument);
}

static void start(qc_measure *measure)
{
    static const qc_measure_methods methods = {.moments = moments,
                                               .coefficients = coefficients,
                                               .rational_mass = rational_mass,
                                               .mass = gamma_mass};
    measure->methods = &methods;
    measure->is_classical = true;
    measure->classical.kind = QC_LAGUERRE;
    measure->form = QC_FORM_LAGUERRE;
    measure->lower.finite = true;
}

static qc_status read_laguerre(qc_measure *measure, const qc_name *name, const char *usage,
                               qc_error *error)
{
    fmpq *alpha = measure->classical.alpha;
    start(measure);
    qc_status status = qc_name_check(name, 0, 1, NULL, usage, error);
    if (status == QC_OK)
        status = qc_read_exponent(alpha, name, 0, -2, "A", error);
    qc_set_density(measure, fmpq_is_zero(alpha) ? "exp(-x) on [0,inf)" : "x^% exp(-x) on [0,inf)",
                   (const fmpq *[]){alpha});
    return status;
}

static qc_status read_gamma(qc_measure *measure, const qc_name *name, const char *usage,
                            qc_error *error)
{
    fmpq *alpha = measure->classical.alpha;
    start(measure);
    measure->unit_mass = true;
    qc_status status = qc_name_check(name, 1, 2, NULL, usage, error);
    if (status == QC_OK)
        status = qc_read_exponent(alpha, name, 0, 0, "SHAPE", error);
    if (status == QC_OK)
        status = qc_read_scale(measure->scale, name, 1, "SCALE", error);
    fmpq_sub_si(alpha, alpha, 1);
    qc_set_density(measure, "proportional to x^% exp(-x/%) on [0,inf)",
                   (const fmpq *[]){alpha, measure->scale});
    return status;
}

const qc_measure_family qc_laguerre_measure = {
    {"laguerre", "laguerre[:A]", "x^A exp(-x) on [0,inf)"}, read_laguerre};
const qc_measure_family qc_gamma_measure = {
    {"gamma", "gamma:SHAPE[,SCALE]", "the gamma distribution"}, read_gamma};
