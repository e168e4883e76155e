#include "kernel/several.h"

static void coefficients_init(qc_matrix *coefficients, const qc_several_basis *basis,
                              const qc_field *field)
{
    fmpq_t coefficient;
    fmpq_init(coefficient);
    qc_matrix_init(coefficients, basis->count, basis->count, field);
    for (slong l = 0; l < basis->count; l++)
        for (slong k = 0; k < basis->polynomials[l].length; k++) {
            fmpq_poly_get_coeff_fmpq(coefficient, basis->polynomials + l, k);
            nf_elem_set_fmpq(qc_matrix_entry(coefficients, l, k), coefficient, field->nf);
        }
    fmpq_clear(coefficient);
}

void qc_several_kernel_matrix_init(qc_matrix *matrix, const qc_several_basis *basis,
                                   const qc_matrix *values)
{
    const qc_matrix monomials = qc_matrix_rows(values, 0, basis->count);
    qc_matrix coefficients, psi;
    coefficients_init(&coefficients, basis, values->field);
    qc_matrix_init(&psi, basis->count, values->columns, values->field);
    qc_matrix_mul(&psi, &coefficients, &monomials);
    qc_matrix_clear(&coefficients);
    qc_matrix_init(matrix, values->columns, values->columns, values->field);
    qc_matrix_gram(matrix, &psi, basis->scales);
    qc_matrix_clear(&psi);
}
