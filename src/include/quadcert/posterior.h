/* The Gaussian process given its values at the nodes: its mean and variance as functions of x. */
#ifndef QUADCERT_POSTERIOR_H
#define QUADCERT_POSTERIOR_H

#include "bayes.h"

typedef struct qc_posterior qc_posterior;

/* `values` has one entry for each node, in their order, and is only read. `bayes` must outlive the
   result. */
QC_API qc_status qc_posterior_new(qc_posterior **posterior, const qc_bayes *bayes, mpq_t *values,
                                  qc_error *error);
QC_API void qc_posterior_free(qc_posterior *posterior);

/* The mpq forms fail with QC_NOT_RATIONAL unless the value is found to be a fraction; at rational
   nodes and a rational mass it always is. The mpfr forms round the true value in `direction`. */
QC_API qc_status qc_posterior_mean_mpq(mpq_t mean, const qc_posterior *posterior, const mpq_t x,
                                       qc_error *error);
QC_API qc_status qc_posterior_mean_mpfr(mpfr_t mean, const qc_posterior *posterior, const mpq_t x,
                                        mpfr_rnd_t direction, qc_error *error);
QC_API qc_status qc_posterior_variance_mpq(mpq_t variance, const qc_posterior *posterior,
                                           const mpq_t x, qc_error *error);
QC_API qc_status qc_posterior_variance_mpfr(mpfr_t variance, const qc_posterior *posterior,
                                            const mpq_t x, mpfr_rnd_t direction, qc_error *error);

/* Both as polynomials, constant first: for poly:P, P coefficients of the mean and 2P - 1 of the
   variance. Either array may be NULL. The variance is rational if the node polynomial and the mass
   are, even where the nodes are not. */
QC_API qc_status qc_posterior_get_polynomials(mpq_t *mean, mpq_t *variance,
                                              const qc_posterior *posterior, qc_error *error);

/* Adds the two polynomials, and a table of the mean, the variance and the half-width of the 95%
   interval at `count` points, which are only read. */
QC_API qc_status qc_report_posterior(qc_report *report, const qc_posterior *posterior,
                                     mpq_t *points, long count, const qc_precision *precision,
                                     qc_error *error);

#endif
