/* The orthonormal kernel matrix in several variables, as an ordinary program would build it. */
#ifndef QC_DOUBLE_OFF_DIAGONAL_H
#define QC_DOUBLE_OFF_DIAGONAL_H

#include "measure/mixed.h"

/* The largest |K_ij| with i != j, by a Cholesky factorisation of the moment matrix. There are
   `size` nodes, one after another, and as many monomials of half the degree of `moments`. Fails
   with QC_UNDECIDED, naming the cause, where double breaks down. */
qc_status qc_double_off_diagonal(double *largest, const qc_mixed_moments *moments,
                                 const double *nodes, slong size, qc_error *error);

#endif
