/* A basis phi_l = sqrt(scales[l]) psi_l of the polynomials up to a degree. Its kernel is the sum
   of scales[l] psi_l(x) psi_l(y), in which no square root appears. */
#ifndef CERTCHECK_BASIS_H
#define CERTCHECK_BASIS_H

#include "measure.h"

typedef enum { ANY_BASIS, ORTHOGONAL, ORTHONORMAL } basis_type;

typedef struct {
    vector *psi;
    vector scales; /* its length is that of the basis */
} basis;

/* There must be `length` polynomials, which span what the first `length` monomials do. On the line
   psi_l has degree l. */
basis read_basis(const json *certificate, const measure *mu, long length, basis_type least);

#endif
