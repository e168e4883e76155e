#include "rule/cubature.h"

#include "linear/pivots.h"

static bool has_independent_columns(const qc_matrix *values)
{
    qc_residue residue = QC_FIRST_RESIDUE;
    qc_pivots pivots;
    qc_pivots_init(&pivots, &residue, values);
    const bool independent = pivots.rank == values->columns;
    qc_pivots_clear(&pivots);
    return independent;
}

/* Weights that a lower degree has fixed need only be put in. */
static bool reaches(qc_cubature *rule, const qc_moment_equations *equations, bool fixed)
{
    const qc_matrix *values = &equations->values;
    if (!fixed)
        return qc_exact_weights(rule->weights, equations, equations->moments.monomials.degree);
    const qc_matrix weights = {values->field, values->columns, 1, rule->weights};
    const qc_matrix means = {values->field, values->rows, 1, equations->means};
    return qc_matrix_is_solution(&weights, values, &means);
}

/* If degree t fixes the weights, the nodes are the only common zeros of some polynomials of degree
   t + 1. A rule of degree 2t + 2 gives their squares the mean zero, so the measure lives on the
   nodes. That ends the search. */
qc_status qc_cubature_init(qc_cubature *rule, const qc_coordinates *coordinates, qc_error *error)
{
    *rule =
        (qc_cubature){coordinates, qc_elements_new(coordinates->points.rows, &coordinates->field),
                      -1, false, false};
    slong fixed_at = -1;
    for (bool exact = true; exact && !rule->concentrated;) {
        qc_moment_equations equations;
        const qc_status status =
            qc_moment_equations_init(&equations, coordinates, rule->degree + 1, error);
        if (status != QC_OK) {
            qc_error_place(error, "testing degree %ld", rule->degree + 1);
            qc_cubature_clear(rule);
            return status;
        }
        exact = reaches(rule, &equations, fixed_at >= 0);
        rule->degree += exact;
        if (exact && fixed_at < 0 && has_independent_columns(&equations.values))
            fixed_at = rule->degree;
        rule->unique = fixed_at >= 0;
        rule->concentrated = fixed_at >= 0 && rule->degree == 2 * fixed_at + 2;
        qc_moment_equations_clear(&equations);
    }
    return QC_OK;
}

void qc_cubature_clear(qc_cubature *rule)
{
    qc_elements_free(rule->weights, rule->coordinates->points.rows, &rule->coordinates->field);
}

qc_status qc_cubature_rank(slong *rank, const qc_coordinates *coordinates, slong degree,
                           qc_error *error)
{
    qc_moment_equations equations;
    const qc_status status = qc_moment_equations_init(&equations, coordinates, degree, error);
    if (status != QC_OK)
        return status;
    *rank = qc_matrix_rank(&equations.values);
    qc_moment_equations_clear(&equations);
    return QC_OK;
}
