/* Volume on a region that exists in every dimension. */
#ifndef QC_MEASURE_REGION_H
#define QC_MEASURE_REGION_H

#include "measure/measure.h"

typedef struct {
    qc_measure_methods methods;
    const char *domain;
    qc_domain kind;
} qc_region;

/* As a dimension: the name's one argument gives it. */
#define QC_DIMENSION_IN_NAME 0

qc_status qc_region_read(qc_measure *measure, const qc_region *region, slong dimension,
                         const qc_name *name, const char *usage, qc_error *error);

/* (a_1 - 1)!! ... (a_d - 1)!! / (first (first + 2) ... (first + |a| - 2)) if every exponent is
   even, and otherwise 0: the mean of x^a on the sphere for first = d, and on the ball for d + 2. */
void qc_round_moment(fmpq_t moment, const slong *exponents, slong dimension, slong first);

void qc_ball_volume(arb_t mass, const qc_measure *measure, slong prec);

#endif
