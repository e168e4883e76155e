/* Rules with closed forms are rounded, and must come back to every digit. */
#include <stdio.h>

#include "support/command.h"
#include "support/suite.h"

static const struct {
    const char *rule, *measure;
    long degree, orbits;
} isolated[] = {{"data:triangle-six", "triangle", 4, 2},
                {"data:tetrahedron-four", "tetrahedron", 2, 1},
                {"data:disk-pentagon", "disk", 4, 2},
                {"data:normal-pentagon", "normal --dim 2", 4, 2},
                {"radon", "triangle", 5, 3},
                {"radon", "square", 5, 3},
                {"gauss:2", "cube", 3, 1},
                {"data:sphere-26", "sphere", 7, 3},
                {"data:sphere-icosahedron", "sphere", 5, 1},
                {"data:ball-thirteen", "ball:3", 5, 2},
                {"data:cube-fourteen", "cube", 5, 2},
                {"data:square-twelve", "square", 7, 3},
                {"data:tetrahedron-eleven", "tetrahedron", 4, 3},
                {"gauss:2", "normal --dim 5", 3, 1}};
#define ISOLATED (int)(sizeof isolated / sizeof *isolated)

static const char rows[] = "grep -v '^#' | tr -s ' '";

START_TEST(closed_forms_come_back)
{
    const char *rule = isolated[_i / 2].rule, *measure = isolated[_i / 2].measure;
    ck_assert_int_eq(shell("quadcert rule %s --measure %s --digits %d | %s >short.txt; "
                           "quadcert rule %s --measure %s --digits 70 | %s >long.txt",
                           rule, measure, _i % 2 ? 8 : 15, rows, rule, measure, rows)
                         ->code,
                     0);
    yajl_val json = quadcert_json("refine short.txt --measure %s", measure);
    ck_assert(json_flag(json, "certified"));
    ck_assert_int_eq(json_count(json, "degree"), isolated[_i / 2].degree);
    ck_assert_ptr_null(json_find(json, "degree_may_be_higher"));
    ck_assert_int_eq(json_count(json, "orbits"), isolated[_i / 2].orbits);
    ck_assert_int_eq(json_length(json, "moved"), 0);
    ck_assert(json_flag(json, "isolated") && json_flag(json, "inside"));
    ck_assert(json_flag(json, "positive") == (strstr(rule, "eleven") == NULL));
    const run_result *run = shell(
        "quadcert refine short.txt --measure %s --digits 70 | %s | diff - long.txt", measure, rows);
    ck_assert_msg(run->code == 0, "%s", run->out);
}
END_TEST

START_TEST(no_certificate_for_one_degree_more)
{
    const char *measure = isolated[_i / 2].measure;
    shell("quadcert rule %s --measure %s --digits %d -o short.txt", isolated[_i / 2].rule, measure,
          _i % 2 ? 8 : 15);
    char arguments[128];
    (void)snprintf(arguments, sizeof arguments, "refine short.txt --measure %s --degree %ld",
                   measure, isolated[_i / 2].degree + 1);
    assert_refused(arguments, 3, "no rule of degree");
}
END_TEST

void recover_tests(TCase *tests)
{
    tcase_add_loop_test(tests, closed_forms_come_back, 0, 2 * ISOLATED);
    tcase_add_loop_test(tests, no_certificate_for_one_degree_more, 0, 2 * ISOLATED);
}
