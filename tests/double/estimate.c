#include "double/estimate.h"

#include <math.h>

#include "support/suite.h"

START_TEST(a_condition_number_is_a_figure_infinite_or_unknown)
{
    ck_assert_double_eq_tol(qc_estimate_condition((double[]){8, 0, 0, 2}, 2), 4, 1e-12);
    ck_assert_double_infinite(qc_estimate_condition((double[]){1, 1, 1, 1}, 2));
    ck_assert_double_nan(qc_estimate_condition((double[]){1, NAN, 0, 1}, 2));
}
END_TEST

void double_estimate_tests(TCase *tests)
{
    tcase_add_test(tests, a_condition_number_is_a_figure_infinite_or_unknown);
}
