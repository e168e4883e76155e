/* -ln x on (0,1]. */
#include "base/limits.h"
#include "measure/chebyshev.h"
#include "measure/families.h"

static void moments(fmpq *moment, const qc_measure *measure, slong count)
{
    (void)measure;
    for (slong k = 0; k < count; k++)
        fmpq_set_si(moment + k, 1, (ulong)((k + 1) * (k + 1)));
}

static void density(arb_t value, const qc_measure *measure, const arb_t x, slong prec)
{
    (void)measure;
    arb_log(value, x, prec);
    arb_neg(value, value);
}

static qc_status admit(const qc_measure *measure, slong count, qc_error *error)
{
    return qc_limit_moments(measure, count, QC_MAX_MOMENTS, error);
}

static qc_status read_log(qc_measure *measure, const qc_name *name, const char *usage,
                          qc_error *error)
{
    static const qc_measure_methods methods = {.moments = moments,
                                               .recurrence = qc_recurrence_from_moments,
                                               .density = density,
                                               .admit = admit};
    measure->methods = &methods;
    measure->unit_mass = measure->lower.finite = measure->upper.finite = true;
    fmpq_one(measure->upper.at);
    qc_set_density(measure, "-ln x on (0,1]", NULL);
    return qc_name_check(name, 0, 0, NULL, usage, error);
}

const qc_measure_family qc_log_measure = {{"log", "log", "-ln x on (0,1]"}, read_log};
