#include "bayes/certain.h"

#include "kernel/terms/terms.h"

/* The system is regular only if the kernel's terms and pi together have rank n at the nodes. If
   they are just n functions, their combination is then fixed by its values. */
bool qc_process_is_certain(const qc_problem *problem)
{
    return problem->jitter == NULL && problem->kept == NULL &&
           qc_kernel_most_rank(problem->kernel) ==
               problem->nodes->size - qc_problem_constraints(problem);
}

/* A rule that is exact on every term of the kernel has no worst-case error. If it is exact on pi
   too, the best rule does no worse. */
bool qc_integral_is_certain(const qc_problem *problem)
{
    const qc_kernel *kernel = problem->kernel;
    const qc_space *space = problem->space;
    if (kernel->terms == NULL || problem->jitter != NULL || (space != NULL && space->degree < 0))
        return false;
    slong degree = space != NULL ? space->degree : 0;
    for (; kernel != NULL; kernel = kernel->added)
        degree = FLINT_MAX(degree, kernel->terms->monomials.degree);
    if (problem->kept != NULL)
        return problem->kept->degree >= degree;
    qc_rule *own = NULL;
    const bool exact = qc_rule_new(&own, problem->nodes, NULL) == QC_OK && own->degree >= degree;
    qc_rule_free(own);
    return exact;
}
