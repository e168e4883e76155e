#include "rule/exactness.h"

void qc_monomial_values_init(qc_matrix *values, const qc_monomials *monomials,
                             const qc_matrix *points)
{
    const nf_struct *nf = points->field->nf;
    qc_matrix_init(values, monomials->count, points->rows, points->field);
    for (slong i = 0; i < points->rows; i++) {
        nf_elem_one(qc_matrix_entry(values, 0, i), nf);
        for (slong k = 1; k < monomials->count; k++)
            nf_elem_mul(qc_matrix_entry(values, k, i),
                        qc_matrix_entry(values, monomials->parent[k], i),
                        qc_matrix_entry(points, i, monomials->axis[k]), nf);
    }
}

bool qc_exact_weights(nf_elem_struct *weights, const qc_matrix *values,
                      const qc_mixed_moments *moments)
{
    nf_elem_struct *means = qc_elements_new(values->rows, values->field);
    for (slong k = 0; k < values->rows; k++)
        nf_elem_set_fmpq(means + k, moments->means + k, values->field->nf);
    const bool exact = qc_matrix_solve(weights, values, means);
    qc_elements_free(means, values->rows, values->field);
    return exact;
}
