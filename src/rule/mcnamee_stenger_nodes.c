/* The fully symmetric rules of McNamee and Stenger. For the degree 2k + 1, a node is the mean with
   at most k coordinates moved to Gauss nodes of k + 1 points, which lie at +-u and +-v from it. */
#include "base/text.h"
#include "measure/mixed.h"
#include "rule/closed_form.h"

#include <flint/fmpq_vec.h>

#define HIGHEST_DEGREE 9

/* So many coordinates at the outer distance u, and so many at the inner distance v. */
typedef struct {
    slong outer, inner;
} generator;

static const struct {
    slong count;
    generator generators[9];
} rules[] = {{2, {{0, 0}, {1, 0}}},
             {3, {{0, 0}, {1, 0}, {2, 0}}},
             {6, {{0, 0}, {0, 1}, {1, 0}, {0, 2}, {2, 0}, {0, 3}}},
             {9, {{0, 0}, {0, 1}, {1, 0}, {0, 2}, {1, 1}, {2, 0}, {0, 3}, {3, 0}, {0, 4}}}};

typedef struct {
    qc_nodes *nodes;
    qqbar_srcptr centre;
    qqbar_srcptr gauss; /* ascending */
    slong points;
    qqbar_srcptr *chosen; /* the coordinates of the node in the making */
    slong listed;
} orbit_walk;

static double orbit_size(generator orbit, slong dimension)
{
    double size = 1;
    for (slong k = 0; k < orbit.outer + orbit.inner; k++)
        size = size * 2 * (double)(dimension - k) /
               (double)(k < orbit.outer ? k + 1 : k - orbit.outer + 1);
    return size;
}

/* Lists every way to move the coordinates that are `left` among the axes from `first` on. */
static void list_orbit(orbit_walk *walk, generator left, slong first)
{
    const slong dimension = walk->nodes->measure->dimension;
    if (left.outer + left.inner == 0) {
        for (slong axis = 0; axis < dimension; axis++)
            qqbar_set(qc_nodes_coordinate(walk->nodes, walk->listed, axis), walk->chosen[axis]);
        walk->listed++;
        return;
    }
    for (slong axis = first; axis < dimension; axis++) {
        for (slong k = 0; k < walk->points; k++) {
            const bool outer = k == 0 || k == walk->points - 1;
            if (2 * k + 1 == walk->points || (outer ? left.outer : left.inner) == 0)
                continue;
            walk->chosen[axis] = walk->gauss + k;
            list_orbit(walk, (generator){left.outer - outer, left.inner - !outer}, axis + 1);
        }
        walk->chosen[axis] = walk->centre;
    }
}

static qc_status list_nodes(qc_nodes *nodes, slong degree, const fmpq_t mean, qc_error *error)
{
    const slong dimension = nodes->measure->dimension, points = (degree + 1) / 2;
    qqbar_ptr values = _qqbar_vec_init(points + 1);
    qqbar_set_fmpq(values + points, mean);
    char *name = qc_string("gauss:%ld", points);
    qc_nodes *gauss = NULL;
    qc_status status = qc_nodes_new(&gauss, name, qc_measure_axis(nodes->measure, 0), error);
    if (status == QC_OK)
        status = qc_nodes_get_qqbar(values, gauss, error);

    orbit_walk walk = {
        nodes, values + points, values, points, flint_malloc((size_t)dimension * sizeof(qqbar_ptr)),
        0};
    for (slong axis = 0; axis < dimension; axis++)
        walk.chosen[axis] = walk.centre;
    for (slong k = 0; k < rules[points - 2].count && status == QC_OK; k++)
        list_orbit(&walk, rules[points - 2].generators[k], 0);
    flint_free(walk.chosen);
    qc_nodes_free(gauss);
    flint_free(name);
    _qqbar_vec_clear(values, points + 1);
    return status;
}

static qc_status fail_symmetry(const qc_measure *measure, qc_error *error)
{
    return qc_fail(error, QC_BAD_INPUT,
                   "it needs a product of equal symmetric measures, which %.60s is not",
                   measure->name);
}

/* Only the moments up to the degree matter. */
static qc_status check_symmetry(fmpq_t mean, const qc_measure *measure, slong degree,
                                qc_error *error)
{
    const qc_measure *first = qc_measure_axis(measure, 0);
    qc_mixed_moments moments;
    qc_status status = first != NULL ? qc_mixed_moments_init(&moments, first, degree, error)
                                     : fail_symmetry(measure, error);
    if (status != QC_OK)
        return status;
    fmpq *other = _fmpq_vec_init(degree + 1);
    bool equal = true;
    for (slong axis = 1; axis < measure->dimension && status == QC_OK; axis++) {
        status = qc_measure_moments(other, measure->axes[axis], degree + 1, error);
        for (slong k = 0; k <= degree; k++)
            equal = equal && fmpq_equal(other + k, moments.means + k);
    }
    qc_mixed_moments_centre(mean, &moments);
    if (status == QC_OK && !(equal && qc_mixed_moments_are_even(&moments)))
        status = fail_symmetry(measure, error);
    _fmpq_vec_clear(other, degree + 1);
    qc_mixed_moments_clear(&moments);
    return status;
}

static qc_status read_mcnamee_stenger(qc_nodes *nodes, const qc_name *name, qc_error *error)
{
    slong degree = 0;
    qc_status status = qc_name_check(name, 1, 1, NULL, nodes->family->entry.usage, error);
    if (status == QC_OK)
        status = qc_parse_count(&degree, qc_name_plain(name, 0), 0, WORD_MAX, "the degree", error);
    if (status != QC_OK)
        return status;
    if (degree < 3 || degree > HIGHEST_DEGREE || degree % 2 == 0)
        return qc_fail(error, QC_BAD_INPUT, "the degree is 3, 5, 7 or 9, not %ld", degree);

    double size = 0;
    for (slong k = 0; k < rules[degree / 2 - 1].count; k++)
        size += orbit_size(rules[degree / 2 - 1].generators[k], nodes->measure->dimension);
    fmpq_t mean;
    fmpq_init(mean);
    status = check_symmetry(mean, nodes->measure, degree, error);
    if (status == QC_OK)
        status = qc_nodes_require_spread(nodes, degree / 2, error);
    if (status == QC_OK)
        status = qc_nodes_reserve(nodes, size, error);
    if (status == QC_OK)
        status = list_nodes(nodes, degree, mean, error);
    fmpq_clear(mean);
    return status;
}

const qc_node_family qc_mcnamee_stenger_nodes = {
    .entry = {"mcnamee-stenger", "mcnamee-stenger:DEGREE",
              "fully symmetric, of degree 3, 5, 7 or 9, for equal symmetric axes"},
    .any_dimension = true,
    .read = read_mcnamee_stenger};
