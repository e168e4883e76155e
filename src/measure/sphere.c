/* Area on the unit sphere. Its dimension is that of the space around it. */
#include "measure/families.h"
#include "measure/region.h"

static void mixed_moment(fmpq_t moment, const qc_measure *measure, const slong *exponents)
{
    qc_round_moment(moment, exponents, measure->dimension, measure->dimension);
}

static void area(arb_t mass, const qc_measure *measure, slong prec)
{
    qc_ball_volume(mass, measure, prec);
    arb_mul_si(mass, mass, measure->dimension, prec);
}

static const qc_region sphere = {
    {.mixed_moment = mixed_moment, .mass = area}, "the sphere |x| = 1", QC_DOMAIN_SPHERE};

static qc_status read_sphere(qc_measure *measure, const qc_name *name, const char *usage,
                             qc_error *error)
{
    const slong dimension = qc_name_plain(name, 0) != NULL ? QC_DIMENSION_IN_NAME : 3;
    return qc_region_read(measure, &sphere, dimension, name, usage, error);
}

const qc_measure_family qc_sphere_measure = {
    {"sphere", "sphere[:D]",
     "1 on the surface of the unit ball in D dimensions; D is 3 by default"},
    read_sphere};
