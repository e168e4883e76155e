/* The three classical weight functions in standard position. */
#ifndef QC_MEASURE_CLASSICAL_H
#define QC_MEASURE_CLASSICAL_H

#include <stdbool.h>

#include <gmp.h>
#include <flint/fmpq.h>

typedef enum {
    QC_JACOBI,   /* (1-x)^alpha (1+x)^beta on [-1,1] */
    QC_LAGUERRE, /* x^alpha exp(-x) on [0,inf) */
    QC_HERMITE   /* exp(-x^2) on the real line */
} qc_classical_kind;

/* Parameters are above -1; one that the kind does not use is zero. */
typedef struct {
    qc_classical_kind kind;
    fmpq_t alpha;
    fmpq_t beta;
} qc_classical;

static inline bool qc_classical_is_even(const qc_classical *weight)
{
    return weight->kind != QC_LAGUERRE && fmpq_equal(weight->alpha, weight->beta);
}

#endif
