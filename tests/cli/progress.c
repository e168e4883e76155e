#include <fcntl.h>
#include <unistd.h>

#include "support/command.h"
#include "support/suite.h"

/* The moments come late through a pipe, so the bar is due however fast the machine is. */
START_TEST(a_terminal_gets_a_bar_that_is_wiped_at_the_end)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const run_result *result =
        shell("mkfifo m; { sleep 1; printf '1\\n0\\n1\\n0\\n'; } >m & "
              "{ quadcert rule gauss:2 --measure moments:m --digits 3; printf . >&2; } 2>%s",
              ptsname(terminal));
    ck_assert_ptr_nonnull(strstr(result->out, "0.500"));
    char shown[1024] = "";
    for (size_t length = 0; strchr(shown, '.') == NULL; length++)
        ck_assert(length + 1 < sizeof shown && read(terminal, shown + length, 1) == 1);
    ck_assert_msg(strncmp(shown, "\r[#", 3) == 0 && strstr(shown, " left") != NULL &&
                      strstr(shown, "          \r.") != NULL,
                  "%s", shown);
    close(terminal);
}
END_TEST

void progress_tests(TCase *tests)
{
    tcase_add_test(tests, a_terminal_gets_a_bar_that_is_wiped_at_the_end);
}
