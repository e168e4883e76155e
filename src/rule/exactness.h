/* The moment equations on points of any dimension. */
#ifndef QC_RULE_EXACTNESS_H
#define QC_RULE_EXACTNESS_H

#include "linear/matrix.h"
#include "measure/mixed.h"

/* The most entries that the matrix below may have. */
#define QC_MAX_MONOMIAL_VALUES 2000000L

/* Initialises `values` with a row for each monomial and a column for each point. `points` has a row
   of coordinates for each point. */
void qc_monomial_values_init(qc_matrix *values, const qc_monomials *monomials,
                             const qc_matrix *points);

/* Whether any weights give every row of `values` its mean; if so, `weights` do. */
bool qc_exact_weights(nf_elem_struct *weights, const qc_matrix *values,
                      const qc_mixed_moments *moments);

#endif
