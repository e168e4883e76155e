/* The half-widths of central intervals of the standard normal and Student distributions. */
#ifndef QC_BAYES_INFERENCE_QUANTILE_H
#define QC_BAYES_INFERENCE_QUANTILE_H

#include <gmp.h>
#include <flint/arb.h>
#include <flint/fmpq.h>

extern const fmpq qc_usual_level; /* 95% */

/* Each encloses the q with P(|X| <= q) = level, for 0 < level < 1, aiming at `bits` bits. */
void qc_normal_quantile(arb_t quantile, const fmpq_t level, slong bits);
void qc_student_quantile(arb_t quantile, const fmpq_t level, slong freedom, slong bits);

#endif
