#include "measure/mixed.h"
#include "support/suite.h"

static qc_measure *new_measure(const char *name)
{
    qc_measure *measure = NULL;
    ck_assert_int_eq(qc_measure_new(&measure, name, NULL, NULL), QC_OK);
    return measure;
}

START_TEST(products_of_monomials_add_exponents)
{
    const slong dimension = _i;
    qc_monomials monomials;
    qc_monomials_init(&monomials, dimension, 6);
    const slong half = qc_monomial_count(dimension, 3), *exponents = monomials.exponents;
    for (slong i = 0; i < half; i++)
        for (slong j = 0; j <= i; j++) {
            const slong product = qc_monomials_product(&monomials, i, j);
            ck_assert(j > 0 || product == i);
            for (slong axis = 0; axis < dimension; axis++)
                ck_assert(exponents[product * dimension + axis] ==
                          exponents[i * dimension + axis] + exponents[j * dimension + axis]);
        }
    qc_monomials_clear(&monomials);
    ck_assert_int_eq(qc_monomial_count(1000, 1000), WORD_MAX);
}
END_TEST

/* Iterated integrals, in polar coordinates for the balls. */
START_TEST(moments_match_integrals)
{
    static const struct {
        const char *measure;
        slong exponents[4];
        slong numerator, denominator;
    } cases[] = {
        {"triangle", {1, 0}, 1, 3},
        {"triangle", {2, 1}, 1, 30},
        {"tetrahedron", {1, 1, 1}, 1, 120},
        {"simplex:4", {0, 0, 2, 0}, 1, 15},
        {"disk", {0, 2}, 1, 4},
        {"disk", {2, 2}, 1, 24},
        {"disk", {2, 1}, 0, 1},
        {"ball:3", {4, 0, 0}, 3, 35},
        {"square", {2, 2}, 1, 9},
        {"cube", {0, 0, 4}, 1, 5},
    };
    fmpq_t expected;
    fmpq_init(expected);
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        qc_measure *measure = new_measure(cases[c].measure);
        qc_mixed_moments moments;
        ck_assert_int_eq(qc_mixed_moments_init(&moments, measure, 4, NULL), QC_OK);
        slong index = 0;
        for (slong axis = 0; axis < measure->dimension; axis++)
            for (slong k = 0; k < cases[c].exponents[axis]; k++)
                index = qc_monomials_product(&moments.monomials, index, 1 + axis);
        fmpq_set_si(expected, cases[c].numerator, (ulong)cases[c].denominator);
        ck_assert_msg(fmpq_equal(moments.means + index, expected), "case %zu", c);
        qc_mixed_moments_clear(&moments);
        qc_measure_free(measure);
    }
    fmpq_clear(expected);
}
END_TEST

START_TEST(masses_are_volumes)
{
    static const struct {
        const char *measure;
        ulong pi_power, numerator, denominator;
    } cases[] = {{"triangle", 0, 1, 2}, {"simplex:5", 0, 1, 120}, {"disk", 1, 1, 1},
                 {"ball:3", 1, 4, 3},   {"ball:4", 2, 1, 2},      {"ball:5", 2, 8, 15}};
    arb_t mass, expected;
    arb_init(mass);
    arb_init(expected);
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        qc_measure *measure = new_measure(cases[c].measure);
        qc_measure_mass(mass, measure, 100);
        arb_const_pi(expected, 300);
        arb_pow_ui(expected, expected, cases[c].pi_power, 300);
        arb_mul_ui(expected, expected, cases[c].numerator, 300);
        arb_div_ui(expected, expected, cases[c].denominator, 300);
        ck_assert(arb_overlaps(mass, expected));
        ck_assert_int_ge(arb_rel_accuracy_bits(mass), 100);
        qc_measure_free(measure);
    }
    arb_clear(expected);
    arb_clear(mass);
}
END_TEST

START_TEST(bad_dimensions_are_refused)
{
    static const char *const names[] = {"simplex", "simplex:1", "ball:1001", "ball:x", "disk:2"};
    for (size_t c = 0; c < sizeof names / sizeof *names; c++) {
        qc_measure *measure = NULL;
        ck_assert_int_ne(qc_measure_new(&measure, names[c], NULL, NULL), QC_OK);
    }
}
END_TEST

void mixed_tests(TCase *tests);
void mixed_tests(TCase *tests)
{
    tcase_add_loop_test(tests, products_of_monomials_add_exponents, 1, 5);
    tcase_add_test(tests, moments_match_integrals);
    tcase_add_test(tests, masses_are_volumes);
    tcase_add_test(tests, bad_dimensions_are_refused);
}
