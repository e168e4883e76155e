#include "double/rule.h"

#include "double/array.h"
#include "double/golub_welsch.h"
#include "double/interpolation.h"
#include "double/nearest.h"

qc_status qc_double_check(const qc_nodes *nodes, qc_error *error)
{
    if (nodes->size > QC_MAX_DOUBLE_NODES)
        return qc_fail(error, QC_TOO_LARGE, "%ld nodes pass the limit of %ld for the double path",
                       nodes->size, QC_MAX_DOUBLE_NODES);
    const qc_status status = qc_nodes_require_values(nodes, "the double path", error);
    return status == QC_OK ? qc_measure_require_line(nodes->measure, "the double path", error)
                           : status;
}

qc_status qc_double_points(double *points, const qc_nodes *nodes, qc_error *error)
{
    if (!qc_golub_welsch_serves(nodes))
        return qc_nearest_nodes(points, nodes, error);
    double *weights = qc_doubles_new(nodes->size);
    const qc_status status = qc_golub_welsch(points, weights, nodes, error);
    flint_free(weights);
    return status;
}

qc_status qc_double_rule(double *points, double *weights, const qc_nodes *nodes, qc_error *error)
{
    qc_status status = qc_double_check(nodes, error);
    if (status != QC_OK)
        return status;
    if (qc_golub_welsch_serves(nodes))
        return qc_golub_welsch(points, weights, nodes, error);
    status = qc_nearest_nodes(points, nodes, error);
    return status == QC_OK ? qc_double_interpolate(weights, points, nodes, error) : status;
}
