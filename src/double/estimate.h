/* LAPACK's estimate of a 1-norm condition number. */
#ifndef QC_DOUBLE_ESTIMATE_H
#define QC_DOUBLE_ESTIMATE_H

#include "double/array.h"

/* By LU, so it also serves a K that Cholesky refuses. Destroys the matrix, which is stored by
   columns. Infinite if that is singular in double, and NaN if it overflows. */
double qc_estimate_condition(double *matrix, slong size);

#endif
