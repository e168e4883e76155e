/* Gauss-Turan nodes: N points, each with the derivatives up to order 2S. They are the roots of the
   polynomial q whose power q^(2S+1) is orthogonal to every lower degree than N. */
#include "base/limits.h"
#include "ortho/sequence.h"
#include "rule/nodes.h"

static bool is_minus_half(const fmpq_t value)
{
    return fmpz_equal_si(fmpq_numref(value), -1) && fmpz_equal_si(fmpq_denref(value), 2);
}

/* Under any name, and on any interval. */
static bool is_chebyshev(const qc_measure *measure)
{
    const qc_classical *weight = &measure->classical;
    return measure->is_classical && weight->kind == QC_JACOBI && is_minus_half(weight->alpha) &&
           is_minus_half(weight->beta);
}

static qc_status read_turan(qc_nodes *nodes, const qc_name *name, qc_error *error)
{
    const char *usage = nodes->family->entry.usage, *given = qc_name_keyed(name, "s");
    slong s = 0;
    qc_status status = qc_name_check(name, 1, 1, (const char *const[]){"s", NULL}, usage, error);
    if (status == QC_OK && given == NULL)
        status = qc_fail(error, QC_BAD_INPUT, "s is missing; write %s", usage);
    if (status == QC_OK)
        status = qc_parse_count(&s, given, 0, QC_MAX_NODES, "s", error);
    if (status == QC_OK)
        status = qc_nodes_read_size(nodes, name, 1, QC_MAX_NODES, error);
    if (status != QC_OK)
        return status;
    if (s == 0) {
        nodes->family = &qc_gauss_nodes;
        return qc_nodes_require_support(nodes, error);
    }
    if (!is_chebyshev(nodes->measure))
        return qc_fail(error, QC_BAD_INPUT,
                       "with s > 0 it needs the measure chebyshev1: on others, such as %.60s, the "
                       "Gauss-Turan nodes have no rational polynomial in general",
                       nodes->measure->name);
    nodes->highest_order = 2 * s;
    nodes->size *= 2 * s + 1;
    return qc_nodes_check_data_size(nodes, error);
}

/* An odd power of T_N = cos(N t) is a sum of cos(k N t) with k >= 1, so q is T_N for every S. */
static qc_status polynomial(fmpq_poly_t result, const qc_nodes *nodes, qc_error *error)
{
    const slong multiplicity = nodes->highest_order + 1;
    fmpq_poly_t before;
    fmpq_poly_init(before);
    const qc_status status =
        qc_orthogonal_pair(result, before, nodes->measure, nodes->size / multiplicity, error);
    fmpq_poly_pow(result, result, (ulong)multiplicity);
    fmpq_poly_clear(before);
    return status;
}

const qc_node_family qc_turan_nodes = {
    .entry = {"turan", "turan:N,s=S",
              "with derivatives up to order 2S, on chebyshev1; degree 2(S + 1)N - 1"},
    .read = read_turan,
    .polynomial = polynomial};
