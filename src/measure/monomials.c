#include "measure/monomials.h"

#include <string.h>

#include <flint/fmpz.h>

slong qc_monomial_count(slong dimension, slong degree)
{
    fmpz_t count;
    fmpz_init(count);
    fmpz_bin_uiui(count, (ulong)degree + (ulong)dimension, (ulong)dimension);
    const slong result = fmpz_fits_si(count) ? fmpz_get_si(count) : WORD_MAX;
    fmpz_clear(count);
    return result;
}

slong qc_monomial_degree_within(slong dimension, slong count)
{
    slong degree = dimension == 1 ? count - 1 : 0;
    while (qc_monomial_count(dimension, degree + 1) <= count)
        degree++;
    return degree;
}

static slong *new_indices(slong count)
{
    return flint_calloc((size_t)count, sizeof(slong));
}

/* Each monomial arises once, from its first variable. */
static void enumerate(qc_monomials *monomials)
{
    const slong dimension = monomials->dimension;
    monomials->axis[0] = dimension - 1;
    for (slong first = 0, next = 1; next < monomials->count;) {
        const slong end = next;
        for (slong axis = 0; axis < dimension; axis++)
            for (slong parent = first; parent < end; parent++) {
                if (monomials->axis[parent] < axis)
                    continue;
                slong *exponents = monomials->exponents + next * dimension;
                memcpy(exponents, monomials->exponents + parent * dimension,
                       (size_t)dimension * sizeof *exponents);
                exponents[axis]++;
                monomials->parent[next] = parent;
                monomials->axis[next++] = axis;
            }
        first = end;
    }
}

void qc_monomials_init(qc_monomials *monomials, slong dimension, slong degree)
{
    const slong count = qc_monomial_count(dimension, degree);
    *monomials = (qc_monomials){.dimension = dimension,
                                .degree = degree,
                                .count = count,
                                .exponents = new_indices(count * dimension),
                                .parent = new_indices(count),
                                .axis = new_indices(count),
                                .below = new_indices((degree + 1) * dimension)};
    enumerate(monomials);
    for (slong t = 1; t <= degree; t++)
        for (slong v = 0; v < dimension; v++)
            monomials->below[t * dimension + v] = qc_monomial_count(v + 1, t - 1);
}

void qc_monomials_clear(qc_monomials *monomials)
{
    flint_free(monomials->exponents);
    flint_free(monomials->parent);
    flint_free(monomials->axis);
    flint_free(monomials->below);
}

/* The index of the product of two monomials, or of the first alone if `other` is NULL. */
static slong index_of(const qc_monomials *monomials, const slong *one, const slong *other)
{
    const slong dimension = monomials->dimension;
    slong index = 0, tail_degree = 0;
    for (slong v = 0; v < dimension; v++) {
        const slong axis = dimension - 1 - v;
        tail_degree += one[axis] + (other != NULL ? other[axis] : 0);
        index += monomials->below[tail_degree * dimension + v];
    }
    return index;
}

slong qc_monomials_index(const qc_monomials *monomials, const slong *exponents)
{
    return index_of(monomials, exponents, NULL);
}

slong qc_monomials_product(const qc_monomials *monomials, slong left, slong right)
{
    const slong *exponents = monomials->exponents, dimension = monomials->dimension;
    return index_of(monomials, exponents + left * dimension, exponents + right * dimension);
}
