#include "measure/region.h"

#include "base/limits.h"
#include "base/text.h"

qc_status qc_region_read(qc_measure *measure, const qc_region *region, slong dimension,
                         const qc_name *name, const char *usage, qc_error *error)
{
    const slong arguments = dimension == QC_DIMENSION_IN_NAME;
    qc_status status = qc_name_check(name, arguments, arguments, NULL, usage, error);
    if (status == QC_OK && arguments > 0)
        status = qc_parse_count(&dimension, qc_name_plain(name, 0), 2, QC_MAX_DIMENSION,
                                "the dimension", error);
    if (status != QC_OK)
        return status;
    measure->methods = &region->methods;
    measure->domain = region->kind;
    measure->dimension = dimension;
    measure->density = qc_string("1 on %s in %ld dimensions", region->domain, dimension);
    return QC_OK;
}
