#include "linear/integral.h"

#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>

void qc_integral_init(qc_integral *integral, const qc_matrix *matrix, qc_lines lines)
{
    const bool by_rows = lines == QC_BY_ROWS;
    const slong length = by_rows ? matrix->columns : matrix->rows;
    integral->lines = by_rows ? matrix->rows : matrix->columns;
    integral->denominators = _fmpz_vec_init(integral->lines + 1);
    fmpz_poly_mat_init(integral->numerators, matrix->rows, matrix->columns);
    fmpz_t factor;
    fmpq_poly_t entry;
    fmpz_init(factor);
    fmpq_poly_init(entry);
    for (slong line = 0; line < integral->lines; line++) {
        fmpz *common = integral->denominators + line;
        fmpz_one(common);
        for (slong k = 0; k < length; k++) {
            nf_elem_get_den(factor, qc_matrix_entry(matrix, by_rows ? line : k, by_rows ? k : line),
                            matrix->field->nf);
            if (!fmpz_divisible(common, factor))
                fmpz_lcm(common, common, factor);
        }
        for (slong k = 0; k < length; k++) {
            const slong row = by_rows ? line : k, column = by_rows ? k : line;
            fmpz_poly_struct *numerator = fmpz_poly_mat_entry(integral->numerators, row, column);
            nf_elem_get_fmpq_poly(entry, qc_matrix_entry(matrix, row, column), matrix->field->nf);
            fmpq_poly_get_numerator(numerator, entry);
            fmpz_divexact(factor, common, entry->den);
            fmpz_poly_scalar_mul_fmpz(numerator, numerator, factor);
        }
    }
    fmpq_poly_clear(entry);
    fmpz_clear(factor);
}

void qc_integral_clear(qc_integral *integral)
{
    _fmpz_vec_clear(integral->denominators, integral->lines + 1);
    fmpz_poly_mat_clear(integral->numerators);
}

static void init_constants(fmpz_mat_t constants, const fmpz_poly_mat_t matrix)
{
    fmpz_mat_init(constants, matrix->r, matrix->c);
    for (slong i = 0; i < matrix->r; i++)
        for (slong j = 0; j < matrix->c; j++)
            fmpz_poly_get_coeff_fmpz(fmpz_mat_entry(constants, i, j),
                                     fmpz_poly_mat_entry(matrix, i, j), 0);
}

static void multiply_constants(fmpz_poly_mat_t product, const fmpz_poly_mat_t a,
                               const fmpz_poly_mat_t b)
{
    fmpz_mat_t left, right, result;
    init_constants(left, a);
    init_constants(right, b);
    fmpz_mat_init(result, a->r, b->c);
    fmpz_mat_mul(result, left, right);
    for (slong i = 0; i < a->r; i++)
        for (slong j = 0; j < b->c; j++)
            fmpz_poly_set_fmpz(fmpz_poly_mat_entry(product, i, j), fmpz_mat_entry(result, i, j));
    fmpz_mat_clear(result);
    fmpz_mat_clear(right);
    fmpz_mat_clear(left);
}

void qc_integral_mul(fmpz_poly_mat_t product, const fmpz_poly_mat_t a, const fmpz_poly_mat_t b,
                     const qc_field *field)
{
    if (qc_field_degree(field) == 1) {
        multiply_constants(product, a, b);
        return;
    }
    fmpz_poly_mat_mul(product, a, b);
    for (slong i = 0; i < product->r; i++)
        for (slong j = 0; j < product->c; j++) {
            fmpz_poly_struct *entry = fmpz_poly_mat_entry(product, i, j);
            fmpz_poly_rem(entry, entry, QQBAR_POLY(field->generator));
        }
}
