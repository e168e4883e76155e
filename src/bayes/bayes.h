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

/* As qc_report_bayes; `shown` is the problem's rule, or that with another form of weights. */
qc_status qc_add_bayes(qc_report *report, const qc_bayes *bayes, const qc_rule *shown,
                       const qc_precision *precision, qc_error *error);

#endif
