/* Bayesian quadrature: the weights that solve K w = k_mu, and the integral's variance. */
#ifndef QUADCERT_BAYES_H
#define QUADCERT_BAYES_H

#include "kernel.h"

typedef struct qc_bayes qc_bayes;

/* `kernel` and `nodes` come from one measure, and must outlive the result. Fails with
   QC_NO_SUCH_RULE if K is singular. */
QC_API qc_status qc_bayes_new(qc_bayes **bayes, const qc_kernel *kernel, const qc_nodes *nodes,
                              qc_error *error);
QC_API void qc_bayes_free(qc_bayes *bayes);

/* The nodes with their Bayesian weights; owned by `bayes`. */
QC_API const qc_rule *qc_bayes_rule(const qc_bayes *bayes);

QC_API qc_status qc_bayes_variance_mpq(mpq_t variance, const qc_bayes *bayes, qc_error *error);
QC_API qc_status qc_bayes_variance_mpfr(mpfr_t variance, const qc_bayes *bayes,
                                        mpfr_rnd_t direction, qc_error *error);

/* Adds the weights, the kernel mean and both variances. `bayes` must outlive the report. */
QC_API qc_status qc_report_bayes(qc_report *report, const qc_bayes *bayes,
                                 const qc_precision *precision, qc_error *error);

#endif
