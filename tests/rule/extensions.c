/* Kronrod's and Patterson's extensions where balls alone cannot, or only just can, decide. */
#include "support/command.h"
#include "support/suite.h"

/* For b = 1 and a = 0, 0, 1, 2, the Stieltjes polynomial has a simple root at the Gauss node -1. */
START_TEST(an_added_node_on_a_gauss_node_is_not_put_in_order)
{
    (void)write_file("m", "1\n0\n1\n0\n2\n1\n6\n9\n");
    assert_refused("rule kronrod:5 --measure moments:m", 1, "coincide");
}
END_TEST

/* Hermite's three nodes have no real extension by four: one root in x^2 is negative. */
START_TEST(a_negative_square_is_no_node)
{
    assert_refused("rule patterson:7 --measure 'weight:exp(-x^2)' --interval -inf,inf", 1,
                   "not all real");
}
END_TEST

/* On this weight the seven nodes are Gauss's, of degree 13, but balls cannot prove a zero. */
START_TEST(a_degree_whose_miss_is_not_proved_is_a_lower_bound)
{
    ck_assert_ptr_nonnull(
        strstr(shell("quadcert rule patterson:7 --measure 'weight:sqrt(1-x^2)'")->out,
               "degree: at least 11\n"));
}
END_TEST

void extensions_tests(TCase *tests)
{
    tcase_add_test(tests, an_added_node_on_a_gauss_node_is_not_put_in_order);
    tcase_add_test(tests, a_negative_square_is_no_node);
    tcase_add_test(tests, a_degree_whose_miss_is_not_proved_is_a_lower_bound);
}
