/* The recipes for other projects' CI pass on right tables, and name a typo. */
#include "support/command.h"
#include "support/suite.h"

static const struct {
    const char *tool, *line;
} recipes[] = {{"pytest-3", "pytest-3 -q -p no:cacheprovider ci"},
               {"cmake", "cmake -S ci -B made && cd made && ctest --output-on-failure"}};

START_TEST(a_recipe_passes_and_then_names_each_typo)
{
    if (!has_tool(recipes[_i].tool))
        return;
    ck_assert_int_eq(
        shell("rm -rf ci made; cp -R \"$QUADCERT_SOURCE/examples/ci\" . && chmod -R u+w ci")->code,
        0);
    const run_result *run = shell("%s", recipes[_i].line);
    ck_assert_msg(run->code == 0, "%s%s", run->out, run->err);

    shell("cd ci/tables && sed 's/0.3818300505051189/0.3818300505051889/' gauss7.h >t && mv t "
          "gauss7.h && "
          "sed 's/0.112500000000/0.112500001000/' triangle5.csv >t && mv t triangle5.csv");
    run = shell("%s", recipes[_i].line);
    ck_assert_int_ne(run->code, 0);
    ck_assert_msg(strstr(run->out, "0.3818300505051189") != NULL &&
                      strstr(run->out, "0.112500001000") != NULL,
                  "%s", run->out);
}
END_TEST

void recipes_tests(TCase *tests);
void recipes_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_recipe_passes_and_then_names_each_typo, 0,
                        sizeof recipes / sizeof *recipes);
}
