#include <stdlib.h>

#include <flint/flint.h>

#include "support/suite.h"

/* Generous, for the sanitizers: it only stops a test that hangs. */
#define SECONDS_FOR_A_TEST 300

#define SUITE(name) void name##_tests(TCase *tests);
#include "suites.def"
#undef SUITE

static void add(Suite *suite, const char *name, void (*fill)(TCase *))
{
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, SECONDS_FOR_A_TEST);
    fill(tests);
    suite_add_tcase(suite, tests);
}

int main(void)
{
    Suite *suite = suite_create("quadcert");
#define SUITE(name) add(suite, #name, name##_tests);
#include "suites.def"
#undef SUITE

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner), run = srunner_ntests_run(runner);
    srunner_free(runner);
    flint_cleanup_master(); /* so that Valgrind can tell a leaked fmpz from a cached one */
    return failed == 0 && run > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
