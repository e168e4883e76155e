/* The source behind a classical Gauss rule, and its rational entries. */
#ifndef QC_RULE_GAUSS_FRACTIONS_H
#define QC_RULE_GAUSS_FRACTIONS_H

#include "rule/rule.h"

/* A weight that is symmetric about a centre other than 0 has the third column: the node's image. */
enum { QC_GAUSS_NODE, QC_GAUSS_WEIGHT, QC_GAUSS_MIRROR };

typedef struct {
    qc_source source;
    const qc_nodes *nodes;
    slong skipped; /* the lower half of a symmetric rule is not stored */
} qc_gauss_source;

void qc_gauss_fractions(const qc_source *source, qc_sink *sink, slong first, slong count);

#endif
