/* What headings, keys and the names of arrays say, and what a file says of itself. */
#ifndef QC_READ_NAMES_H
#define QC_READ_NAMES_H

#include "read/rule_table.h"
#include "read/store.h"

typedef enum {
    QC_ROLE_UNKNOWN,
    QC_ROLE_NODE,
    QC_ROLE_WEIGHT,
    QC_ROLE_GAUSS_WEIGHT, /* embedded, if there are other weights; else the weights */
    QC_ROLE_DERIVATIVE,
    QC_ROLE_KERNEL_MEAN
} qc_role;

qc_role qc_role_of(const char *name);

typedef struct {
    qc_table_claims claims;
    bool has_rounding; /* from quadcert's own header */
    qc_rounding rounding;
} qc_statements;

#define QC_NO_STATEMENTS ((qc_statements){.claims.degree = -1})

/* Both keep what they understand. The second takes "key: value" or "key = value", and is true for
   the line with which quadcert starts each table. */
void qc_state(qc_statements *said, qc_store *store, const char *key, const char *value);
bool qc_state_line(qc_statements *said, qc_store *store, const char *line);

#endif
