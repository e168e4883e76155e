/* The search for a length-scale, on a likelihood that the caller computes. */
#ifndef QC_BAYES_INFERENCE_FIT_H
#define QC_BAYES_INFERENCE_FIT_H

#include "bayes/inference/posterior.h"

/* The first member of a struct. `cost` is -2 log of the likelihood, up to a constant. */
typedef struct qc_likelihood qc_likelihood;
struct qc_likelihood {
    qc_status (*cost)(arb_t cost, const qc_likelihood *self, const qc_kernel *kernel,
                      qc_error *error);
};

/* As qc_kernel_fit, for a checked problem. */
qc_status qc_fit_likelihood(qc_kernel **fitted, qc_fit *fit, const qc_problem *problem,
                            const qc_likelihood *likelihood, qc_error *error);

#endif
