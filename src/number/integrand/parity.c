/* Whether the form of an integrand shows it even or odd. */
#include "number/integrand/tree.h"

/* 1 for even, -1 for odd, and 0 for neither. */
static int parity(const qc_part *part, const bool *negated);

static int parity_of_function(const qc_part *part, int inner)
{
    if (inner >= 0)
        return inner;
    switch (part->operation) {
    case QC_STEP_POWER:
        return fmpz_is_even(fmpq_denref(part->number))   ? 0
               : fmpz_is_even(fmpq_numref(part->number)) ? 1
                                                         : -1;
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

static int parity(const qc_part *part, const bool *negated)
{
    if (part->count == 0)
        return part->operation == QC_STEP_X && negated[part->axis] ? -1 : 1;
    int sign = parity(part->operands[0], negated);
    if (part->count == 1)
        return parity_of_function(part, sign);
    for (slong i = 1; i < part->count && sign != 0; i++) {
        const int next = parity(part->operands[i], negated);
        sign = part->operation == QC_STEP_MULTIPLY ? sign * next
               : part->operation == QC_STEP_ADD    ? (sign == next) * sign
                                                   : sign == 1 && next == 1;
    }
    return sign;
}

bool qc_integrand_is_odd(const qc_integrand *integrand, const bool *negated)
{
    return parity(integrand->root, negated) < 0;
}
