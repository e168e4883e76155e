/* Small inputs that once took long. */
#include "support/command.h"
#include "support/suite.h"

START_TEST(a_damaged_row_of_signs_is_one_fault)
{
    write_file("t.txt", "+-1 +-1 +-1 0.25\n+-0.5 +-0.5 +-0.5 nan\n");
    const run_result *run = shell("quadcert check t.txt --measure cube --format json");
    ck_assert_int_eq(run->code, 1);
    ck_assert_int_eq(json_length(run->json, "faults"), 1);
    ck_assert_int_eq(json_count(run->json, "faults.0.line"), 2);
}
END_TEST

/* These nodes would be refused for their field, if they were looked at first. */
START_TEST(a_missing_basis_is_refused_before_the_work)
{
    assert_refused("prove theorem-6 --measure normal --dim 2 --nodes gauss:11 --basis absent", 2,
                   "cannot read 'absent'");
}
END_TEST

void fuzz_findings_tests(TCase *tests)
{
    tcase_add_test(tests, a_damaged_row_of_signs_is_one_fault);
    tcase_add_test(tests, a_missing_basis_is_refused_before_the_work);
}
