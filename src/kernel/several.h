/* The orthonormal polynomial kernel in several variables: the sum of psi_l(x) psi_l(y)/|psi_l|^2.
 */
#ifndef QC_KERNEL_SEVERAL_H
#define QC_KERNEL_SEVERAL_H

#include "linear/matrix.h"
#include "ortho/several.h"

/* Initialises `matrix` to K. `values` has the monomials at the nodes, one node a column, up to at
   least the degree of the basis. */
void qc_several_kernel_matrix_init(qc_matrix *matrix, const qc_orthogonal_basis *basis,
                                   const qc_matrix *values);

/* Fails with QC_TOO_LARGE if K and the moment equations at these points, one a row, would not fit
   in memory or would take many minutes. `moments` reach twice the degree of the kernel. */
qc_status qc_several_check_work(const qc_measure *measure, const qc_mixed_moments *moments,
                                const qc_matrix *points, qc_error *error);

#endif
