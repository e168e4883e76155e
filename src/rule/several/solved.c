/* The rule of the highest degree on nodes that have no closed form for their weights. */
#include "rule/cubature.h"
#include "rule/several/weighted.h"

const char qc_weights_not_unique[] = "one of many choices that reach this degree on these nodes";

qc_status qc_rule_new_solved(qc_rule **rule, const qc_nodes *nodes, qc_error *error)
{
    if (nodes->measure->dimension == 1)
        return qc_rule_new_general(rule, nodes, error);
    if (nodes->orbits != NULL)
        return qc_rule_new_on_orbits(rule, nodes, error);
    qc_coordinates coordinates;
    qc_status status = qc_coordinates_init(&coordinates, nodes, error);
    if (status != QC_OK)
        return status;
    qc_cubature cubature;
    status = qc_cubature_init(&cubature, &coordinates, error);
    if (status == QC_OK) {
        qc_pool *pool = qc_pool_new(nodes->held.pool);
        slong *terms = flint_malloc((size_t)nodes->size * sizeof *terms);
        qc_pool_elements(terms, pool, cubature.weights, nodes->size, &coordinates.field);
        *rule = qc_rule_new_pooled(nodes, pool, terms, nodes->size, QC_WEIGHT_PER_NODE);
        (*rule)->degree = cubature.degree;
        (*rule)->degree_may_be_higher = cubature.concentrated;
        if (!cubature.unique)
            (*rule)->weighted->remark = qc_weights_not_unique;
        qc_cubature_clear(&cubature);
    }
    qc_coordinates_clear(&coordinates);
    return status;
}
