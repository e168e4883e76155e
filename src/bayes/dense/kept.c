/* The variance of given weights, mu(k_mu) - 2 z' w + w' K w. K is taken a few rows at a time. */
#include "base/limits.h"
#include "bayes/dense/exact.h"
#include "bayes/sites.h"
#include "bayes/weights.h"

#include <flint/fmpq_vec.h>

#define BLOCK_ROWS 32

/* Quasi-Monte Carlo loses about 2 log2(n) bits to cancellation, and the sums log2(n). */
#define GUARD_BITS 48

typedef struct {
    qc_engine engine;
    qc_node_values values;
} kept_engine;

static bool suits(const qc_problem *problem)
{
    return problem->kept != NULL;
}

static void clear(qc_engine *engine)
{
    qc_node_values_clear(&((kept_engine *)engine)->values);
}

static qc_status create(qc_engine **engine, const qc_problem *problem, qc_error *error)
{
    const slong n = problem->nodes->size;
    if ((double)n * (double)n * (double)problem->nodes->measure->dimension > QC_MAX_KEPT_WORK)
        return qc_fail(error, QC_TOO_LARGE,
                       "the variance of kept weights needs all of K: %ld nodes squared, times the "
                       "dimension, pass the limit of %.0e",
                       n, QC_MAX_KEPT_WORK);
    kept_engine *self = flint_malloc(sizeof *self);
    self->engine = (qc_engine){&qc_kept_engine, problem, n, qc_solved_index(n, 0)};
    qc_status status = qc_node_values_init(&self->values, problem->nodes, error);
    if (status == QC_OK &&
        (status = qc_sites_check(&self->values, problem->kernel, error)) != QC_OK)
        clear(&self->engine);
    if (status != QC_OK)
        flint_free(self);
    *engine = status == QC_OK ? &self->engine : NULL;
    return status;
}

/* Adds the terms of w' K w that these rows have on and below the diagonal, and their mirrors. */
static bool add_rows(arb_t sum, const qc_problem *problem, arb_srcptr points, arb_srcptr weights,
                     slong first, slong count, slong prec)
{
    arb_mat_t block;
    arb_mat_init(block, count, first + count);
    const bool found = qc_kernel_enclose_matrix(block, problem->kernel,
                                                points + first * problem->nodes->measure->dimension,
                                                points, prec, problem->threads);
    arb_t row;
    arb_init(row);
    for (slong i = 0; i < count; i++) {
        arb_dot(row, NULL, 0, arb_mat_entry(block, i, 0), 1, weights, 1, first + i, prec);
        arb_mul_2exp_si(row, row, 1);
        arb_addmul(row, arb_mat_entry(block, i, first + i), weights + first + i, prec);
        arb_addmul(sum, row, weights + first + i, prec);
    }
    arb_clear(row);
    arb_mat_clear(block);
    return found;
}

static bool enclose(arb_ptr numbers, qc_engine *engine, slong bits)
{
    const qc_problem *problem = engine->problem;
    const slong n = engine->rows, prec = bits + GUARD_BITS;
    const slong length = n * (2 + problem->nodes->measure->dimension);
    arb_ptr weights = _arb_vec_init(length), means = weights + n, points = means + n;
    arb_ptr variance = numbers + QC_SOLVED_VARIANCE;
    bool found = qc_sites_enclose(points, &((kept_engine *)engine)->values, 0, n, prec) &&
                 qc_weights_enclose(weights, problem->kept, 0, n, prec) &&
                 qc_kernel_enclose_means(means, problem->kernel, points, n, prec) &&
                 qc_kernel_enclose_initial(variance, problem->kernel, prec);
    for (int twice = 0; twice < 2; twice++)
        arb_dot(variance, variance, 1, means, 1, weights, 1, n, prec);
    for (slong first = 0; first < n && found; first += BLOCK_ROWS)
        found = add_rows(variance, problem, points, weights, first,
                         FLINT_MIN(BLOCK_ROWS, n - first), prec);
    arb_set(numbers + QC_SOLVED_WORST_CASE, variance);
    for (slong i = 0; i < n; i++) {
        arb_swap(numbers + qc_solved_index(i, QC_SOLVED_WEIGHT), weights + i);
        arb_swap(numbers + qc_solved_index(i, QC_SOLVED_KERNEL_MEAN), means + i);
    }
    _arb_vec_clear(weights, length);
    return found;
}

static void fractions(fmpq *numbers, bool *known, qc_engine *engine)
{
    const qc_problem *problem = engine->problem;
    if (!qc_kernel_is_rational(problem->kernel) || engine->rows > QC_MAX_EXACT_NODES)
        return;
    fmpq *weights = _fmpq_vec_init(engine->rows);
    qc_exact_system *system =
        qc_weights_fractions(weights, problem->kept, 0, engine->rows)
            ? qc_exact_system_new(problem, &((kept_engine *)engine)->values,
                                  qc_kernel_most_rank(problem->kernel) < WORD_MAX)
            : NULL;
    if (system != NULL)
        qc_exact_solution(numbers, known, system, weights);
    qc_exact_system_free(system);
    _fmpq_vec_clear(weights, engine->rows);
}

const qc_engine_methods qc_kept_engine = {.summary = "a sum over all of K",
                                          .suits = suits,
                                          .create = create,
                                          .clear = clear,
                                          .enclose = enclose,
                                          .fractions = fractions};
