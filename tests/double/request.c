/* All of bq in double, against the certified result. */
#include "support/command.h"
#include "support/objects.h"

static const char *const benign[] = {
    "bq --nodes gauss:5 --kernel gaussian:ell=0.5 --jitter 1e-3 --integrand 'exp(x)' --grid 4",
    "bq --nodes gauss:6 --kernel matern:5/2,ell=fit --exact-on degree:1 --integrand "
    "'exp(x)*cos(4*x)' --amplitude marginalised --grid 3",
    "bq --nodes halton:6 --dim 2 --kernel matern:3/2,ell=1 --keep-weights --integrand x*y "
    "--amplitude estimated",
    "bq --nodes gauss:3 --measure square --kernel gaussian:ell=0.5+poly:2 --integrand x^2 --grid 2",
    "bq --nodes equispaced:3 --kernel matern:1/2,ell=1 --integrand x",
    "rule gauss:3 --dim 2 --normalize",
    "rule equispaced:3 --measure legendre --measure chebyshev1"};

START_TEST(double_is_close_where_the_condition_is_small)
{
    yajl_val report = quadcert_json("%s --cross-check --max-ulps 1e6", benign[_i]);
    ck_assert_ptr_null(json_find(report, "cross_check.failure"));
    const double weight = strtod(json_text(report, "weights.0"), NULL);
    report = quadcert_json("%s --double", benign[_i]);
    ck_assert(!json_flag(report, "certified"));
    ck_assert_double_eq_tol(strtod(json_text(report, "weights.0"), NULL), weight, 1e-10);
}
END_TEST

START_TEST(the_integral_is_that_of_the_reference)
{
    yajl_val report =
        quadcert_json("bq --nodes list:-2,-1,0,1,2 --measure normal --kernel gaussian:ell=1 "
                      "--exact-on degree:2 --integrand 'exp(sin(2*x)-x^2/5)+x^2/2' --double");
    ck_assert_double_eq_tol(strtod(json_text(report, "mean"), NULL), 1.5265878810793549753, 1e-12);
    ck_assert_double_eq_tol(strtod(json_text(report, "variance"), NULL), 1.2494268015902447645e-4,
                            1e-13);
}
END_TEST

#define ILL_CONDITIONED "bq --nodes equispaced:40,-3,3 --measure normal --kernel gaussian:ell=1"

START_TEST(a_breakdown_is_named)
{
    yajl_val report = quadcert_json(ILL_CONDITIONED " --cross-check");
    ck_assert_ptr_nonnull(strstr(json_text(report, "cross_check.failure"), "Cholesky"));
    ck_assert_double_gt(strtod(json_text(report, "cross_check.condition"), NULL), 1e16);
    assert_refused(ILL_CONDITIONED " --double", 3, "Cholesky");
    assert_refused("rule halton:3 --double", 2, "--round binary64");
    assert_refused("rule gauss:100 --dim 3 --double", 2, "limit");
    assert_refused("bq --nodes gauss:100 --dim 2 --kernel gaussian:ell=1 --cross-check", 2,
                   "limit");
}
END_TEST

START_TEST(the_library_checks_any_rule)
{
    const setting made = setting_new("uniform", false, "gauss:3", "matern:1/2,ell=1");
    qc_bayes *bayes = NULL;
    const qc_bayes_options options = {.exact_on = "degree:2", .jitter = "1/8"};
    ck_assert_int_eq(qc_bayes_new_with(&bayes, made.kernel, made.nodes, &options, NULL), QC_OK);
    qc_cross_check check;
    ck_assert_int_eq(qc_cross_check_bayes(&check, NULL, bayes, NULL), QC_OK);
    ck_assert(check.finished && check.weight_ulps < 100 && check.variance_ulps < 1000);
    double points[3], weights[3], variance = 0;
    ck_assert_int_eq(qc_double_bayes(points, weights, &variance, made.kernel, made.nodes, NULL),
                     QC_OK);
    ck_assert_double_eq_tol(weights[0], weights[2], 1e-14);
    ck_assert_double_gt(variance, 0);
    qc_bayes_free(bayes);
    setting_free(made);
}
END_TEST

void double_request_tests(TCase *tests);
void double_request_tests(TCase *tests)
{
    tcase_add_loop_test(tests, double_is_close_where_the_condition_is_small, 0,
                        sizeof benign / sizeof *benign);
    tcase_add_test(tests, the_integral_is_that_of_the_reference);
    tcase_add_test(tests, a_breakdown_is_named);
    tcase_add_test(tests, the_library_checks_any_rule);
}
