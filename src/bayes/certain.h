/* Proofs that a polynomial kernel leaves no variance, whatever field the nodes lie in. Each takes a
   problem that has a solution. */
#ifndef QC_BAYES_CERTAIN_H
#define QC_BAYES_CERTAIN_H

#include "bayes/problem.h"

/* By counting: the values at the nodes fix the process, so no functional has a variance. */
bool qc_process_is_certain(const qc_problem *problem);

/* By the degree of the nodes' own rule, or of the kept one, which may take long to find. */
bool qc_integral_is_certain(const qc_problem *problem);

#endif
