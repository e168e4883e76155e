#include "support/command.h"
#include "support/objects.h"

static const struct {
    const char *rule, *weights;
    long degree;
} known[] = {{"newton-cotes:3", "1/3 4/3 1/3", 3},
             {"newton-cotes:5 --interval 0,90", "7 32 12 32 7", 5},
             {"newton-cotes:3,open --interval 0,3", "2 -1 2", 3},
             {"newton-cotes:1,open", "2", 1},
             {"lobatto:5", "1/10 49/90 32/45 49/90 1/10", 7},
             {"radau:2", "1/2 3/2", 2},
             {"radau:2,end=right", "3/2 1/2", 2},
             {"radau:2 --measure laguerre", "1/2 1/2", 2},
             {"clenshaw-curtis:5", "1/15 8/15 4/5 8/15 1/15", 5},
             {"clenshaw-curtis:4 --interval 0,9", "1/2 4 4 1/2", 3},
             {"gauss:3 --measure normal", "1/6 2/3 1/6", 5},
             {"equispaced:3,-2,2 --measure normal", "1/8 3/4 1/8", 3},
             {"list:1,-1,0", "1/3 1/3 4/3", 3},
             {"'list:0,sqrt(3/5),-sqrt(3/5)'", "8/9 5/9 5/9", 5},
             {"'roots:(5*x^2-3)*x'", "5/9 8/9 5/9", 5}};

START_TEST(textbook_rules_have_their_weights_and_degree)
{
    yajl_val rule = quadcert_json("rule %s --exact", known[_i].rule);
    ck_assert_str_eq(json_joined(rule, "weights"), known[_i].weights);
    ck_assert_int_eq(json_count(rule, "degree"), known[_i].degree);
}
END_TEST

/* The four Gauss weights are (18 -+ sqrt(30))/36 at x^2 = 3/7 +- (2/35) sqrt(30). */
START_TEST(irrational_rules_are_given_by_polynomials)
{
    yajl_val rule = quadcert_json("rule gauss:4 --exact");
    ck_assert_str_eq(json_joined(rule, "node_polynomial"), "3/35 0 -6/7 0 1");
    ck_assert_str_eq(json_joined(rule, "weight_polynomial"), "17/24 0 -35/72");
    ck_assert(json_find(rule, "nodes") == NULL && json_find(rule, "weights") == NULL);

    const setting made = setting_new("legendre", false, "gauss:4", NULL);
    qc_rule *gauss = NULL;
    ck_assert_int_eq(qc_rule_new(&gauss, made.nodes, NULL), QC_OK);
    ck_assert(qc_rule_degree(gauss) == 7 && qc_measure_dimension(made.measure) == 1);
    mpq_t *numbers = fractions_new(9);
    ck_assert_int_eq(qc_rule_get_mpq(NULL, numbers, gauss, NULL), QC_NOT_RATIONAL);
    ck_assert_int_eq(qc_rule_get_polynomials(numbers, numbers + 5, gauss, NULL), QC_OK);
    ck_assert(mpq_cmp_si(numbers[2], -6, 7) == 0 && mpq_cmp_si(numbers[7], -35, 72) == 0 &&
              mpq_sgn(numbers[8]) == 0);
    fractions_free(numbers, 9);
    qc_rule_free(gauss);
    setting_free(made);
}
END_TEST

/* On sqrt(2) and -1 the weights are 2 sqrt(2) - 2 and 4 - 2 sqrt(2). */
START_TEST(nodes_without_their_conjugates_are_solved_in_a_field)
{
    yajl_val rule = quadcert_json("rule 'list:sqrt(2),-1' --digits 12");
    ck_assert_str_eq(json_joined(rule, "weights"), "0.828427124746 1.17157287525");
    ck_assert_int_eq(json_count(rule, "degree"), 1);
    ck_assert_int_eq(json_count(quadcert_json("rule 'list:sqrt(2),-sqrt(2)/6'"), "degree"), 2);
    assert_refused("rule 'list:sqrt(2),-1' --exact", 2, "use --digits");
}
END_TEST

START_TEST(roots_far_apart_or_close_together_are_isolated)
{
    ck_assert_str_eq(
        json_joined(quadcert_json("rule 'roots:(x-1)*(x-2)*(x-10^500)' --digits 2"), "nodes"),
        "1.0 2.0 1.0e+500");
    ck_assert_str_eq(
        json_joined(quadcert_json("rule 'roots:x^3-2*(10^150*x-1)^2' --digits 2"), "nodes"),
        "1.0e-150 1.0e-150 2.0e+300");
}
END_TEST

START_TEST(roots_of_a_high_degree_are_the_named_nodes)
{
    const run_result *result =
        shell("quadcert rule gauss:60 --measure laguerre | grep -v '#' >named && "
              "quadcert rule \"roots:$(quadcert poly -n 60 --measure laguerre --exact --format csv "
              "| tail -n 1 | cut -d, -f5)\" "
              "--measure laguerre | grep -v '#' | cmp - named && wc -l <named");
    ck_assert_int_eq(strtol(result->out, NULL, 10), 60);
}
END_TEST

void exact_rule_tests(TCase *tests);
void exact_rule_tests(TCase *tests)
{
    tcase_add_loop_test(tests, textbook_rules_have_their_weights_and_degree, 0,
                        sizeof known / sizeof *known);
    tcase_add_test(tests, irrational_rules_are_given_by_polynomials);
    tcase_add_test(tests, nodes_without_their_conjugates_are_solved_in_a_field);
    tcase_add_test(tests, roots_far_apart_or_close_together_are_isolated);
    tcase_add_test(tests, roots_of_a_high_degree_are_the_named_nodes);
}
