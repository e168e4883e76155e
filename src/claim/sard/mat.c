#include "claim/sard/mat.h"

void qc_mat_pool_clear(qc_mat_pool *pool)
{
    while (pool->newest != NULL) {
        qc_mat *last = pool->newest;
        pool->newest = last->older;
        fmpq_mat_clear(last->fractions);
        arb_mat_clear(last->balls);
        flint_free(last);
    }
}

qc_mat *qc_mat_new(qc_mat_pool *pool, slong rows, slong columns)
{
    qc_mat *made = flint_malloc(sizeof *made);
    *made = (qc_mat){
        .rows = rows, .columns = columns, .exact = true, .pool = pool, .older = pool->newest};
    made->index = pool->newest != NULL ? pool->newest->index + 1 : 0;
    fmpq_mat_init(made->fractions, rows, columns);
    arb_mat_init(made->balls, rows, columns);
    return pool->newest = made;
}

const qc_mat *qc_mat_from_fractions(qc_mat *a)
{
    if (a->exact)
        arb_mat_set_fmpq_mat(a->balls, a->fractions, a->pool->prec);
    return a;
}

static qc_mat *result_of(qc_mat_origin origin, const qc_mat *a, const qc_mat *b, slong rows,
                         slong columns)
{
    qc_mat *made = qc_mat_new(a->pool, rows, columns);
    made->exact = a->exact && b->exact;
    made->origin = origin;
    made->left = a;
    made->right = b;
    return made;
}

const qc_mat *qc_mat_number(qc_mat_pool *pool, const fmpq_t value)
{
    qc_mat *made = qc_mat_new(pool, 1, 1);
    fmpq_set(qc_mat_fraction(made, 0, 0), value);
    return qc_mat_from_fractions(made);
}

const qc_mat *qc_mat_integer(qc_mat_pool *pool, slong value)
{
    return qc_mat_number(pool, &(fmpq){value, 1});
}

const qc_mat *qc_mat_identity(qc_mat_pool *pool, slong size)
{
    qc_mat *made = qc_mat_new(pool, size, size);
    fmpq_mat_one(made->fractions);
    return qc_mat_from_fractions(made);
}

const qc_mat *qc_mat_ones(qc_mat_pool *pool, slong rows)
{
    qc_mat *made = qc_mat_new(pool, rows, 1);
    for (slong i = 0; i < rows; i++)
        fmpq_one(qc_mat_fraction(made, i, 0));
    return qc_mat_from_fractions(made);
}

static void copy(qc_mat *to, slong row, slong column, const qc_mat *from, slong i, slong j)
{
    fmpq_set(qc_mat_fraction(to, row, column), qc_mat_fraction(from, i, j));
    arb_set(qc_mat_ball(to, row, column), qc_mat_ball(from, i, j));
}

const qc_mat *qc_mat_part(const qc_mat *a, slong row, slong column, slong rows, slong columns)
{
    qc_mat *made = result_of(QC_MAT_PART, a, a, rows, columns);
    made->row = row;
    made->column = column;
    for (slong i = 0; i < rows; i++)
        for (slong j = 0; j < columns; j++)
            copy(made, i, j, a, row + i, column + j);
    return made;
}

const qc_mat *qc_mat_above(const qc_mat *top, const qc_mat *bottom)
{
    qc_mat *made = result_of(QC_MAT_ABOVE, top, bottom, top->rows + bottom->rows, top->columns);
    for (slong i = 0; i < made->rows; i++)
        for (slong j = 0; j < made->columns; j++)
            copy(made, i, j, i < top->rows ? top : bottom, i < top->rows ? i : i - top->rows, j);
    return made;
}

const qc_mat *qc_mat_beside(const qc_mat *left, const qc_mat *right)
{
    return qc_mat_transpose(qc_mat_above(qc_mat_transpose(left), qc_mat_transpose(right)));
}

const qc_mat *qc_mat_transpose(const qc_mat *a)
{
    qc_mat *made = result_of(QC_MAT_TRANSPOSE, a, a, a->columns, a->rows);
    fmpq_mat_transpose(made->fractions, a->fractions);
    arb_mat_transpose(made->balls, a->balls);
    return made;
}

