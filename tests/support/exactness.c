#include <mpfr.h> /* before FLINT, which then declares its conversions */

#include "support/exactness.h"

#define BITS 1000

static void enclose_rounded(arb_t ball, const mpfr_t rounded)
{
    arf_set_mpfr(arb_midref(ball), rounded);
    arf_get_mag(arb_radref(ball), arb_midref(ball));
    mag_mul_2exp_si(arb_radref(ball), arb_radref(ball), 1 - BITS);
}

/* Adds weight * (x^power)^(order) at the node to each of the sums. */
static void add_row(arb_ptr sums, long count, const mpfr_t node, const mpfr_t weight, long order)
{
    arb_ptr x = _arb_vec_init(3), term = x + 1, factor = x + 2;
    enclose_rounded(x, node);
    enclose_rounded(term, weight);
    for (long power = order; power < count; power++) {
        arb_set_si(factor, power - order + 1);
        arb_rising_ui(factor, factor, (ulong)order, BITS);
        arb_addmul(sums + power, term, factor, BITS);
        arb_mul(term, term, x, BITS);
    }
    _arb_vec_clear(x, 3);
}

void assert_degree(const qc_rule *rule, long degree)
{
    ck_assert_int_eq(rule->degree, degree);
    ck_assert(!rule->degree_may_be_higher);
    const long n = rule->size, count = degree + 2;
    mpfr_t *floats = floats_new(2 * n, BITS);
    ck_assert_int_eq(qc_rule_get_mpfr(floats, floats + n, rule, MPFR_RNDN, 1, NULL), QC_OK);
    arb_ptr sums = _arb_vec_init(2 * count), moments = sums + count;
    ck_assert(qc_measure_enclose_moments(moments, rule->nodes->measure, count, BITS));
    for (long row = 0; row < n; row++)
        add_row(sums, count, floats[row], floats[n + row], qc_rule_derivative(rule, row));
    for (long power = 0; power < count; power++)
        ck_assert_int_eq(arb_overlaps(sums + power, moments + power), power <= degree);
    _arb_vec_clear(sums, 2 * count);
    floats_free(floats, 2 * n);
}

void assert_same_numbers(const qc_rule *left, const qc_rule *right, long bits)
{
    const long n = left->size;
    mpfr_t *floats = floats_new(4 * n, bits);
    ck_assert_int_eq(qc_rule_get_mpfr(floats, floats + n, left, MPFR_RNDN, 1, NULL), QC_OK);
    ck_assert_int_eq(qc_rule_get_mpfr(floats + 2 * n, floats + 3 * n, right, MPFR_RNDN, 1, NULL),
                     QC_OK);
    for (long i = 0; i < 2 * n; i++)
        ck_assert(mpfr_equal_p(floats[i], floats[2 * n + i]));
    floats_free(floats, 4 * n);
}
