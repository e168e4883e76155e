/* Symmetry of a formula, from comparing it with its mirror image term by term. */
#include "base/limits.h"
#include "number/formula.h"

static int compare(const qc_formula *first, const qc_formula *second);

static int compare_polynomials(const fmpq_poly_t first, const fmpq_poly_t second)
{
    fmpq_poly_t sum;
    fmpq_poly_init(sum);
    fmpq_poly_add(sum, first, second);
    const bool opposite = fmpq_poly_is_zero(sum);
    fmpq_poly_clear(sum);
    return fmpq_poly_equal(first, second) ? 1 : -(int)opposite;
}

/* Lists the terms of a sum, or the factors of a product. There are at most as many as steps. */
static slong gather(const qc_formula **operands, const qc_formula *formula, qc_operation operation)
{
    if (formula->operation != operation) {
        *operands = formula;
        return 1;
    }
    const slong count = gather(operands, formula->left, operation);
    return count + gather(operands + count, formula->right, operation);
}

/* Pairs the operands off, in any order. The terms of a sum must all pair with one sign. */
static int compare_operands(const qc_formula *first, const qc_formula *second)
{
    const qc_formula **own = flint_malloc(2 * QC_MAX_FORMULA_STEPS * sizeof(qc_formula *));
    const qc_formula **others = own + QC_MAX_FORMULA_STEPS;
    const bool is_sum = first->operation == QC_STEP_ADD;
    const slong count = gather(own, first, first->operation);
    int sign = count == gather(others, second, first->operation);
    for (slong i = 0; i < count && sign != 0; i++) {
        int found = 0;
        for (slong j = i; j < count && found == 0; j++) {
            found = compare(own[i], others[j]);
            if (is_sum && i > 0 && found != sign)
                found = 0;
            if (found != 0)
                others[j] = others[i];
        }
        sign = is_sum ? found : sign * found;
    }
    flint_free(own);
    return sign;
}

int qc_step_parity(qc_operation operation, const fmpq_t exponent)
{
    switch (operation) {
    case QC_STEP_POWER:
        if (fmpz_is_even(fmpq_denref(exponent)))
            return 0;
        return fmpz_is_even(fmpq_numref(exponent)) ? 1 : -1;
    case QC_STEP_ABS:
    case QC_STEP_COS:
    case QC_STEP_COSH:
        return 1;
    case QC_STEP_EXP:
    case QC_STEP_LOG:
        return 0;
    default:
        return -1;
    }
}

/* 1 if the two are proved equal, -1 if opposite, and 0 otherwise. */
static int compare(const qc_formula *first, const qc_formula *second)
{
    if (first->is_polynomial && second->is_polynomial)
        return compare_polynomials(first->polynomial, second->polynomial);
    if (first->operation != second->operation || !fmpq_equal(first->exponent, second->exponent))
        return 0;
    if (first->left == NULL)
        return 1;
    if (first->right != NULL)
        return compare_operands(first, second);
    const int inner = compare(first->left, second->left);
    return inner < 0 ? qc_step_parity(first->operation, first->exponent) : inner;
}

bool qc_formula_is_even(const qc_formula *formula, const fmpq_t centre)
{
    const fmpq backwards = {-1, 1};
    fmpq_t twice;
    fmpq_init(twice);
    fmpq_mul_2exp(twice, centre, 1);
    qc_formula *mirror = qc_formula_substitute(formula, twice, &backwards);
    const bool even = compare(formula, mirror) == 1;
    qc_formula_free(mirror);
    fmpq_clear(twice);
    return even;
}
