/* Whatever is certified must integrate every monomial, which is summed here over all the nodes. */
#include <math.h>

#include <mpfr.h> /* before FLINT, which then declares its conversions */

#include "measure/mixed.h"
#include "support/objects.h"

#define BITS 300
#define MOST_ROWS 256

typedef struct {
    qc_measure *measure;
    long count;
    double nodes[3 * MOST_ROWS], weights[MOST_ROWS];
} table;

static table table_new(const char *name, long copies)
{
    table made = {0};
    const qc_measure_options options = {.dimension = copies, .normalize = true};
    ck_assert_int_eq(qc_measure_new(&made.measure, name, &options, NULL), QC_OK);
    return made;
}

static void add(table *self, double x, double y, double z, double weight)
{
    const double node[] = {x, y, z};
    memcpy(self->nodes + self->count * self->measure->dimension, node,
           (size_t)self->measure->dimension * sizeof *node);
    self->weights[self->count++] = weight;
}

static void assert_integrates(mpfr_t *numbers, const table *self, long degree)
{
    const long dimension = self->measure->dimension;
    qc_mixed_moments moments;
    ck_assert_int_eq(qc_mixed_moments_init(&moments, self->measure, degree, NULL), QC_OK);
    mpfr_t sum, term, power;
    mpfr_inits2(2 * BITS, sum, term, power, (mpfr_ptr)NULL);
    for (slong k = 0; k < moments.monomials.count; k++) {
        fmpq_get_mpfr(sum, moments.means + k, MPFR_RNDN);
        for (long row = 0; row < self->count; row++) {
            mpfr_set(term, numbers[self->count * dimension + row], MPFR_RNDN);
            for (long axis = 0; axis < dimension; axis++) {
                mpfr_pow_si(power, numbers[row * dimension + axis],
                            moments.monomials.exponents[k * dimension + axis], MPFR_RNDN);
                mpfr_mul(term, term, power, MPFR_RNDN);
            }
            mpfr_sub(sum, sum, term, MPFR_RNDN);
        }
        ck_assert_double_lt(fabs(mpfr_get_d(sum, MPFR_RNDN)), ldexp(1, 24 - BITS));
    }
    mpfr_clears(sum, term, power, (mpfr_ptr)NULL);
    qc_mixed_moments_clear(&moments);
}

/* Frees the measure. */
static void assert_refines(const table *self, long degree, double nearness)
{
    const qc_check_options options = {
        .measure = self->measure, .has_degree = true, .degree = degree, .strict = true};
    const long coordinates = self->count * self->measure->dimension;
    qc_error error;
    qc_refined *refined = NULL;
    ck_assert_msg(qc_refine_doubles(&refined, self->nodes, self->weights, self->count, &options,
                                    NULL, &error) == QC_OK,
                  "%s", error.message);
    ck_assert_int_eq(qc_refined_size(refined) * qc_refined_coordinates(refined), coordinates);
    ck_assert_int_ge(qc_refined_degree(refined), degree);
    mpfr_t *numbers = floats_new(coordinates + self->count, BITS);
    ck_assert_msg(qc_refined_get_mpfr(numbers, NULL, refined, MPFR_RNDN, &error) == QC_OK, "%s",
                  error.message);
    ck_assert_int_eq(qc_refined_get_mpfr(NULL, numbers + coordinates, refined, MPFR_RNDN, NULL),
                     QC_OK);
    assert_integrates(numbers, self, degree);
    for (long k = 0; k < coordinates; k++)
        ck_assert_double_eq_tol(mpfr_get_d(numbers[k], MPFR_RNDN), self->nodes[k], nearness);
    floats_free(numbers, coordinates + self->count);
    qc_refined_free(refined);
    qc_measure_free(self->measure);
}

static void gauss(double *points, double *weights, const char *measure, long size)
{
    char name[32];
    (void)snprintf(name, sizeof name, "gauss:%ld", size);
    const setting line = setting_new(measure, true, name, NULL);
    ck_assert_int_eq(qc_double_rule(points, weights, line.nodes, NULL), QC_OK);
    setting_free(line);
}

static double jolt(uint64_t *state, double size)
{
    return size * (double)random_between(state, -1000, 1000) / 1000;
}

