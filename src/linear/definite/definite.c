#include "linear/definite.h"

struct qc_definite {
    arb_mat_t matrix, inverse;
    slong prec, bits;
};

qc_status qc_definite_fits(slong size, slong bits, qc_error *error)
{
    if ((double)size * (double)size * (double)bits > 2e10)
        return qc_fail(error, QC_TOO_LARGE, "a dense matrix of %ld rows does not fit", size);
    return QC_OK;
}

static void fill(qc_definite *self, qc_definite_matrix *matrix)
{
    if (matrix->prepare != NULL)
        matrix->prepare(matrix, self->prec);
    for (slong i = 0; i < matrix->size; i++) {
        matrix->entries(matrix, arb_mat_entry(self->matrix, i, 0), i, 0, i + 1, self->prec);
        for (slong j = 0; j < i; j++)
            arb_set(arb_mat_entry(self->matrix, j, i), arb_mat_entry(self->matrix, i, j));
    }
}

qc_status qc_definite_new(qc_definite **solver, qc_definite_matrix *matrix, slong bits, int threads,
                          qc_error *error)
{
    (void)threads;
    qc_definite *self = *solver = flint_malloc(sizeof *self);
    arb_mat_init(self->matrix, matrix->size, matrix->size);
    arb_mat_init(self->inverse, matrix->size, matrix->size);
    self->bits = bits;
    for (slong spare = 64; spare < 20000; spare *= 2) {
        self->prec = bits + 2 * spare;
        fill(self, matrix);
        if (arb_mat_spd_inv(self->inverse, self->matrix, spare)) {
            arb_mat_spd_inv(self->inverse, self->matrix, self->prec);
            return QC_OK;
        }
    }
    qc_definite_free(self);
    *solver = NULL;
    return qc_fail(error, QC_UNDECIDED, "undecided: the matrix cannot be told from a singular one");
}

typedef struct {
    qc_definite_matrix matrix;
    const arb_mat_struct *balls;
} given;

static void given_entries(const qc_definite_matrix *self, arb_ptr values, slong row, slong first,
                          slong count, slong prec)
{
    (void)prec;
    _arb_vec_set(values, arb_mat_entry(((const given *)self)->balls, row, first), count);
}

qc_status qc_definite_of_balls(qc_definite **solver, const arb_mat_t balls, slong bits, int threads,
                               qc_error *error)
{
    given self = {{arb_mat_nrows(balls), NULL, given_entries}, balls};
    return qc_definite_new(solver, &self.matrix, bits, threads, error);
}

qc_status qc_definite_sharpen(qc_definite *solver, qc_definite_matrix *matrix, slong bits,
                              qc_error *error)
{
    if (bits > solver->bits) {
        solver->prec += bits - solver->bits;
        solver->bits = bits;
        fill(solver, matrix);
        arb_mat_spd_inv(solver->inverse, solver->matrix, solver->prec);
    }
    return qc_definite_fits(matrix->size, bits, error);
}

void qc_definite_free(qc_definite *solver)
{
    if (solver == NULL)
        return;
    arb_mat_clear(solver->matrix);
    arb_mat_clear(solver->inverse);
    flint_free(solver);
}

slong qc_definite_precision(const qc_definite *solver)
{
    return solver->prec;
}

void qc_definite_solve(arb_mat_t solutions, arb_mat_t forms, const qc_definite *solver,
                       const arb_mat_t sides)
{
    arb_mat_t found, turned;
    arb_mat_init(found, arb_mat_nrows(sides), arb_mat_ncols(sides));
    arb_mat_init(turned, arb_mat_ncols(sides), arb_mat_nrows(sides));
    arb_mat_mul(found, solver->inverse, sides, solver->prec);
    arb_mat_transpose(turned, sides);
    if (forms != NULL)
        arb_mat_mul(forms, turned, found, solver->prec);
    if (solutions != NULL)
        arb_mat_set(solutions, found);
    arb_mat_clear(found);
    arb_mat_clear(turned);
}

void qc_definite_squares(arb_ptr squares, const qc_definite *solver, const arb_mat_t sides)
{
    arb_mat_t forms;
    arb_mat_init(forms, arb_mat_ncols(sides), arb_mat_ncols(sides));
    qc_definite_solve(NULL, forms, solver, sides);
    for (slong k = 0; k < arb_mat_ncols(sides); k++)
        arb_set(squares + k, arb_mat_entry(forms, k, k));
    arb_mat_clear(forms);
}

void qc_definite_log_det(arb_t log_det, const qc_definite *solver)
{
    arb_mat_det(log_det, solver->matrix, solver->prec);
    arb_log(log_det, log_det, solver->prec);
}
