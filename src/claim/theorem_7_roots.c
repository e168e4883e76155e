/* Theorem 7 on the roots of a rational polynomial pi, in Q[x]/(pi). */
#include "claim/theorem_7.h"
#include "kernel/darboux.h"
#include "rule/describe.h"

/* Whether numerator / derivative, the rule's weight, is 1/k(x, x) at every node. */
static bool are_reciprocals(const qc_rule *rule, const qc_darboux *kernel)
{
    fmpq_poly_t residual;
    fmpq_poly_init(residual);
    qc_darboux_diagonal(residual, kernel);
    fmpq_poly_mul(residual, residual, rule->numerator);
    fmpq_poly_sub(residual, residual, rule->derivative);
    fmpq_poly_rem(residual, residual, rule->points->polynomial);
    const bool agree = fmpq_poly_is_zero(residual);
    fmpq_poly_clear(residual);
    return agree;
}

/* Any rule of degree 2m >= n - 1 is the interpolatory one. At a real node k(x, x) is 1 plus
   squares, so the diagonal of K has no zero. */
static qc_status compare(qc_mysovskikh_sides *sides, const qc_mysovskikh *problem,
                         const qc_rule *rule, const qc_darboux *kernel, qc_error *error)
{
    sides->diagonal = qc_darboux_separates(kernel, rule->points->polynomial);
    sides->exact = rule->degree >= 2 * problem->m;
    sides->weights_agree = sides->diagonal && sides->exact && are_reciprocals(rule, kernel);

    qc_status status = QC_OK;
    if (sides->weights_agree)
        status =
            qc_add_rule_weights(problem->facts, "weights", NULL, rule, &problem->precision, error);
    if (!sides->diagonal)
        status = qc_darboux_witness(&sides->witness, &sides->column, kernel, rule->points,
                                    &problem->precision, error);
    return status;
}

qc_status qc_mysovskikh_roots(qc_mysovskikh_sides *sides, const qc_mysovskikh *problem,
                              qc_error *error)
{
    qc_rule *rule = NULL;
    qc_darboux kernel;
    qc_status status = qc_rule_new_exact(&rule, problem->nodes, error);
    if (status == QC_OK)
        status = qc_darboux_init(&kernel, problem->nodes->measure, problem->m, error);
    if (status == QC_OK) {
        status = compare(sides, problem, rule, &kernel, error);
        qc_darboux_clear(&kernel);
    }
    qc_rule_free(rule);
    return status;
}
