#include "support/command.h"
#include "support/suite.h"

START_TEST(a_file_is_whole_or_old)
{
    write_file("table", "old\n");
    const run_result *result = shell(
        "chmod 640 table; ln -s table link; quadcert rule gauss:0 -o table; quadcert bq "
        "gauss:3 --kernel poly:2 -o table; "
        "(ulimit -f 1; GCOV_PREFIX=/dev/null quadcert rule gauss:500 -o table); cat table; ls");
    ck_assert_str_eq(result->out, "old\nlink\ntable\n");
    result = shell("quadcert rule gauss:1 --digits 1 -o link && tail -n 1 table && ls -l link "
                   "table | cut -c1-10");
    ck_assert_str_eq(result->out, "0       2\nlrwxrwxrwx\n-rw-r-----\n");
    assert_refused("rule gauss:3 -o absent/table", 2, "cannot write");
    assert_refused("rule gauss:3 -o /dev/full", 2, "No space left");
    assert_refused("rule gauss:3 >/dev/full", 2, "No space left");
}
END_TEST

START_TEST(a_stopped_run_leaves_no_file)
{
    const run_result *result =
        shell("quadcert rule gauss:3000000 -o table & while [ -z \"$(ls)\" ]; do sleep 0.05; done; "
              "sleep 0.1; kill $!; wait $!; echo $?; ls");
    ck_assert_str_eq(result->out, "143\n");
}
END_TEST

START_TEST(the_recorded_command_makes_the_same_table)
{
    const run_result *result =
        shell("quadcert rule --threads 2 'list:-sqrt(1/3), 1' -o one --digits=5 --measure "
              "\"jacobi:1,2\" && "
              "sed -n 's/^# command: //p' one | tee line | sh | cmp - one && cat line");
    ck_assert_str_eq(result->out,
                     "quadcert rule 'list:-sqrt(1/3), 1' --digits 5 --measure jacobi:1,2\n");
}
END_TEST

START_TEST(a_file_name_stays_text)
{
    write_file("it's \"a\"\n7 7", "0\n");
    ck_assert_str_eq(
        shell("quadcert rule file:\"$(echo it* )\" --exact --format csv | grep -v '^#'")->out,
        "node,weight\n0,2\n");
    ck_assert_str_eq(json_text(quadcert_json("rule file:\"$(echo it* )\""), "rule"),
                     "file:it's \"a\"\n7 7");
}
END_TEST

START_TEST(formats_carry_the_same_table)
{
    ck_assert_str_eq(shell("quadcert rule gauss:3 --digits 3 | grep -v '^# [a-z]*:'")->out,
                     "# node  weight\n-0.775  0.556\n 0      0.889\n 0.775  0.556\n");
    ck_assert_str_eq(shell("quadcert rule gauss:3 --digits 3 --format CSV | grep -v '^#'")->out,
                     "node,weight\n-0.775,0.556\n0,0.889\n0.775,0.556\n");
    yajl_val rule = quadcert_json("rule gauss:3 --digits 3");
    ck_assert_str_eq(json_joined(rule, "nodes"), "-0.775 0 0.775");
    ck_assert(json_count(rule, "format_version") == 1 && json_flag(rule, "certified"));
    ck_assert_ptr_nonnull(strstr(shell("quadcert list measures --format csv")->out,
                                 "\n\"jacobi:A,B\",\"(1-x)^A (1+x)^B on [-1,1]\"\n"));
}
END_TEST

START_TEST(double_is_labelled_and_its_errors_can_fail_a_run)
{
    ck_assert(!json_flag(quadcert_json("rule gauss:3 --double"), "certified"));
    ck_assert_ptr_nonnull(
        strstr(shell("quadcert bq gauss:3 --kernel poly:7 --double")->out, "ncertified"));
    ck_assert_int_eq(shell("quadcert rule gauss:100 --cross-check")->code, 0);
    ck_assert_int_eq(shell("quadcert rule gauss:100 --cross-check --max-ulps 1e9")->code, 0);
    ck_assert_int_eq(shell("quadcert rule gauss:100 --cross-check --max-ulps 1")->code, 1);

    ck_assert_int_eq(
        shell("quadcert rule gauss:8 --measure lognormal --cross-check --max-ulps 1e4")->code, 0);
    ck_assert_int_eq(
        shell("quadcert rule newton-cotes:5 --measure 'weight:exp(x)' --cross-check --max-ulps 1e3")
            ->code,
        0);

    const char *hopeless = "bq --nodes newton-cotes:40 --kernel poly:40,basis=monomial";
    ck_assert_ptr_nonnull(strstr(
        json_text(quadcert_json("%s --cross-check", hopeless), "cross_check.failure"), "Cholesky"));
    ck_assert_int_eq(shell("quadcert %s --cross-check --max-ulps 1e9", hopeless)->code, 1);
    ck_assert_int_eq(shell("quadcert %s --double", hopeless)->code, 3);
}
END_TEST

START_TEST(the_bare_command_and_its_version)
{
    ck_assert_int_eq(shell("quadcert")->code, 2);
    ck_assert_ptr_nonnull(strstr(shell("quadcert --version")->out, "FLINT 3."));
}
END_TEST

void output_tests(TCase *tests);
void output_tests(TCase *tests)
{
    tcase_add_test(tests, a_file_is_whole_or_old);
    tcase_add_test(tests, a_stopped_run_leaves_no_file);
    tcase_add_test(tests, the_recorded_command_makes_the_same_table);
    tcase_add_test(tests, a_file_name_stays_text);
    tcase_add_test(tests, formats_carry_the_same_table);
    tcase_add_test(tests, double_is_labelled_and_its_errors_can_fail_a_run);
    tcase_add_test(tests, the_bare_command_and_its_version);
}
