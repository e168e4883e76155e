/* The misfit and determinant of a grid. With the orthogonalised products p of tensor_sums.c,

       misfit = y' K^-1 y - sum of (y' K^-1 p)^2 / (p' K^-1 p),

   and the determinant is det K times the product of those norms, up to a factor that the kernel
   does not change. */
#include "base/limits.h"
#include "bayes/structured/tensor.h"
#include "measure/monomials.h"

#define TRIES 4
#define SLACK_BITS 8
#define LINES_AT_ONCE 512

/* Applies a matrix along the last axis of an array and makes that axis the first, so that one round
   of the axes restores their order. Frees the array, and returns the new one. */
static arb_ptr apply_along(arb_ptr array, slong *length, const arb_mat_t matrix, slong prec)
{
    const slong size = arb_mat_ncols(matrix), rows = arb_mat_nrows(matrix), lines = *length / size;
    arb_ptr result = _arb_vec_init(rows * lines);
    for (slong first = 0; first < lines; first += LINES_AT_ONCE) {
        const slong count = FLINT_MIN(LINES_AT_ONCE, lines - first);
        arb_mat_t given, applied;
        arb_mat_init(given, size, count);
        arb_mat_init(applied, rows, count);
        for (slong at = 0; at < size * count; at++)
            arb_swap(arb_mat_entry(given, at % size, at / size), array + first * size + at);
        arb_mat_mul(applied, matrix, given, prec);
        for (slong i = 0; i < rows; i++)
            _arb_vec_swap(result + i * lines + first, arb_mat_entry(applied, i, 0), count);
        arb_mat_clear(given);
        arb_mat_clear(applied);
    }
    _arb_vec_clear(array, *length);
    *length = rows * lines;
    return result;
}

/* Initialises K^-1 or else, in rows, K^-1 p over the root of its norm for each power p. */
static void operator_init(arb_mat_t matrix, const qc_block *block, const qc_block_solution *solved)
{
    const slong size = block->matrix.size;
    arb_mat_init(matrix, solved != NULL ? block->constraints : size, size);
    if (solved == NULL) {
        arb_mat_t identity;
        arb_mat_init(identity, size, size);
        arb_mat_one(identity);
        qc_definite_solve(matrix, NULL, block->solver, identity);
        arb_mat_clear(identity);
        return;
    }
    arb_t scale;
    arb_init(scale);
    for (slong k = 1; k <= block->constraints; k++) {
        arb_rsqrt(scale, (arb_srcptr)qc_block_form(solved, k, k), solved->prec);
        _arb_vec_scalar_mul(arb_mat_entry(matrix, k - 1, 0),
                            (arb_srcptr)qc_block_solved(solved, 0, k), size, scale, solved->prec);
    }
    arb_clear(scale);
}

/* The Kronecker product of those operators, times the values. */
static arb_ptr transform(slong *length, const qc_tensor *self, arb_srcptr values,
                         const qc_block_solution *solved, slong prec)
{
    const slong count = self->structured.block_count;
    arb_mat_struct *matrices = flint_malloc((size_t)count * sizeof *matrices);
    for (slong b = 0; b < count; b++)
        operator_init(matrices + b, self->structured.blocks[b], solved != NULL ? solved + b : NULL);
    *length = self->structured.engine.rows;
    arb_ptr array = _arb_vec_init(*length);
    _arb_vec_set(array, values, *length);
    for (slong axis = self->dimension - 1; axis >= 0; axis--)
        array = apply_along(array, length, matrices + self->block_of[axis], prec);
    for (slong b = 0; b < count; b++)
        arb_mat_clear(matrices + b);
    flint_free(matrices);
    return array;
}

