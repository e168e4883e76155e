/* A node set on the line, taken on each axis of a product measure. The last axis varies fastest. */
#include <math.h>

#include "rule/closed_form.h"

static void fill_axis(qc_nodes *nodes, slong axis, qqbar_srcptr values, slong count, slong stride)
{
    for (slong i = 0; i < nodes->size; i++)
        qqbar_set(qc_nodes_coordinate(nodes, i, axis), values + i / stride % count);
}

static qc_status fill(qc_nodes *nodes, qc_nodes *const *lines, qc_error *error)
{
    qc_status status = QC_OK;
    slong stride = nodes->size;
    for (slong axis = 0; axis < nodes->measure->dimension && status == QC_OK; axis++) {
        const slong count = lines[axis]->size;
        stride /= count;
        qqbar_ptr values = _qqbar_vec_init(count);
        status = qc_nodes_get_qqbar(values, lines[axis], error);
        if (status == QC_OK)
            fill_axis(nodes, axis, values, count, stride);
        _qqbar_vec_clear(values, count);
    }
    return status;
}

/* A name fixes the number of nodes, so the first axis tells whether they all fit. */
static qc_status reserve(qc_nodes *nodes, slong on_axis, qc_error *error)
{
    const qc_status status =
        qc_nodes_reserve(nodes, pow((double)on_axis, (double)nodes->measure->dimension), error);
    if (status != QC_OK)
        qc_error_place(error, "nodes %.60s on each axis", nodes->name);
    return status;
}

static qc_status read_tensor(qc_nodes *nodes, const qc_name *name, qc_error *error)
{
    (void)name;
    const slong dimension = nodes->measure->dimension;
    qc_nodes **lines = flint_calloc((size_t)dimension, sizeof(qc_nodes *));
    qc_status status = QC_OK;
    for (slong axis = 0; axis < dimension && status == QC_OK; axis++) {
        status = qc_nodes_new(lines + axis, nodes->name, nodes->measure->axes[axis], error);
        if (status == QC_OK)
            status = qc_nodes_require_values(lines[axis], "a product rule", error);
        if (status == QC_OK && axis == 0)
            status = reserve(nodes, lines[0]->size, error);
    }
    if (status == QC_OK)
        status = fill(nodes, lines, error);
    for (slong axis = 0; axis < dimension; axis++)
        qc_nodes_free(lines[axis]);
    flint_free(lines);
    return status;
}

const qc_node_family qc_tensor_nodes = {
    .entry = {"tensor", "NODES with --dim D", "the same node set on each axis"},
    .any_dimension = true,
    .read = read_tensor};
