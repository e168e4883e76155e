#include "support/objects.h"

#include <string.h>

#include "base/text.h"

setting setting_new(const char *measure, bool normalize, const char *nodes, const char *kernel)
{
    setting made = {0};
    qc_error error;
    const qc_measure_options options = {.normalize = normalize};
    ck_assert_msg(qc_measure_new(&made.measure, measure, &options, &error) == QC_OK, "%s",
                  error.message);
    if (nodes != NULL)
        ck_assert_msg(qc_nodes_new(&made.nodes, nodes, made.measure, &error) == QC_OK, "%s",
                      error.message);
    if (kernel != NULL)
        ck_assert_msg(qc_kernel_new(&made.kernel, kernel, made.measure, &error) == QC_OK, "%s",
                      error.message);
    return made;
}

void setting_free(setting made)
{
    qc_kernel_free(made.kernel);
    qc_nodes_free(made.nodes);
    qc_measure_free(made.measure);
}

char *random_measure_name(uint64_t *state, bool bounded)
{
    const long q = random_between(state, 1, 6);
    const long a = random_between(state, 1, 4 * q), b = random_between(state, 1, 4 * q);
    switch (random_between(state, 0, bounded ? 4 : 8)) {
    case 0:
        return qc_string("jacobi:%ld/%ld,%ld/%ld", a - q, q, b - q, q);
    case 1:
        return qc_string("gegenbauer:%ld/%ld", 2 * a - q, 2 * q);
    case 2:
        return qc_string("beta:%ld/%ld,%ld/%ld", a, q, b, q);
    case 3:
        return qc_string("uniform:%ld/%ld,%ld/%ld", -a, q, b - a, q);
    case 4:
        return qc_string("shifted-jacobi:%ld/%ld,%ld", a - q, q, b % 3);
    case 5:
        return qc_string("laguerre:%ld/%ld", a - q, q);
    case 6:
        return qc_string("gamma:%ld/%ld,%ld/3", a, q, b);
    case 7:
        return qc_string("normal:%ld/7,%ld/%ld", a - 3, b, q);
    default:
        return qc_string("%s", a % 2 == 0 ? "hermite" : "hermitenorm");
    }
}

void assert_fraction(const fmpq_t value, const char *expected)
{
    char *text = fmpq_get_str(NULL, 10, value);
    ck_assert_str_eq(text, expected);
    flint_free(text);
}

void assert_rounds_to(const mpfr_t value, const arb_t truth, mpfr_rnd_t direction)
{
    mpfr_t lower, upper;
    mpfr_inits2(arb_bits(truth) + mpfr_get_prec(value) + 64, lower, upper, (mpfr_ptr)NULL);
    arb_get_interval_mpfr(lower, upper, truth);
    mpfr_prec_round(lower, mpfr_get_prec(value), direction);
    mpfr_prec_round(upper, mpfr_get_prec(value), direction);
    ck_assert(mpfr_equal_p(value, lower) && mpfr_equal_p(value, upper));
    mpfr_clears(lower, upper, (mpfr_ptr)NULL);
}

void assert_digits(const char *text, const arb_t truth, long digits)
{
    mpfr_t numbers[3];
    const mpfr_prec_t precision = arb_bits(truth) + 4 * digits + 64;
    mpfr_inits2(precision, numbers[0], numbers[1], numbers[2], (mpfr_ptr)NULL);
    ck_assert_int_eq(mpfr_set_str(numbers[0], text, 10, MPFR_RNDN), 0);
    arb_get_interval_mpfr(numbers[1], numbers[2], truth);
    char *written[3];
    for (int i = 0; i < 3; i++)
        ck_assert_int_gt(mpfr_asprintf(written + i, "%.*Re", (int)digits - 1, numbers[i]), 0);
    ck_assert_msg(strcmp(written[0], written[1]) == 0 && strcmp(written[0], written[2]) == 0,
                  "%.200s is not in [%.200s, %.200s]", text, written[1], written[2]);

    long shown = 0;
    for (const char *c = text + strspn(text, "-0."); *c != '\0' && *c != 'e'; c++)
        shown += *c != '.';
    ck_assert_int_eq(shown, digits);
    for (int i = 0; i < 3; i++) {
        mpfr_free_str(written[i]);
        mpfr_clear(numbers[i]);
    }
}

mpfr_t *floats_new(long count, mpfr_prec_t precision)
{
    mpfr_t *floats = flint_malloc((size_t)count * sizeof *floats);
    for (long i = 0; i < count; i++)
        mpfr_init2(floats[i], precision);
    return floats;
}

void floats_free(mpfr_t *floats, long count)
{
    for (long i = 0; i < count; i++)
        mpfr_clear(floats[i]);
    flint_free(floats);
}

mpq_t *fractions_new(long count)
{
    mpq_t *fractions = flint_malloc((size_t)count * sizeof *fractions);
    for (long i = 0; i < count; i++)
        mpq_init(fractions[i]);
    return fractions;
}

void fractions_free(mpq_t *fractions, long count)
{
    for (long i = 0; i < count; i++)
        mpq_clear(fractions[i]);
    flint_free(fractions);
}
