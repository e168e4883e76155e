#include <mpfr.h> /* before FLINT, which then declares its MPFR functions */

#include "double/off_diagonal.h"

#include <float.h>
#include <math.h>

#include <lapacke.h>

static bool all_finite(const double *values, slong count)
{
    for (slong k = 0; k < count; k++)
        if (!isfinite(values[k]))
            return false;
    return true;
}

static void fill_moment_matrix(double *matrix, const qc_mixed_moments *moments, slong size)
{
    double *means = flint_malloc((size_t)moments->monomials.count * sizeof *means);
    mpfr_t rounded;
    mpfr_init2(rounded, DBL_MANT_DIG);
    for (slong k = 0; k < moments->monomials.count; k++) {
        fmpq_get_mpfr(rounded, moments->means + k, MPFR_RNDN);
        means[k] = mpfr_get_d(rounded, MPFR_RNDN);
    }
    for (slong i = 0; i < size; i++)
        for (slong j = 0; j < size; j++)
            matrix[i * size + j] = means[qc_monomials_product(&moments->monomials, i, j)];
    mpfr_clear(rounded);
    flint_free(means);
}

/* One column for each node. */
static void fill_values(double *values, const qc_monomials *monomials, const double *nodes,
                        slong size)
{
    for (slong i = 0; i < size; i++) {
        double *column = values + i * size;
        column[0] = 1;
        for (slong k = 1; k < size; k++)
            column[k] =
                column[monomials->parent[k]] * nodes[i * monomials->dimension + monomials->axis[k]];
    }
}

/* Not finite if any product is not. */
static double largest_product(const double *columns, slong size)
{
    double largest = 0;
    for (slong i = 0; i < size; i++)
        for (slong j = 0; j < i; j++) {
            double sum = 0;
            for (slong k = 0; k < size; k++)
                sum += columns[i * size + k] * columns[j * size + k];
            largest = isfinite(sum) ? fmax(largest, fabs(sum)) : INFINITY;
        }
    return largest;
}

/* Turns the monomials in `values` into orthonormal polynomials. */
static qc_status orthonormalise(double *values, double *matrix, lapack_int size, qc_error *error)
{
    if (!all_finite(matrix, (slong)size * size) || !all_finite(values, (slong)size * size))
        return qc_fail(error, QC_UNDECIDED, "a moment or a monomial overflows");
    const lapack_int pivot = LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', size, matrix, size);
    if (pivot != 0)
        return qc_fail(error, QC_UNDECIDED,
                       "the Cholesky factorisation of the moment matrix fails at row %ld",
                       (long)pivot);
    LAPACKE_dtrtrs_work(LAPACK_COL_MAJOR, 'L', 'N', 'N', size, size, matrix, size, values, size);
    return QC_OK;
}

qc_status qc_double_off_diagonal(double *largest, const qc_mixed_moments *moments,
                                 const double *nodes, slong size, qc_error *error)
{
    double *matrix = flint_calloc(2 * (size_t)(size * size), sizeof *matrix);
    double *values = matrix + size * size;
    fill_moment_matrix(matrix, moments, size);
    fill_values(values, &moments->monomials, nodes, size);
    qc_status status = orthonormalise(values, matrix, (lapack_int)size, error);
    if (status == QC_OK) {
        *largest = largest_product(values, size);
        if (!isfinite(*largest))
            status = qc_fail(error, QC_UNDECIDED, "an entry of K overflows");
    }
    flint_free(matrix);
    return status;
}
