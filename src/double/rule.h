/* Node sets in double. */
#ifndef QC_DOUBLE_RULE_H
#define QC_DOUBLE_RULE_H

#include "quadcert/double.h"
#include "base/limits.h"
#include "rule/nodes.h"

/* Fails unless the nodes are on the line and within the limit. Call it before allocating. */
qc_status qc_double_check(const qc_nodes *nodes, qc_error *error);

/* The nodes of qc_double_rule, where the weights are not wanted. */
qc_status qc_double_points(double *points, const qc_nodes *nodes, qc_error *error);

#endif
