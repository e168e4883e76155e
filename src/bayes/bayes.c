#include "bayes/bayes.h"

#include "bayes/projection.h"
#include "bayes/system.h"
#include "kernel/describe.h"
#include "rule/describe.h"

static qc_status solve_by_projection(qc_bayes *bayes, qc_error *error)
{
    fmpq_poly_t moments;
    fmpq_poly_init(moments);
    fmpq_t variance;
    fmpq_init(variance);
    const qc_status status =
        qc_projection_solve(moments, variance, &bayes->kernel->basis, &bayes->points, error);
    if (status == QC_OK) {
        nf_elem_set_fmpq(bayes->variance, variance, bayes->points.field.nf);
        bayes->rule = qc_rule_new_functional(&bayes->points, moments);
    }
    fmpq_clear(variance);
    fmpq_poly_clear(moments);
    return status;
}

static qc_status solve_system(qc_bayes *bayes, qc_error *error)
{
    const qc_basis *basis = &bayes->kernel->basis;
    const slong n = bayes->points.size;
    qc_system system;
    qc_status status = qc_system_init(&system, basis, &bayes->points, error);
    if (status != QC_OK)
        return status;
    nf_elem_struct *solution = qc_elements_new(n, &bayes->points.field);
    status = qc_system_solve(solution, bayes->variance, &system, basis->length, error);
    if (status == QC_OK)
        bayes->rule = qc_system_rule(&system, solution);
    qc_elements_free(solution, n, &bayes->points.field);
    qc_system_clear(&system);
    return status;
}

qc_status qc_bayes_check(const qc_kernel *kernel, const qc_nodes *nodes, qc_error *error)
{
    /* K is a sum of as many matrices of rank 1 as there are terms. With n terms it is regular: the
       first n make a Vandermonde matrix, confluent where there are derivative data. */
    const qc_status status = qc_kernel_check_nodes(kernel, nodes, error);
    if (status != QC_OK || kernel->basis.length >= nodes->size)
        return status;
    return qc_fail(error, QC_NO_SUCH_RULE,
                   "no such rule: K is singular, of rank %ld on %ld %s; poly:P needs P >= %ld",
                   kernel->basis.length, nodes->size, qc_nodes_noun(nodes), nodes->size);
}

qc_status qc_bayes_new(qc_bayes **bayes, const qc_kernel *kernel, const qc_nodes *nodes,
                       qc_error *error)
{
    *bayes = NULL;
    qc_bayes *made = flint_malloc(sizeof *made);
    made->kernel = kernel;
    made->rule = NULL;
    qc_status status = qc_bayes_check(kernel, nodes, error);
    if (status == QC_OK)
        status = qc_points_init(&made->points, nodes, error);
    if (status != QC_OK) {
        flint_free(made);
        return status;
    }
    nf_elem_init(made->variance, made->points.field.nf);
    status = (qc_projection_suits(&kernel->basis, &made->points) ? solve_by_projection
                                                                 : solve_system)(made, error);
    if (status == QC_OK)
        *bayes = made;
    else
        qc_bayes_free(made);
    return status;
}

void qc_bayes_free(qc_bayes *bayes)
{
    if (bayes == NULL)
        return;
    qc_rule_free(bayes->rule);
    nf_elem_clear(bayes->variance, bayes->points.field.nf);
    qc_points_clear(&bayes->points);
    flint_free(bayes);
}

const qc_rule *qc_bayes_rule(const qc_bayes *bayes)
{
    return bayes->rule;
}

static qc_values variance_of(const qc_bayes *bayes)
{
    return (qc_values){bayes->variance, 1, &bayes->points.field,
                       qc_kernel_unit(&bayes->kernel->basis, 2)};
}

qc_status qc_bayes_variance_mpq(mpq_t variance, const qc_bayes *bayes, qc_error *error)
{
    return qc_value_get(variance, NULL, variance_of(bayes), MPFR_RNDN, error);
}

qc_status qc_bayes_variance_mpfr(mpfr_t variance, const qc_bayes *bayes, mpfr_rnd_t direction,
                                 qc_error *error)
{
    return qc_value_get(NULL, variance, variance_of(bayes), direction, error);
}

qc_status qc_report_bayes(qc_report *report, const qc_bayes *bayes, const qc_precision *precision,
                          qc_error *error)
{
    return qc_add_bayes(report, bayes, bayes->rule, precision, error);
}

qc_status qc_add_bayes(qc_report *report, const qc_bayes *bayes, const qc_rule *shown,
                       const qc_precision *precision, qc_error *error)
{
    qc_report_as_table(report);
    qc_status status = qc_add_kernel(report, bayes->kernel, precision, error);
    qc_add_nodes(report, bayes->points.nodes);
    qc_add_rounding(report, precision);
    if (status == QC_OK)
        status = qc_add_kernel_integrals(report, bayes->kernel, precision->rounding == QC_EXACT,
                                         precision, error);
    if (status == QC_OK)
        status =
            qc_add_value(report, "variance", "variance V", variance_of(bayes), precision, error);
    if (status == QC_OK)
        status = qc_add_rule_table(report, shown, precision, error);
    return status == QC_OK
               ? qc_add_kernel_mean(report, bayes->kernel, &bayes->points, precision, error)
               : status;
}
