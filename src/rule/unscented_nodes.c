/* The sigma points of the unscented transform: the mean, and the mean plus and minus
   sqrt(d + kappa) times each column of the Cholesky factor of the covariance. */
#include "number/input.h"
#include "ortho/several.h"
#include "rule/closed_form.h"

#include <flint/fmpq_vec.h>

/* The usual d + kappa, which matches the fourth moments of the normal measure along the axes. */
#define DEFAULT_SPREAD 3

/* The orthogonal polynomials of degree 1 are uncorrelated. Up to its length, a column of the factor
   is the step that raises one of them by 1 and leaves the others alone. */
static void solve_direction(fmpq *direction, const qc_several_basis *basis, slong column)
{
    fmpq_t coefficient;
    fmpq_init(coefficient);
    for (slong axis = 0; axis < basis->count - 1; axis++) {
        fmpq_set_si(direction + axis, axis == column, 1);
        for (slong k = column; k < axis; k++) {
            fmpq_poly_get_coeff_fmpq(coefficient, basis->polynomials + 1 + axis, 1 + k);
            fmpq_submul(direction + axis, coefficient, direction + k);
        }
    }
    fmpq_clear(coefficient);
}

static void place(qc_nodes *nodes, const qc_mixed_moments *moments, const fmpq_t spread)
{
    const slong dimension = nodes->measure->dimension;
    const fmpq *mean = moments->means + 1;
    qc_several_basis basis;
    qc_orthogonal_basis_init(&basis, moments, 1);
    fmpq *direction = _fmpq_vec_init(dimension + 1), *square = direction + dimension;
    for (slong column = 0; column < dimension; column++) {
        qqbar_set_fmpq(qc_nodes_coordinate(nodes, 0, column), mean + column);
        solve_direction(direction, &basis, column);
        fmpq_div(square, spread, basis.scales + 1 + column);
        for (slong node = 1 + column; node < nodes->size; node += dimension)
            for (slong axis = 0; axis < dimension; axis++) {
                qc_set_surd(qc_nodes_coordinate(nodes, node, axis), mean + axis, direction + axis,
                            square);
                fmpq_neg(direction + axis, direction + axis);
            }
    }
    _fmpq_vec_clear(direction, dimension + 1);
    qc_several_basis_clear(&basis);
}

static qc_status read_spread(fmpq_t spread, const qc_nodes *nodes, const qc_name *name,
                             qc_error *error)
{
    const slong dimension = nodes->measure->dimension;
    qc_status status = qc_name_check(name, 0, 0, (const char *const[]){"kappa", NULL},
                                     nodes->family->entry.usage, error);
    const char *kappa = qc_name_keyed(name, "kappa");
    fmpq_set_si(spread, DEFAULT_SPREAD - dimension, 1);
    if (status == QC_OK && kappa != NULL)
        status = qc_parse_rational_input(spread, kappa, name->input_as, error);
    fmpq_add_si(spread, spread, dimension);
    if (status == QC_OK && fmpq_sgn(spread) <= 0)
        return qc_fail(error, QC_BAD_INPUT, "kappa must be above -d = %ld", -dimension);
    return status;
}

static qc_status read_unscented(qc_nodes *nodes, const qc_name *name, qc_error *error)
{
    qc_mixed_moments moments;
    fmpq_t spread;
    fmpq_init(spread);
    qc_status status = read_spread(spread, nodes, name, error);
    if (status == QC_OK)
        status = qc_nodes_require_spread(nodes, 1, error);
    if (status == QC_OK)
        status = qc_nodes_reserve(nodes, 2 * (double)nodes->measure->dimension + 1, error);
    if (status == QC_OK)
        status = qc_mixed_moments_init(&moments, nodes->measure, 2, error);
    if (status == QC_OK) {
        place(nodes, &moments, spread);
        qc_mixed_moments_clear(&moments);
    }
    fmpq_clear(spread);
    return status;
}

const qc_node_family qc_unscented_nodes = {
    .entry = {"unscented", "unscented[:kappa=K]",
              "2d + 1 sigma points; degree 3 if symmetric; K is 3 - d by default"},
    .any_dimension = true,
    .read = read_unscented};
