/* The textbook computations, sharing nothing with the library but a measure's moments and mass. */
#ifndef QC_TESTS_PLAIN_H
#define QC_TESTS_PLAIN_H

#include "support/objects.h"

#include <flint/arb_mat.h>
#include <flint/fmpq_mat.h>

#define PLAIN_BITS 2000

/* Initialises the matrix of mu(x^(i+j)) at mass 1. */
void plain_hankel(fmpq_mat_t hankel, const qc_measure *measure, slong rows, slong columns);

/* Initialises the coefficients of x^i y^j in k(x, y) at mass 1, for the "orthonormal", "monic" or
   "monomial" basis. */
void plain_kernel(fmpq_mat_t kernel, const qc_measure *measure, const char *basis, slong terms);

/* The ascending nodes of degree 2n - 1 - (the number of fixed ends), from the moment equations and
   FLINT's root finder. `fixed` has a bit for the lower end and one for the upper. */
void plain_gauss_nodes(arb_ptr nodes, const qc_measure *measure, slong n, int fixed);

/* Initialises the matrix of nodes[j]^i. */
void plain_powers(arb_mat_t powers, arb_srcptr nodes, slong count, slong rows);

/* Initialises the column of interpolatory weights, with the mass, from the moment equations. */
void plain_weights(arb_mat_t weights, const qc_measure *measure, arb_srcptr nodes, slong n);

#endif
