/* A solved Bayesian quadrature problem. */
#ifndef QC_BAYES_BAYES_H
#define QC_BAYES_BAYES_H

#include "kernel/kernel.h"
#include "quadcert/bayes.h"
#include "rule/rule.h"

struct qc_bayes {
    const qc_kernel *kernel;
    qc_points points;
    qc_rule *rule;
    nf_elem_t variance; /* without its power of the mass */
};

/* Fails if the two do not belong together, or if K is singular. */
qc_status qc_bayes_check(const qc_kernel *kernel, const qc_nodes *nodes, qc_error *error);

#endif
