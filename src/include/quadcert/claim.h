/* The paper's theorems, decided by exact computation. */
#ifndef QUADCERT_CLAIM_H
#define QUADCERT_CLAIM_H

#include "measure.h"

typedef enum { QC_CLAIM_HOLDS, QC_CLAIM_REFUTED, QC_CLAIM_UNDECIDED } qc_verdict;

/* One instance of a claim. A NULL field takes its default; the strings are as on the command
   line. */
typedef struct {
    const char *claim;         /* "theorem-4", "corollary-5" or "theorem-7" */
    const qc_measure *measure; /* of mass 1 */
    const char *nodes;
    const char *basis;
    const char *n;
    const char *m;
    const char *p;    /* "A..B", or one value */
    bool variance;    /* also solve for V where the verdict does not need it */
    bool cross_check; /* also show what double arithmetic gives */
    qc_precision precision;
} qc_instance;

typedef struct {
    qc_verdict verdict;
    bool diagonal; /* Theorem 7 only: whether K is diagonal */
} qc_outcome;

/* Decides one instance and adds its cases to `report`. */
QC_API qc_status qc_prove(qc_outcome *outcome, qc_report *report, const qc_instance *instance,
                          qc_error *error);

/* Runs the instances recorded in proofs/ for `claim`, or for every claim if it is NULL, and adds
   one row for each claim. `as_recorded` tells whether every verdict is the one on record. Only the
   `variance`, `cross_check` and `precision` fields of `options` are used. */
QC_API qc_status qc_prove_recorded(bool *as_recorded, qc_report *report, const char *claim,
                                   const qc_instance *options, qc_error *error);

#endif
