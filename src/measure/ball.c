/* Volume on the unit ball. */
#include "measure/families.h"
#include "measure/region.h"

void qc_round_moment(fmpq_t moment, const slong *exponents, slong dimension, slong first)
{
    fmpq_one(moment);
    slong divisor = first - 2;
    for (slong axis = 0; axis < dimension; axis++) {
        if (exponents[axis] % 2 != 0) {
            fmpq_zero(moment);
            return;
        }
        for (slong odd = 1; odd < exponents[axis]; odd += 2) {
            divisor += 2;
            fmpz_mul_si(fmpq_numref(moment), fmpq_numref(moment), odd);
            fmpz_mul_si(fmpq_denref(moment), fmpq_denref(moment), divisor);
        }
    }
    fmpq_canonicalise(moment);
}

static void mixed_moment(fmpq_t moment, const qc_measure *measure, const slong *exponents)
{
    qc_round_moment(moment, exponents, measure->dimension, measure->dimension + 2);
}

/* V_d = V_(d-2) 2 pi / d, from V_0 = 1 and V_1 = 2. */
void qc_ball_volume(arb_t mass, const qc_measure *measure, slong prec)
{
    const slong parity = measure->dimension % 2;
    arb_const_pi(mass, prec);
    arb_mul_2exp_si(mass, mass, 1);
    arb_pow_ui(mass, mass, (ulong)(measure->dimension / 2), prec);
    arb_mul_2exp_si(mass, mass, parity);
    for (slong d = 2 + parity; d <= measure->dimension; d += 2)
        arb_div_si(mass, mass, d, prec);
}

static const qc_region ball = {
    {.mixed_moment = mixed_moment, .mass = qc_ball_volume}, "the ball |x| <= 1", QC_DOMAIN_BALL};

static qc_status read_disk(qc_measure *measure, const qc_name *name, const char *usage,
                           qc_error *error)
{
    return qc_region_read(measure, &ball, 2, name, usage, error);
}

static qc_status read_ball(qc_measure *measure, const qc_name *name, const char *usage,
                           qc_error *error)
{
    return qc_region_read(measure, &ball, QC_DIMENSION_IN_NAME, name, usage, error);
}

const qc_measure_family qc_disk_measure = {{"disk", "disk", "1 on the unit disk"}, read_disk};
const qc_measure_family qc_ball_measure = {{"ball", "ball:D", "1 on the unit ball in D dimensions"},
                                           read_ball};
