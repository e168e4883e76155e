/* The monic polynomials of a three-term recurrence, one after another. */
#ifndef QC_ORTHO_SEQUENCE_H
#define QC_ORTHO_SEQUENCE_H

#include "measure/measure.h"

#include <flint/fmpq_poly.h>

/* next = (x - a) current - b previous. `next` may be `previous`. */
void qc_sequence_step(fmpq_poly_t next, const fmpq_poly_t current, const fmpq_poly_t previous,
                      const fmpq_t a, const fmpq_t b);

/* psi_degree and psi_(degree-1), which is zero at degree 0, of a measure on the line. */
qc_status qc_orthogonal_pair(fmpq_poly_t last, fmpq_poly_t before, const qc_measure *measure,
                             slong degree, qc_error *error);

/* psi_degree alone. */
qc_status qc_orthogonal_polynomial(fmpq_poly_t result, const qc_measure *measure, slong degree,
                                   qc_error *error);

#endif
