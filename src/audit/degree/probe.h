/* The polynomials that a table is tested on, in doubles.

   On a region they are the orthonormal basis. On a line they are p_0^2, p_0 p_1, p_1^2, p_1 p_2,
   ... for the orthonormal p_k, and on a product the products of those. For a tiny weight w at x, w
   p_k(x) is tiny for every k, but w p_k(x)^2 is not. */
#ifndef QC_AUDIT_DEGREE_PROBE_H
#define QC_AUDIT_DEGREE_PROBE_H

#include "ortho/region_basis.h"

typedef struct {
    double lead, shift, back;
} qc_probe_step;

typedef struct {
    qc_region_basis basis;
    bool paired;
    bool *unit_mean; /* whether the integral of each polynomial is 1; otherwise it is 0 */
    qc_probe_step *steps;
    double *factor_values, *factor_rates, *spans, *span_rates;
    double *values, *rates; /* one for each polynomial */
} qc_probe;

/* The basis for the test polynomials of a degree. */
qc_status qc_probe_basis_init(qc_region_basis *basis, const qc_measure *measure, slong degree,
                              slong prec, qc_error *error);

/* Leaves nothing to clear on failure. */
qc_status qc_probe_init(qc_probe *probe, const qc_measure *measure, slong degree, qc_error *error);
void qc_probe_clear(qc_probe *probe);

/* Sets `values` to 2^exponent times the polynomials at a point, for an even exponent, and `rates`
   to their derivatives along `velocity`; with `bound`, to a bound for any signs of the velocity. */
void qc_probe_evaluate(qc_probe *probe, const double *point, const double *velocity, slong exponent,
                       bool bound);

#endif
