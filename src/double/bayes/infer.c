/* What the integrand's values add: the fit, the integral and the process on a grid. */
#include <math.h>
#include <string.h>

#include "bayes/inference/fit.h"
#include "bayes/inference/quantile.h"
#include "double/array.h"
#include "double/bayes/run.h"
#include "double/nearest.h"

/* Sets the coefficients from the factored system, and returns y' times them. */
static double find_misfit(const qc_double_run *run)
{
    const slong m = run->saddle.n + run->saddle.q;
    memcpy(run->coefficients, run->values, (size_t)m * sizeof *run->values);
    qc_saddle_apply(&run->saddle, run->coefficients);
    return qc_double_dot(run->values, run->coefficients, m);
}

typedef struct {
    qc_likelihood likelihood;
    qc_double_run *run;
} double_likelihood;

static qc_status cost(arb_t value, const qc_likelihood *likelihood, const qc_kernel *kernel,
                      qc_error *error)
{
    qc_double_run *run = ((const double_likelihood *)likelihood)->run;
    run->problem.kernel = kernel;
    qc_status status = qc_saddle_fill(&run->saddle, error);
    run->problem.kernel = run->request->kernel;
    if (status == QC_OK)
        status = qc_saddle_factor(&run->saddle, error);
    if (status != QC_OK)
        return status;
    const double misfit = find_misfit(run);
    const double sum = qc_saddle_log_determinant(&run->saddle) +
                       (run->request->posterior.amplitude == QC_AMPLITUDE_FIXED
                            ? misfit
                            : (double)run->freedom * log(misfit));
    arb_set_d(value, sum);
    return qc_require_finite(&sum, 1, "the likelihood", error);
}

qc_status qc_double_fit(qc_double_run *run, qc_error *error)
{
    const double_likelihood self = {{cost}, run};
    const qc_status status =
        qc_fit_likelihood(&run->fitted, &run->fit, &run->problem, &self.likelihood, error);
    if (status == QC_OK)
        run->problem.kernel = run->fitted;
    return status;
}

/* From the mean and the variance at the kernel's own amplitude. A negative variance has no width.
 */
static void spread(double *row, const qc_double_run *run, double mean, double variance,
                   double quantile)
{
    const double amplitude = run->integral[QC_POSTERIOR_AMPLITUDE], freedom = (double)run->freedom;
    const bool student = run->request->posterior.amplitude == QC_AMPLITUDE_MARGINALISED;
    row[QC_POSTERIOR_MEAN] = mean;
    row[QC_POSTERIOR_VARIANCE] =
        amplitude * variance * (student && freedom > 2 ? freedom / (freedom - 2) : 1);
    row[QC_POSTERIOR_SCALE] = sqrt(fmax(amplitude * variance, 0));
    row[QC_POSTERIOR_HALF_WIDTH] = quantile * row[QC_POSTERIOR_SCALE];
    row[QC_POSTERIOR_LOWER] = mean - row[QC_POSTERIOR_HALF_WIDTH];
    row[QC_POSTERIOR_UPPER] = mean + row[QC_POSTERIOR_HALF_WIDTH];
    row[QC_POSTERIOR_AMPLITUDE] = amplitude;
}

static qc_status find_quantile(double *quantile, const qc_double_run *run, qc_error *error)
{
    fmpq_t level;
    arb_t ball;
    fmpq_init(level);
    arb_init(ball);
    const qc_status status = qc_read_level(level, run->request->posterior.level, error);
    if (status == QC_OK && run->request->posterior.amplitude == QC_AMPLITUDE_MARGINALISED)
        qc_student_quantile(ball, level, run->freedom, QC_CONSTANT_BITS);
    else if (status == QC_OK)
        qc_normal_quantile(ball, level, QC_CONSTANT_BITS);
    *quantile = qc_nearest_midpoint(ball);
    arb_clear(ball);
    fmpq_clear(level);
    return status;
}

/* With b = (k(x, nodes), p(x)), the mean is b' A^-1 (y, 0) and the variance k(x, x) - b' A^-1 b. */
static qc_status predict(qc_double_run *run, double quantile, qc_error *error)
{
    const qc_saddle *saddle = &run->saddle;
    const qc_nodes *grid = run->request->grid;
    const slong m = saddle->n + saddle->q, dimension = grid->measure->dimension;
    run->grid_points = qc_doubles_new(grid->size * dimension);
    run->on_grid = qc_doubles_new(grid->size * QC_POSTERIOR_QUANTITIES);
    const qc_status status = qc_nearest_nodes(run->grid_points, grid, error);
    double *right = qc_doubles_new(2 * m), *solved = right + m;
    for (slong i = 0; i < grid->size && status == QC_OK; i++) {
        const double *x = run->grid_points + i * dimension;
        double prior = 0;
        qc_kernel_double_matrix(&prior, run->problem.kernel, x, 1, NULL, 1);
        qc_kernel_double_matrix(right, run->problem.kernel, x, 1, saddle->points, saddle->n);
        if (saddle->q > 0)
            qc_space_doubles(right + saddle->n, run->problem.space, x, 1);
        memcpy(solved, right, (size_t)m * sizeof *right);
        qc_saddle_apply(saddle, solved);
        spread(run->on_grid + i * QC_POSTERIOR_QUANTITIES, run,
               qc_double_dot(right, run->coefficients, m), prior - qc_double_dot(right, solved, m),
               quantile);
    }
    flint_free(right);
    return status == QC_OK ? qc_require_finite(run->on_grid, grid->size * QC_POSTERIOR_QUANTITIES,
                                               "the posterior on the grid", error)
                           : status;
}

qc_status qc_double_infer(qc_double_run *run, qc_error *error)
{
    const bool fixed = run->request->posterior.amplitude == QC_AMPLITUDE_FIXED;
    const bool kept = run->problem.kept != NULL;
    double quantile = 0;
    qc_status status = find_quantile(&quantile, run, error);
    if (status == QC_OK && kept && !fixed)
        status = qc_saddle_factor(&run->saddle, error);
    if (status != QC_OK)
        return status;
    const double misfit = kept && fixed ? 0 : find_misfit(run);
    run->integral[QC_POSTERIOR_AMPLITUDE] = fixed ? 1 : misfit / (double)run->freedom;
    spread(run->integral, run, qc_double_dot(run->saddle.solution, run->values, run->saddle.n),
           run->saddle.variance, quantile);
    status = qc_require_finite(run->integral, QC_POSTERIOR_QUANTITIES, "the integral", error);
    return status == QC_OK && run->request->grid != NULL ? predict(run, quantile, error) : status;
}
