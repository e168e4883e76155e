#include "number/nearest.h"

#include <float.h>

#include "number/binary.h"

double qc_nearest_fraction(const fmpq_t value)
{
    mpfr_t rounded;
    mpfr_init2(rounded, DBL_MANT_DIG);
    qc_binary_fraction(rounded, value, MPFR_RNDN, qc_binary_format_of(QC_BINARY64));
    const double nearest = mpfr_get_d(rounded, MPFR_RNDN);
    mpfr_clear(rounded);
    return nearest;
}

double qc_nearest_midpoint(const arb_t value)
{
    return arf_get_d(arb_midref(value), ARF_RND_NEAR);
}

double qc_double_dot(const double *left, const double *right, slong count)
{
    double sum = 0;
    for (slong k = 0; k < count; k++)
        sum += left[k] * right[k];
    return sum;
}