const qc_mat *qc_mat_add(const qc_mat *a, const qc_mat *b)
{
    qc_mat *made = result_of(QC_MAT_SUM, a, b, a->rows, a->columns);
    if (made->exact)
        fmpq_mat_add(made->fractions, a->fractions, b->fractions);
    else
        arb_mat_add(made->balls, a->balls, b->balls, a->pool->prec);
    return qc_mat_from_fractions(made);
}

const qc_mat *qc_mat_sub(const qc_mat *a, const qc_mat *b)
{
    return qc_mat_add(a, qc_mat_scale(qc_mat_integer(a->pool, -1), b));
}

const qc_mat *qc_mat_mul(const qc_mat *a, const qc_mat *b)
{
    qc_mat *made = result_of(QC_MAT_PRODUCT, a, b, a->rows, b->columns);
    if (made->exact)
        fmpq_mat_mul(made->fractions, a->fractions, b->fractions);
    else
        arb_mat_mul(made->balls, a->balls, b->balls, a->pool->prec);
    return qc_mat_from_fractions(made);
}

const qc_mat *qc_mat_scale(const qc_mat *number, const qc_mat *a)
{
    qc_mat *made = result_of(QC_MAT_MULTIPLE, a, number, a->rows, a->columns);
    if (made->exact)
        fmpq_mat_scalar_mul_fmpq(made->fractions, a->fractions, qc_mat_fraction(number, 0, 0));
    else
        arb_mat_scalar_mul_arb(made->balls, a->balls, qc_mat_ball(number, 0, 0), a->pool->prec);
    return qc_mat_from_fractions(made);
}

const qc_mat *qc_mat_inner(const qc_mat *a, const qc_mat *b)
{
    return qc_mat_mul(qc_mat_transpose(a), b);
}

const qc_mat *qc_mat_outer(const qc_mat *a)
{
    return qc_mat_mul(a, qc_mat_transpose(a));
}

const qc_mat *qc_mat_solve(const qc_mat *a, const qc_mat *b)
{
    if (a->exact && !b->exact)
        return qc_mat_mul(qc_mat_inverse(a), b);
    qc_mat *made = result_of(QC_MAT_SOLUTION, a, b, b->rows, b->columns);
    if (made->exact ? fmpq_mat_solve(made->fractions, a->fractions, b->fractions)
                    : arb_mat_solve(made->balls, a->balls, b->balls, a->pool->prec))
        return qc_mat_from_fractions(made);
    a->pool->singular = a->pool->singular || made->exact;
    made->exact = false;
    arb_mat_indeterminate(made->balls);
    return made;
}

const qc_mat *qc_mat_inverse(const qc_mat *a)
{
    return qc_mat_solve(a, qc_mat_identity(a->pool, a->rows));
}

const qc_mat *qc_mat_determinant(const qc_mat *a)
{
    qc_mat *made = result_of(QC_MAT_DETERMINANT, a, a, 1, 1);
    if (made->exact)
        fmpq_mat_det(qc_mat_fraction(made, 0, 0), a->fractions);
    else
        arb_mat_det(qc_mat_ball(made, 0, 0), a->balls, a->pool->prec);
    return qc_mat_from_fractions(made);
}

const qc_mat *qc_mat_pivots(const qc_mat *a)
{
    const qc_mat *pivot = qc_mat_part(a, 0, 0, 1, 1);
    const slong rest = a->rows - 1;
    if (rest == 0 || qc_mat_sign(pivot, 0, 0) != 1)
        return pivot;
    const qc_mat *row = qc_mat_part(a, 0, 1, 1, rest);
    const qc_mat *update = qc_mat_inner(row, qc_mat_solve(pivot, row));
    return qc_mat_above(pivot, qc_mat_pivots(qc_mat_sub(qc_mat_part(a, 1, 1, rest, rest), update)));
}

int qc_mat_sign(const qc_mat *a, slong row, slong column)
{
    arb_srcptr ball = qc_mat_ball(a, row, column); /* a fraction's ball has its sign */
    if (arb_is_zero(ball))
        return 0;
    return arb_contains_zero(ball) ? QC_SIGN_OPEN : arf_sgn(arb_midref(ball));
}

int qc_mat_definite(const qc_mat *a)
{
    const qc_mat *pivots = qc_mat_pivots(a);
    return qc_mat_sign(pivots, pivots->rows - 1, 0);
}
