#include "support/command.h"
#include "support/suite.h"

START_TEST(the_readme_shows_real_output)
{
    const run_result *result = shell(
        "sed -n '/^```console/,/^```$/p' \"$QUADCERT_SOURCE/README.md\" | grep -v '^```' >shown; "
        "sed -n 's/^[$] //p' shown | sh >real; grep -v '^[$]' shown | diff - real && wc -l <real");
    ck_assert_msg(result->code == 0, "%s", result->out);
    ck_assert_int_ge(strtol(result->out, NULL, 10), 10);
}
END_TEST

void readme_tests(TCase *tests);
void readme_tests(TCase *tests)
{
    tcase_add_test(tests, the_readme_shows_real_output);
}
