/* The zero coupon bond under the Vasicek model, with the set-up of arXiv:1809.10227. The expected
   figures were computed with mpmath. */
#include "support/command.h"
#include "support/objects.h"

#include <stdio.h>

#define KAPPA "0.1817303"
#define THETA "0.0825398957"
#define SIGMA "0.0125901"
#define FIRST_RATE "0.021673"
#define HORIZON 5

/* With q = 1 - kappa h, the sum of the rates is affine in the normal variables: z_k moves it by
   sigma sqrt(h) (1 - q^(D-k)) / (kappa h), and without them r_k = theta + (r_0 - theta) q^k. */
static char *integrand_new(long steps)
{
    char *text = NULL, q[64];
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    (void)snprintf(q, sizeof q, "(1-" KAPPA "*%d/%ld)", HORIZON, steps);
    (void)fprintf(stream, "exp(-%d*" THETA "-(" FIRST_RATE "-" THETA ")*(1-%s^%ld)/" KAPPA, HORIZON,
                  q, steps);
    (void)fprintf(stream, "-" SIGMA "*sqrt(%d/%ld)/" KAPPA "*(0", HORIZON, steps);
    for (long k = 1; k < steps; k++)
        (void)fprintf(stream, "+(1-%s^%ld)*x%ld", q, steps - k, k);
    (void)fprintf(stream, "))");
    ck_assert_int_eq(fclose(stream), 0);
    return text;
}

static void assert_relative_error(setting made, const qc_observations *values, const char *space,
                                  const char *integral, const char *expected)
{
    qc_bayes *bayes = NULL;
    qc_posterior *posterior = NULL;
    const qc_precision precision = {QC_DIGITS, 20, 2};
    const qc_bayes_options options = {.exact_on = space, .precision = &precision};
    ck_assert_int_eq(qc_bayes_new_with(&bayes, made.kernel, made.nodes, &options, NULL), QC_OK);
    ck_assert_int_eq(qc_posterior_new_observed(&posterior, bayes, values, NULL, NULL), QC_OK);
    mpfr_t mean, truth;
    mpfr_inits2(64, mean, truth, NULL);
    ck_assert_int_eq(
        qc_posterior_integral_mpfr(mean, posterior, QC_POSTERIOR_MEAN, MPFR_RNDN, NULL), QC_OK);
    mpfr_set_str(truth, integral, 10, MPFR_RNDN);
    mpfr_reldiff(mean, truth, mean, MPFR_RNDN);
    char found[32];
    (void)snprintf(found, sizeof found, "%.4e", mpfr_get_d(mean, MPFR_RNDN));
    ck_assert_str_eq(found, expected);
    mpfr_clears(mean, truth, NULL);
    qc_posterior_free(posterior);
    qc_bayes_free(bayes);
}

START_TEST(bond_prices_have_the_reference_errors)
{
    static const struct {
        long steps, size;
        const char *integral, *bayes, *sard;
    } rows[] = {{10, 180, "0.81440416463892511689", "7.0539e-04", "7.3699e-07"},
                {50, 4900, "0.81066395412249173379", "6.1587e-05", "1.2154e-06"},
                {300, 179400, "0.80991770499365741358", "5.7672e-06", "1.3222e-06"}};
    char nodes[1024], kernel[64];
    (void)snprintf(nodes, sizeof nodes, "symmetric:%s",
                   write_file("bond.txt", "sqrt(5-sqrt(10))\nsqrt(5+sqrt(10))\n"
                                          "sqrt(5-sqrt(10)) sqrt(5-sqrt(10))\n"));
    (void)snprintf(kernel, sizeof kernel, "gaussian:ell=%ld", rows[_i].steps);
    setting made = {0};
    const qc_measure_options options = {.dimension = rows[_i].steps - 1};
    ck_assert_int_eq(qc_measure_new(&made.measure, "normal", &options, NULL), QC_OK);
    ck_assert_int_eq(qc_nodes_new(&made.nodes, nodes, made.measure, NULL), QC_OK);
    ck_assert_int_eq(qc_kernel_new(&made.kernel, kernel, made.measure, NULL), QC_OK);
    ck_assert_int_eq(qc_nodes_size(made.nodes), rows[_i].size);

    char *integrand = integrand_new(rows[_i].steps);
    qc_observations *values = NULL;
    ck_assert_int_eq(qc_observations_new_integrand(&values, integrand, made.nodes, NULL), QC_OK);
    assert_relative_error(made, values, NULL, rows[_i].integral, rows[_i].bayes);
    assert_relative_error(made, values, "degree:2", rows[_i].integral, rows[_i].sard);
    qc_observations_free(values);
    free(integrand);
    setting_free(made);
}
END_TEST

void bond_tests(TCase *tests);
void bond_tests(TCase *tests)
{
    tcase_add_loop_test(tests, bond_prices_have_the_reference_errors, 0, 3);
}
