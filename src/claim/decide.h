/* Deciding one instance of an entry. */
#ifndef QC_CLAIM_DECIDE_H
#define QC_CLAIM_DECIDE_H

#include "claim/proofs.h"

/* Writes into a new record of `parent`. Either way, `decision` then needs clearing. */
qc_status qc_decide(qc_decision *decision, qc_report *parent, const qc_proof *proof,
                    const qc_instance *given, qc_error *error);
void qc_decision_clear(qc_decision *decision);

/* Adds the id of an entry, what it states and where. */
void qc_add_proof(qc_report *record, const qc_proof *proof, bool shown);

#endif
