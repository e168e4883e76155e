/* Making a kernel from its name. */
#include "kernel/family.h"

#include "base/text.h"
#include "rule/nodes.h"

const qc_entry *qc_kernel_catalogue(slong index)
{
    static const qc_kernel_family *const families[] = {&qc_polynomial_kernel, NULL};
    return (const qc_entry *)families[index];
}

qc_status qc_kernel_new(qc_kernel **kernel, const char *name, const qc_measure *measure,
                        qc_error *error)
{
    qc_kernel made = {.measure = measure};
    qc_name parts;
    qc_name_init(&parts, name);
    const qc_entry *entry = NULL;
    qc_status status = qc_catalogue_find(&entry, qc_kernel_catalogue, parts.head, "kernel", error);
    if (status == QC_OK) {
        status = ((const qc_kernel_family *)entry)->read(&made, &parts, entry->usage, error);
        if (status != QC_OK)
            qc_error_place(error, "kernel %.60s", name);
    }
    qc_name_clear(&parts);

    *kernel = NULL;
    if (status != QC_OK)
        return status;
    made.name = qc_string("%s", name);
    *kernel = flint_malloc(sizeof made);
    **kernel = made;
    return QC_OK;
}

void qc_kernel_free(qc_kernel *kernel)
{
    if (kernel == NULL)
        return;
    qc_basis_clear(&kernel->basis);
    flint_free(kernel->name);
    flint_free(kernel);
}

qc_status qc_kernel_check_nodes(const qc_kernel *kernel, const qc_nodes *nodes, qc_error *error)
{
    if (kernel->measure == nodes->measure)
        return QC_OK;
    return qc_fail(error, QC_BAD_INPUT,
                   "the kernel and the nodes must come from one measure object");
}
