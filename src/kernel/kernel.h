/* The kernel type. */
#ifndef QC_KERNEL_KERNEL_H
#define QC_KERNEL_KERNEL_H

#include "ortho/basis.h"
#include "quadcert/kernel.h"

/* k(x, y) is the sum of phi_l(x) phi_l(y) over the basis, whose scales include the amplitude. */
struct qc_kernel {
    const qc_measure *measure;
    char *name;
    qc_basis basis;
};

typedef struct {
    qc_entry entry;
    /* Leaves nothing to clear on failure. */
    qc_status (*read)(qc_kernel *kernel, const qc_name *name, const char *usage, qc_error *error);
} qc_kernel_family;

extern const qc_kernel_family qc_polynomial_kernel;

const qc_entry *qc_kernel_catalogue(slong index);

/* The power of the mass in a quantity that integrates the kernel this many times. */
qc_mass_power qc_kernel_unit(const qc_basis *basis, slong integrations);

/* k_mu as a polynomial, and mu(k_mu), each without its power of the mass. */
void qc_kernel_mean_polynomial(fmpq_poly_t mean, const qc_basis *basis);
void qc_kernel_initial_variance(fmpq_t variance, const qc_basis *basis);

/* Fails unless both were made from one measure. */
qc_status qc_kernel_check_nodes(const qc_kernel *kernel, const qc_nodes *nodes, qc_error *error);

#endif
