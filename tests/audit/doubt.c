/* What a ball leaves in doubt never counts as a pass. */
#include <math.h>

#include "audit/degree/profile.h"
#include "audit/named/gauge.h"
#include "support/command.h"
#include "support/suite.h"

/* A true value just below 1 has a unit ten times smaller than one just above. */
START_TEST(an_error_next_to_a_power_of_ten_is_in_both_units)
{
    const qc_style style = {.digits = 5};
    const qc_cell entry = {.text = "1.0001", .digits = 5, .last = -4, .kind = QC_ENTRY_DECIMAL};
    arb_ptr truth = _arb_vec_init(2), error = truth + 1;
    arb_one(truth);
    mag_set_ui_2exp_si(arb_radref(truth), 1, -60);
    qc_gauge gauge;
    qc_gauge_init(&gauge, &style, truth);
    qc_gauge_error(error, &gauge, &entry, truth, 100);
    ck_assert(arb_contains_si(error, 1) && arb_contains_si(error, 10) &&
              !arb_contains_si(error, 11));
    qc_gauge_clear(&gauge);
    _arb_vec_clear(truth, 2);
}
END_TEST

/* The weights do not quite sum to 2, and the slack is then set a hair too low for that. */
START_TEST(a_residual_just_past_its_threshold_does_not_pass)
{
    qc_measure *measure = NULL;
    ck_assert_int_eq(qc_measure_new(&measure, "legendre", NULL, NULL), QC_OK);
    const double nodes[] = {-1, 0, 1}, weights[] = {1.0 / 3, 4.0 / 3, 1.0 / 3};
    qc_rule_table table;
    ck_assert_int_eq(qc_rule_table_of_doubles(&table, nodes, weights, 3, 1, NULL), QC_OK);
    qc_convention convention;
    slong degree = -1;
    ck_assert_int_eq(qc_convention_choose(&convention, &degree, &table,
                                          &(qc_check_options){.measure = measure}, NULL),
                     QC_OK);
    qc_sample sample;
    qc_sample_init(&sample, &table, &convention, QC_DIGITS);
    qc_profile profile;
    ck_assert_int_eq(qc_profile_init(&profile, &sample, WORD_MAX, NULL), QC_OK);
    ck_assert_int_eq(FLINT_MIN(profile.blind, profile.miss), 4);
    const double needed = fabs(qc_shifted_ball(profile.residuals, sample.bits)) / profile.bounds[0];
    qc_profile_clear(&profile);

    sample.slack = needed * (1 - 0x1p-40);
    ck_assert_int_eq(qc_profile_init(&profile, &sample, WORD_MAX, NULL), QC_OK);
    ck_assert_int_eq(FLINT_MIN(profile.blind, profile.miss), 0);
    qc_profile_clear(&profile);
    qc_sample_clear(&sample);
    qc_convention_clear(&convention);
    qc_rule_table_clear(&table);
    qc_measure_free(measure);
}
END_TEST

/* Boole's rule plus a fourth difference, which misses x^4 by 24/10^240: below any threshold. */
START_TEST(a_table_of_fractions_is_held_to_exact_arithmetic)
{
    (void)write_file("t", "-1 7/45\n-1/2 32/45\n-2/10^60 1\n-1/10^60 -4\n0 94/15\n"
                          "1/10^60 -4\n2/10^60 1\n1/2 32/45\n1 7/45\n");
    ck_assert_int_eq(shell("quadcert check t --measure legendre --degree 3")->code, 0);
    const run_result *result = shell("quadcert check t --measure legendre --degree 4");
    ck_assert_msg(result->code == 1, "%s%s", result->out, result->err);
}
END_TEST

void audit_doubt_tests(TCase *tests)
{
    tcase_add_test(tests, an_error_next_to_a_power_of_ten_is_in_both_units);
    tcase_add_test(tests, a_residual_just_past_its_threshold_does_not_pass);
    tcase_add_test(tests, a_table_of_fractions_is_held_to_exact_arithmetic);
}
