/* What a claim is, and what the claims share. */
#ifndef QC_CLAIM_CLAIM_H
#define QC_CLAIM_CLAIM_H

#include "base/name.h"
#include "base/report.h"
#include "quadcert/claim.h"

/* What deciding one instance gives. `record` is the claim's entry in the report, and already has
   its id, its statement and the measure. */
typedef struct {
    qc_outcome outcome;
    qc_report *record; /* receives facts, and the list "cases" */
    char *scope;       /* from qc_string: exactly what was covered */
    char *finding;     /* from qc_string: one sentence that leads the text report */
    double noise;      /* with a cross-check: the most that double leaves where the truth is zero */
} qc_decision;

typedef struct {
    qc_entry entry; /* the summary is the statement */
    /* Refuses fields of `instance` that mean nothing for the claim. The measure has mass 1, and
       the precision is valid. */
    qc_status (*decide)(qc_decision *decision, const qc_instance *instance, qc_error *error);
} qc_claim;

extern const qc_claim qc_theorem_4, qc_corollary_5, qc_theorem_7;

const qc_entry *qc_claim_catalogue(slong index);

const char *qc_verdict_name(qc_verdict verdict);

/* Decides one instance into a new record of `parent`. Either way, `decision` then needs clearing.
 */
qc_status qc_decide(qc_decision *decision, qc_report *parent, const qc_instance *instance,
                    qc_error *error);
void qc_decision_clear(qc_decision *decision);

#endif
