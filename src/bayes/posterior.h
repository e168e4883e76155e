/* The posterior process of a polynomial kernel, exactly. With R and D as in system.h, G = R' D R
   and the monic polynomials m(x), the Bayesian rule for the value at x is u(x) = G^-1 R' D m(x). So

       mean(x) = the rule u(x) applied to the data,    variance(x) = k(x, x) - m(x)' D R u(x).

   The entries of u and the variance are polynomials over the field of the points: rational whenever
   the node polynomial is. Irrational nodes enter only when a rule meets the data. */
#ifndef QC_BAYES_POSTERIOR_H
#define QC_BAYES_POSTERIOR_H

#include "bayes/system.h"
#include "quadcert/posterior.h"

struct qc_posterior {
    qc_system system;
    slong terms;
    fmpq *data;
    qc_matrix rules;          /* row j: the coefficients of u_j(x), constant first */
    nf_elem_struct *variance; /* 2 terms - 1 coefficients, without the basis's unit */
};

/* For the first `terms` polynomials, at least one for each node. Borrows the basis and the points,
   and copies the data. Leaves nothing to clear on failure. */
qc_status qc_posterior_init(qc_posterior *posterior, const qc_basis *basis, slong terms,
                            const qc_points *points, const fmpq *data, qc_error *error);
void qc_posterior_clear(qc_posterior *posterior);

/* Fails if that many terms pass the limit. */
qc_status qc_posterior_check_terms(slong terms, qc_error *error);

/* The rule that takes the data to a linear functional of the mean. The functional gives x^k the
   coefficient of x^k in `moments`. */
qc_rule *qc_posterior_rule(const qc_posterior *posterior, const fmpq_poly_t moments);

/* Adds the coefficients of the mean and of the variance, for JSON. */
qc_status qc_add_posterior_polynomials(qc_report *record, const qc_posterior *posterior,
                                       const qc_precision *precision, qc_error *error);

/* Adds x, and there the mean, the variance and the half-width of the 95% interval. */
qc_status qc_add_posterior_at(qc_report *record, const qc_posterior *posterior, const fmpq_t x,
                              const qc_precision *precision, qc_error *error);

#endif
