/* Volume on the simplex with vertices 0, e_1, ..., e_d. */
#include "measure/families.h"
#include "measure/region.h"

/* Dirichlet's integral: d! a_1! ... a_d! / (d + |a|)!. */
static void mixed_moment(fmpq_t moment, const qc_measure *measure, const slong *exponents)
{
    fmpz_t factorial;
    fmpz_init(factorial);
    fmpq_one(moment);
    slong degree = 0;
    for (slong axis = 0; axis < measure->dimension; axis++) {
        fmpz_fac_ui(factorial, (ulong)exponents[axis]);
        fmpq_mul_fmpz(moment, moment, factorial);
        degree += exponents[axis];
    }
    fmpz_rfac_uiui(factorial, (ulong)measure->dimension + 1, (ulong)degree);
    fmpq_div_fmpz(moment, moment, factorial);
    fmpz_clear(factorial);
}

static bool rational_mass(fmpq_t mass, const qc_measure *measure)
{
    fmpq_one(mass);
    fmpz_fac_ui(fmpq_denref(mass), (ulong)measure->dimension);
    return true;
}

static const qc_region simplex = {{.mixed_moment = mixed_moment, .rational_mass = rational_mass},
                                  "the simplex x_i >= 0, sum of x_i <= 1",
                                  QC_DOMAIN_SIMPLEX};

static qc_status read_triangle(qc_measure *measure, const qc_name *name, const char *usage,
                               qc_error *error)
{
    return qc_region_read(measure, &simplex, 2, name, usage, error);
}

static qc_status read_tetrahedron(qc_measure *measure, const qc_name *name, const char *usage,
                                  qc_error *error)
{
    return qc_region_read(measure, &simplex, 3, name, usage, error);
}

static qc_status read_simplex(qc_measure *measure, const qc_name *name, const char *usage,
                              qc_error *error)
{
    return qc_region_read(measure, &simplex, QC_DIMENSION_IN_NAME, name, usage, error);
}

const qc_measure_family qc_triangle_measure = {
    {"triangle", "triangle", "1 on the triangle (0,0), (1,0), (0,1)"}, read_triangle};
const qc_measure_family qc_tetrahedron_measure = {
    {"tetrahedron", "tetrahedron", "1 on the tetrahedron with vertices 0, e_1, e_2, e_3"},
    read_tetrahedron};
const qc_measure_family qc_simplex_measure = {
    {"simplex", "simplex:D", "1 on the simplex with vertices 0, e_1, ..., e_D"}, read_simplex};
