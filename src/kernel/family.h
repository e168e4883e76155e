/* What a family of kernels provides. */
#ifndef QC_KERNEL_FAMILY_H
#define QC_KERNEL_FAMILY_H

#include "kernel/kernel.h"

struct qc_kernel_family {
    qc_entry entry;
    /* Leaves nothing to clear on failure. */
    qc_status (*read)(qc_kernel *kernel, const qc_name *name, const char *usage, qc_error *error);
};

extern const qc_kernel_family qc_polynomial_kernel;

#endif
