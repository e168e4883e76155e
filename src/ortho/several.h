/* Orthogonal polynomials in several variables. They are not normalised, so all is rational. */
#ifndef QC_ORTHO_SEVERAL_H
#define QC_ORTHO_SEVERAL_H

#include "measure/mixed.h"

#include <flint/fmpq_poly.h>

/* psi_l is monomial l plus earlier ones. Coefficient k of polynomials[l] belongs to monomial k, and
   scales[l] is 1/|psi_l|^2. */
typedef struct {
    slong count;
    fmpq_poly_struct *polynomials;
    fmpq *scales;
} qc_orthogonal_basis;

/* An axis on which a non-zero polynomial of at most this degree has norm zero, or NULL. */
const qc_measure *qc_degenerate_axis(const qc_measure *measure, slong degree);

/* `moments` reach twice `degree`, and their measure has no degenerate axis. */
void qc_orthogonal_basis_init(qc_orthogonal_basis *basis, const qc_mixed_moments *moments,
                              slong degree);
void qc_orthogonal_basis_clear(qc_orthogonal_basis *basis);

#endif
