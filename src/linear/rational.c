#include "linear/square.h"

#include <flint/fmpq_mat.h>

static void init_columns(fmpq_mat_t part, const qc_matrix *matrix, slong first, slong count)
{
    fmpq_mat_init(part, matrix->rows, count);
    for (slong i = 0; i < matrix->rows; i++)
        for (slong j = 0; j < count; j++)
            qc_element_get_fmpq(fmpq_mat_entry(part, i, j), qc_matrix_entry(matrix, i, first + j),
                                matrix->field);
}

void qc_solve_rational(qc_matrix *x, const qc_matrix *system)
{
    fmpq_mat_t a, b, solution;
    init_columns(a, system, 0, x->rows);
    init_columns(b, system, x->rows, x->columns);
    fmpq_mat_init(solution, x->rows, x->columns);
    fmpq_mat_solve(solution, a, b);
    for (slong i = 0; i < x->rows; i++)
        for (slong j = 0; j < x->columns; j++)
            nf_elem_set_fmpq(qc_matrix_entry(x, i, j), fmpq_mat_entry(solution, i, j),
                             x->field->nf);
    fmpq_mat_clear(solution);
    fmpq_mat_clear(b);
    fmpq_mat_clear(a);
}