static void find_misfit(arb_t misfit, const qc_tensor *self, arb_srcptr values,
                        const qc_block_solution *solved, slong prec)
{
    slong length = 0;
    arb_ptr array = transform(&length, self, values, NULL, prec);
    arb_dot(misfit, NULL, 0, array, 1, values, 1, length, prec);
    _arb_vec_clear(array, length);
    if (self->powers > 0) {
        array = transform(&length, self, values, solved, prec);
        for (slong at = 0; at < length; at++) {
            slong degree = 0;
            for (slong rest = at; rest > 0; rest /= self->powers)
                degree += rest % self->powers;
            if (degree < self->powers)
                arb_submul(misfit, array + at, array + at, prec);
        }
        _arb_vec_clear(array, length);
    }
    const fmpq *amplitude = self->structured.engine.problem->kernel->amplitude;
    arb_mul_fmpz(misfit, misfit, fmpq_denref(amplitude), prec);
    arb_div_fmpz(misfit, misfit, fmpq_numref(amplitude), prec);
}

static void find_determinant(arb_t total, const qc_tensor *self, const qc_block_solution *solved,
                             slong prec)
{
    const qc_problem *problem = self->structured.engine.problem;
    arb_t term;
    arb_init(term);
    arb_set_fmpq(total, problem->kernel->amplitude, prec);
    arb_log(total, total, prec);
    arb_mul_si(total, total, problem->nodes->size - qc_problem_constraints(problem), prec);
    for (slong b = 0; b < self->structured.block_count; b++) {
        slong axes = 0;
        for (slong axis = 0; axis < self->dimension; axis++)
            axes += self->block_of[axis] == b;
        qc_definite_log_det(term, self->structured.blocks[b]->solver);
        arb_addmul_si(total, term, axes * problem->nodes->size / solved[b].size, prec);
        for (slong k = 0; k < self->powers; k++) {
            arb_log(term, (arb_srcptr)qc_block_form(solved + b, k + 1, k + 1), prec);
            arb_addmul_si(total, term,
                          axes * qc_monomial_count(self->dimension - 1, self->powers - 1 - k),
                          prec);
        }
    }
    arb_clear(term);
}

static bool try_evidence(qc_evidence *evidence, qc_tensor *self, const qc_data *data,
                         bool with_determinant, slong prec)
{
    const slong n = self->structured.engine.rows;
    if (2 * (double)n * ((double)prec / 8 + sizeof(arb_struct)) > QC_MAX_DEFINITE_BYTES)
        return false;
    qc_block_solution *solved = qc_structured_solve(&self->structured, prec);
    arb_ptr values = _arb_vec_init(n);
    data->enclose(values, data, 0, n, prec);
    const bool found = solved != NULL && _arb_vec_is_finite(values, n);
    if (found)
        find_misfit(evidence->misfit, self, values, solved, prec);
    if (found && with_determinant)
        find_determinant(evidence->log_determinant, self, solved, prec);
    _arb_vec_clear(values, n);
    qc_structured_solutions_free(solved, &self->structured);
    return found;
}

/* Smooth values cancel against the inverse of each axis, by up to its condition number. A misfit
   that stays around zero may be zero, and is left to the caller. */
bool qc_tensor_evidence(qc_evidence *evidence, qc_engine *engine, const qc_data *data,
                        bool with_determinant, slong bits)
{
    qc_tensor *self = (qc_tensor *)engine;
    if (engine->problem->kept != NULL) {
        self->unkept = *engine->problem;
        self->unkept.kept = NULL;
        return (self->factored != NULL ||
                qc_tensor_engine.create(&self->factored, &self->unkept, NULL) == QC_OK) &&
               self->factored->methods->evidence(evidence, self->factored, data, with_determinant,
                                                 bits);
    }
    slong extra = 0;
    for (slong axis = 0; axis < self->dimension; axis++)
        extra += qc_definite_condition_bits(self->structured.blocks[self->block_of[axis]]->solver);
    for (int tries = 1;; tries++) {
        const slong prec = qc_structured_reach(&self->structured, bits + extra);
        if (prec == 0 || !try_evidence(evidence, self, data, with_determinant, prec))
            return false;
        const slong missing = bits - arb_rel_accuracy_bits(evidence->misfit);
        if (arb_contains_zero(evidence->misfit) || missing <= SLACK_BITS || tries == TRIES)
            return true;
        extra += missing + SLACK_BITS;
    }
}
