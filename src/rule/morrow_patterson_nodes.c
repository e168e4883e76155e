/* The points (cos(i pi/(M+2)), cos(j pi/(M+3))) inside the square with i + j odd. For chebyshev2
   they carry a rule of degree 2M, and no such rule has fewer nodes. */
#include "base/limits.h"
#include "measure/mixed.h"
#include "rule/closed_form.h"

/* cos(k pi/parts), moved from [-1,1] to the axis if that has two ends. */
static void set_cosine(qqbar_t value, slong k, slong parts, const qc_measure *axis)
{
    qqbar_cos_pi(value, k, (ulong)parts);
    if (axis == NULL || !axis->lower.finite || !axis->upper.finite)
        return;
    fmpq_t term;
    fmpq_init(term);
    fmpq_sub(term, axis->upper.at, axis->lower.at);
    fmpq_div_2exp(term, term, 1);
    if (!fmpq_is_zero(term))
        qqbar_mul_fmpq(value, value, term);
    fmpq_add(term, term, axis->lower.at);
    qqbar_add_fmpq(value, value, term);
    fmpq_clear(term);
}

static qc_status read_morrow_patterson(qc_nodes *nodes, const qc_name *name, qc_error *error)
{
    slong m = 0;
    qc_status status = qc_name_check(name, 1, 1, NULL, nodes->family->entry.usage, error);
    if (status == QC_OK)
        status = qc_parse_count(&m, qc_name_plain(name, 0), 0, QC_MAX_NODES, "M", error);
    if (status == QC_OK)
        status = qc_nodes_require_plane(nodes, error);
    if (status == QC_OK)
        status = qc_nodes_reserve(nodes, (double)qc_monomial_count(2, m), error);
    for (slong i = 1, k = 0; i <= m + 1 && status == QC_OK; i++)
        for (slong j = 1 + i % 2; j <= m + 2; j += 2, k++) {
            set_cosine(qc_nodes_coordinate(nodes, k, 0), i, m + 2,
                       qc_measure_axis(nodes->measure, 0));
            set_cosine(qc_nodes_coordinate(nodes, k, 1), j, m + 3,
                       qc_measure_axis(nodes->measure, 1));
        }
    return status;
}

const qc_node_family qc_morrow_patterson_nodes = {
    .entry = {"morrow-patterson", "morrow-patterson:M",
              "(M+1)(M+2)/2 nodes; degree 2M for chebyshev2 in 2 dimensions"},
    .any_dimension = true,
    .read = read_morrow_patterson};
