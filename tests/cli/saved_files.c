/* Files as spreadsheets and editors save them. */
#include "support/command.h"
#include "support/suite.h"

START_TEST(headings_order_the_axes)
{
    static const char *const files[] = {"y,x\n0.25,0.5\n", "X_2;X_1\n0,25;0,5\n",
                                        "[{\"y\": 0.25, \"x\": 0.5}]"};
    write_file("nodes", files[_i]);
    ck_assert_str_eq(json_joined(quadcert_json("bq file:nodes --dim 2 --kernel gaussian:ell=1 "
                                               "--digits 2"),
                                 "nodes.0"),
                     "0.50 0.25");
}
END_TEST

START_TEST(chosen_columns_keep_their_order)
{
    write_file("rule", "y,w,x\n1,1,0\n");
    const char *const check = "quadcert check rule --measure uniform --measure laguerre --strict "
                              "--degree 1";
    ck_assert_int_eq(shell("%s", check)->code, 0);
    ck_assert_int_eq(shell("%s --columns 3,1,2", check)->code, 0);
    ck_assert_int_eq(shell("%s --columns 1,3,2", check)->code, 1);
}
END_TEST

START_TEST(generators_may_be_a_table)
{
    /* The centre, four nodes on the axes and four on the diagonals. */
    write_file("table", "x;y\r\n0;0\r\n0,5;0\r\n0,75;0,75\r\n");
    ck_assert_int_eq(json_length(quadcert_json("rule symmetric:table --dim 2"), "nodes"), 9);
    write_file("table", "x,y\n0.5,0\n0,-0.5\n");
    assert_refused("rule symmetric:table --dim 2", 2, "same orbit as that on line 2");
    write_file("table", "x,y\n0.5,0\n\"1,234.5\",0\n");
    assert_refused("rule symmetric:table --dim 2", 2, "line 3");
}
END_TEST

START_TEST(values_may_have_remarks)
{
    write_file("values", "value,remark\n1.5,checked\n2.5,checked\n");
    ck_assert_str_eq(
        json_text(quadcert_json("bq gauss:2 --kernel poly:2 --values values --digits 2"), "mean"),
        "2.0");
    write_file("values", "x,value\n-0.57735,none\n0.57735,none\n");
    assert_refused("bq gauss:2 --kernel poly:2 --values values", 2, "line 2");
}
END_TEST

START_TEST(a_carriage_return_ends_a_line)
{
    write_file("rule", "{\"nodes\": [-0.577350269190, 0.577350269190],\r\"weights\": [1,\r3]}");
    write_file("manifest", "# tables\rrule --against gauss\r");
    const run_result *result = shell("quadcert check --manifest manifest --format json");
    ck_assert_int_eq(json_count(result->json, "checks.0.faults.0.line"), 3);
}
END_TEST

START_TEST(a_bad_vertex_has_its_line)
{
    write_file("rule", "0.5 1\n");
    write_file("vertices", "x\n0\nNaN\n");
    assert_refused("check rule --measure legendre --vertices vertices", 2, "vertices, line 3");
}
END_TEST

/* Only a build with clang's UndefinedBehaviorSanitizer can fail on an offset from a null pointer.
 */
START_TEST(an_assignment_may_lack_its_number)
{
    write_file("rule", "x(1) = 0.5d0, w(2) =%%");
    assert_refused("check rule", 2, "rule");
}
END_TEST

void saved_files_tests(TCase *tests);
void saved_files_tests(TCase *tests)
{
    tcase_add_loop_test(tests, headings_order_the_axes, 0, 3);
    tcase_add_test(tests, chosen_columns_keep_their_order);
    tcase_add_test(tests, generators_may_be_a_table);
    tcase_add_test(tests, values_may_have_remarks);
    tcase_add_test(tests, a_carriage_return_ends_a_line);
    tcase_add_test(tests, an_assignment_may_lack_its_number);
    tcase_add_test(tests, a_bad_vertex_has_its_line);
}
