/* The expected weights are products of Gauss weights, which the claim's computation never uses. */
#include <stdio.h>

#include "support/command.h"
#include "support/suite.h"

static const char *weights_of(const char *measure, int m)
{
    yajl_val json =
        quadcert_json("prove theorem-7 --measure %s --nodes berens-schmid-xu:%d", measure, m);
    ck_assert(json_flag(json, "claims.0.cases.0.diagonal"));
    return json_joined(json, "claims.0.cases.0.weights");
}

/* gauss:3 on normal has the nodes -sqrt 3, 0, sqrt 3 and the weights 1/6, 2/3, 1/6. */
START_TEST(weights_are_products_of_gauss_weights)
{
    ck_assert_str_eq(weights_of("elementary:2,normal", 2), "1/36 2/9 1/18 4/9 2/9 1/36");
    /* Times the squared gaps 3, 12 and 3, over their mean 2. */
    ck_assert_str_eq(weights_of("discriminant:2,normal", 1), "1/3 1/3 1/3");
    ck_assert_str_eq(weights_of("elementary:3,legendre", 1), "1/8 3/8 3/8 1/8");
}
END_TEST

START_TEST(the_degree_is_one_more_than_the_theorem_needs)
{
    const char *line =
        "quadcert prove theorem-7 --measure discriminant:3,gamma:2 --nodes berens-schmid-xu:0";
    ck_assert_int_eq(shell("%s --set offset=1", line)->code, 0);
    ck_assert_int_eq(shell("%s --set offset=2", line)->code, 1);
}
END_TEST

START_TEST(bad_input)
{
    static const char *const cases[][2] = {
        {"elementary:2 --nodes berens-schmid-xu:1", "elementary:D,MEASURE"},
        {"elementary:9,normal --nodes berens-schmid-xu:1", "dimension"},
        {"elementary:2,disk --nodes berens-schmid-xu:1", "on the line"},
        {"elementary:2,binomial:3,1/2 --nodes berens-schmid-xu:1", "infinite support"},
        {"square --nodes berens-schmid-xu:1", "needs the measure"},
        {"elementary:8,normal --nodes berens-schmid-xu:3", "limit on work"}};
    char arguments[160];
    (void)snprintf(arguments, sizeof arguments, "prove theorem-7 --measure %s", cases[_i][0]);
    assert_refused(arguments, 2, cases[_i][1]);
}
END_TEST

void berens_schmid_xu_tests(TCase *tests)
{
    tcase_add_test(tests, weights_are_products_of_gauss_weights);
    tcase_add_test(tests, the_degree_is_one_more_than_the_theorem_needs);
    tcase_add_loop_test(tests, bad_input, 0, 6);
}
