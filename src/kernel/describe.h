/* A kernel in a report. */
#ifndef QC_KERNEL_DESCRIBE_H
#define QC_KERNEL_DESCRIBE_H

#include "kernel/kernel.h"
#include "rule/points.h"

/* Adds the measure, the kernel's name and what it means. */
qc_status qc_add_kernel(qc_report *report, const qc_kernel *kernel, const qc_precision *precision,
                        qc_error *error);

/* Adds mu(k_mu) and, if asked, k_mu as a polynomial. */
qc_status qc_add_kernel_integrals(qc_report *report, const qc_kernel *kernel, bool with_polynomial,
                                  const qc_precision *precision, qc_error *error);

/* Adds the column of k_mu at the nodes. */
qc_status qc_add_kernel_mean(qc_report *report, const qc_kernel *kernel, const qc_points *points,
                             const qc_precision *precision, qc_error *error);

#endif
