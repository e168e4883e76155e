/* Volume on a region that exists in every dimension. */
#ifndef QC_MEASURE_REGION_H
#define QC_MEASURE_REGION_H

#include "measure/measure.h"

typedef struct {
    qc_measure_methods methods;
    const char *domain;
} qc_region;

/* As a dimension: the name's one argument gives it. */
#define QC_DIMENSION_IN_NAME 0

qc_status qc_region_read(qc_measure *measure, const qc_region *region, slong dimension,
                         const qc_name *name, const char *usage, qc_error *error);

#endif
