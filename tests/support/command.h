/* Running the built command as a user would, and reading what it says. */
#ifndef QC_TESTS_COMMAND_H
#define QC_TESTS_COMMAND_H

#include <stdbool.h>

#include <yajl/yajl_tree.h>

/* Valid until the next run. */
typedef struct {
    int code;
    const char *out;
    const char *err;
    yajl_val json; /* NULL unless the output is JSON */
} run_result;

#define TEST_PRINTF __attribute__((format(printf, 1, 2)))

/* Runs a shell line in the test's own scratch folder, with the built programs on the PATH. */
TEST_PRINTF const run_result *shell(const char *format, ...);

/* Runs `quadcert ARGUMENTS --format json`, which must exit 0. */
TEST_PRINTF yajl_val quadcert_json(const char *format, ...);

/* `quadcert ARGUMENTS` must exit with `code`, print nothing, and give one line with `cause` in it.
 */
void assert_refused(const char *arguments, int code, const char *cause);

/* Whether a program is on the PATH. If not, says that the test is skipped; or, under CI=true,
 * fails. */
bool has_tool(const char *name);

/* Writes a file in the scratch folder, and returns its full path, valid until the next call. */
const char *write_file(const char *name, const char *content);

/* `path` is keys and indices joined by dots, as "claims.0.verdict". NULL if there is nothing. */
yajl_val json_find(yajl_val value, const char *path);

/* These fail the test unless the path leads to a value of their type. */
const char *json_text(yajl_val value, const char *path);
long json_count(yajl_val value, const char *path);
bool json_flag(yajl_val value, const char *path);
long json_length(yajl_val value, const char *path);
yajl_val json_item(yajl_val value, const char *path, long index);

/* The strings of an array joined by blanks, valid until the next call. */
const char *json_joined(yajl_val value, const char *path);

#endif
