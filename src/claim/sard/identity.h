/* Equalities that hold whatever the irrational entries are. */
#ifndef QC_CLAIM_SARD_IDENTITY_H
#define QC_CLAIM_SARD_IDENTITY_H

#include "claim/sard/mat.h"

/* Serves the matrices of one pool, and keeps what it has found of them. */
typedef struct qc_identities qc_identities;

qc_identities *qc_identities_new(void);
void qc_identities_free(qc_identities *identities);

/* True if the matrix is proved exactly zero. The work is bounded, and false proves nothing. */
bool qc_vanishes_identically(qc_identities *identities, const qc_mat *a);

#endif
