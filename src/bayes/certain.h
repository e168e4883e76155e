/* Zeros that follow from the form of a problem, whatever field its numbers lie in. Each function
   takes a problem that has a solution. */
#ifndef QC_BAYES_CERTAIN_H
#define QC_BAYES_CERTAIN_H

#include "bayes/problem.h"

/* By counting: the values at the nodes fix the process, so no functional has a variance. */
bool qc_process_is_certain(const qc_problem *problem);

/* By the degree of the nodes' own rule, or of the kept one, which may take long to find. */
bool qc_integral_is_certain(const qc_problem *problem);

/* For a Markov kernel on the line: sets the flags of the nodes whose weight is 0 because another
   node stands between them and the support. Leaves the other flags alone. */
void qc_mark_screened(bool *screened, const qc_problem *problem, const qc_node_values *values);

#endif
