/* The condition number of the problem that the double path solves. */
#ifndef QC_AUDIT_CONDITION_H
#define QC_AUDIT_CONDITION_H

#include "bayes/bayes.h"

typedef struct {
    mpfr_t value; /* initialised by the caller; NaN if not even an estimate can be had */
    const char *of;
    bool estimated; /* by LAPACK, in double, because the true value would take too long */
} qc_condition;

qc_status qc_condition_of_rule(qc_condition *condition, const qc_rule *rule, qc_error *error);
void qc_condition_of_bayes(qc_condition *condition, const qc_bayes *bayes);

void qc_add_condition(qc_report *record, const qc_condition *condition);

#endif
