/* A kernel without the one added to it, at mass 1 and without its constant factor: the work that
   differs between a product and a polynomial kernel. Arguments are as in kernel.h. */
#ifndef QC_KERNEL_PART_H
#define QC_KERNEL_PART_H

#include "kernel/kernel.h"

typedef struct {
    bool (*matrix)(arb_mat_t matrix, const qc_kernel *kernel, arb_srcptr left, arb_srcptr right,
                   slong prec, int threads);
    bool (*diagonal)(arb_ptr values, const qc_kernel *kernel, arb_srcptr points, slong count,
                     slong prec);
    bool (*means)(arb_ptr values, const qc_kernel *kernel, arb_srcptr points, slong count,
                  slong order, slong prec);
    bool (*initial)(arb_t value, const qc_kernel *kernel, slong prec);
    bool (*branch)(arb_mat_t matrix, const qc_kernel *kernel, arb_srcptr points, slong p, slong q,
                   slong prec);
} qc_ball_part;

typedef struct {
    bool (*matrix)(fmpq_mat_t matrix, const qc_kernel *kernel, const fmpq *left, const fmpq *right);
    bool (*means)(fmpq *values, const qc_kernel *kernel, const fmpq *points, slong count);
    bool (*initial)(fmpq_t value, const qc_kernel *kernel);
} qc_exact_part;

/* These add `constant` times their result to what is there. */
typedef struct {
    void (*matrix)(double *matrix, const qc_kernel *kernel, double constant, const double *left,
                   slong rows, const double *right, slong columns);
    void (*means)(double *values, const qc_kernel *kernel, double constant, const double *points,
                  slong count);
    double (*initial)(const qc_kernel *kernel);
} qc_double_part;

extern const qc_ball_part qc_product_in_balls, qc_kernel_terms_in_balls;
extern const qc_exact_part qc_product_in_fractions, qc_kernel_terms_in_fractions;
extern const qc_double_part qc_product_in_double, qc_kernel_terms_in_double;

/* For a product: a new vector of what the factors keep, QC_FACTOR_WIDTH balls for each coordinate;
   and the value at two points from that. `scratch` has QC_FACTOR_WIDTH + 1 balls. */
arb_ptr qc_product_prepare(const qc_kernel *kernel, arb_srcptr points, slong count, slong prec);
void qc_product_pair(arb_t value, const qc_kernel *kernel, arb_srcptr left, arb_srcptr right,
                     arb_ptr scratch, slong prec);

/* What multiplies a part's result, in a quantity that integrates the kernel this many times. */
void qc_kernel_constant(arb_t constant, const qc_kernel *kernel, slong integrations, slong prec);
bool qc_kernel_exact_constant(fmpq_t constant, const qc_kernel *kernel, slong integrations);

#endif