/* Odd seeds shake the rule out of its symmetry. */
START_TEST(conical_products)
{
    uint64_t state = (uint64_t)_i;
    const long side = random_between(&state, 2, 7);
    double x[8], u[8], y[8], v[8];
    gauss(x, u, "uniform:0,1", side);
    gauss(y, v, "shifted-jacobi:1,0", side);
    table self = table_new("triangle", 0);
    for (long k = 0; k < side * side; k++)
        add(&self, (x[k % side] + jolt(&state, _i % 2 * 1e-5)) * (1 - y[k / side]), y[k / side], 0,
            u[k % side] * v[k / side]);
    assert_refines(&self, 2 * side - 1, _i % 2 ? 1e-3 : 1e-13);
}
END_TEST

START_TEST(rings_on_the_disk)
{
    const long sides = 5 + _i, rings = (sides + 4) / 4;
    double s[8], w[8];
    gauss(s, w, "uniform:0,1", rings);
    table self = table_new("disk", 0);
    for (long k = 0; k < rings * sides; k++) {
        const double angle =
            2 * M_PI * (double)(k % sides) / (double)sides + (_i % 3 == 0 ? 0.3 : 0);
        add(&self, sqrt(s[k / sides]) * cos(angle), sqrt(s[k / sides]) * sin(angle), 0,
            w[k / sides] / (double)sides);
    }
    assert_refines(&self, sides - 1, 1e-13);
}
END_TEST

/* The vertices of the icosahedron and of the dodecahedron have degree 9. */
START_TEST(icosahedral_rule)
{
    const double golden = (1 + sqrt(5)) / 2, size = hypot(1, golden), third = 1 / sqrt(3);
    table self = table_new("sphere", 0);
    for (int k = 0; k < 24; k++) {
        const double first = k < 12 ? 1 / size : third * golden;
        const double second = k < 12 ? golden / size : third / golden;
        double node[3] = {0};
        node[(k / 4 + 1) % 3] = k & 1 ? first : -first;
        node[(k / 4 + 2) % 3] = k & 2 ? second : -second;
        add(&self, node[0], node[1], node[2], k < 12 ? 25.0 / 840 : 27.0 / 840);
    }
    for (int k = 0; k < 8; k++)
        add(&self, k & 1 ? third : -third, k & 2 ? third : -third, k & 4 ? third : -third,
            27.0 / 840);
    assert_refines(&self, 9, 1e-14);
}
END_TEST

START_TEST(product_on_the_sphere)
{
    const long levels = 3 + _i, sides = 2 * levels + _i % 2;
    double z[8], w[8];
    gauss(z, w, "uniform", levels);
    table self = table_new("sphere", 0);
    for (long k = 0; k < levels * sides; k++) {
        const double angle = 2 * M_PI * (double)(k % sides) / (double)sides;
        const double radius = sqrt(1 - z[k / sides] * z[k / sides]);
        add(&self, radius * cos(angle), radius * sin(angle), z[k / sides],
            w[k / sides] / (double)sides);
    }
    assert_refines(&self, 2 * levels - 1, 1e-13);
}
END_TEST

/* The centre and a hexagon on the rim have degree 3. */
START_TEST(nodes_on_the_rim)
{
    table self = table_new("disk", 0);
    add(&self, 0, 0, 0, 0.5);
    for (int k = 0; k < 6; k++)
        add(&self, cos(M_PI * k / 3), sin(M_PI * k / 3), 0, 1.0 / 12);
    assert_refines(&self, 3, 1e-15);
}
END_TEST

/* Powers on the simplex lose more bits here than doubles have. */
START_TEST(ill_conditioned_invariants)
{
    const long side = 15;
    double x[16], u[16], y[16], v[16];
    gauss(x, u, "uniform:0,1", side);
    gauss(y, v, "shifted-jacobi:1,0", side);
    table self = table_new("triangle", 0);
    for (long k = 0; k < side * side; k++)
        add(&self, x[k % side] * (1 - y[k / side]), y[k / side], 0, u[k % side] * v[k / side]);
    assert_refines(&self, 2 * side - 1, 1e-12);
}
END_TEST

void refined_exactness_tests(TCase *tests)
{
    tcase_add_loop_test(tests, conical_products, 0, 12);
    tcase_add_loop_test(tests, rings_on_the_disk, 0, 8);
    tcase_add_test(tests, icosahedral_rule);
    tcase_add_loop_test(tests, product_on_the_sphere, 0, 4);
    tcase_add_test(tests, nodes_on_the_rim);
    tcase_add_test(tests, ill_conditioned_invariants);
}
