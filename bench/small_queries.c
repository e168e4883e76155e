/* A small query of each command, from start to exit, beside a program that only loads the same
   libraries. */
#include "bench.h"

#include <math.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <flint/flint.h>

#include "base/text.h"

#define TARGET 3
#define ROUNDS 60
#define MOST_WORDS 16

extern char **environ;

static const struct {
    const char *line, *input;
} queries[] = {
    {"rule gauss:10", ""},
    {"rule kronrod:15 --round binary64 --format c", ""},
    {"rule --measure triangle --degree 5", ""},
    {"poly -n 5 --measure normal --exact", ""},
    {"kernel poly:5 --nodes list:-1,0,1 --exact", ""},
    {"bq --nodes gauss:4 --kernel poly:9 --exact", ""},
    {"bq --nodes equispaced:8 --kernel matern:5/2,ell=1", ""},
    {"bq --nodes gauss:5 --kernel gaussian:ell=1 --integrand exp(x)", ""},
    {"prove theorem-4 --nodes gauss:3", ""},
    {"prove theorem-7 --measure triangle -m 1 --nodes data:triangle-midpoints", ""},
    {"check - --against gauss:2", "-0.577350269190 1\n0.577350269190 1\n"},
    {"check -",
     "-1.224744871392 0.295408975151\n0 1.181635900604\n1.224744871392 0.295408975151\n"},
    {"check - --measure triangle", "0.5 0 0.16666667\n0 0.5 0.16666667\n0.5 0.5 0.16666667\n"},
    {"refine - --measure legendre", "-0.577350269190 1\n0.577350269190 1\n"},
    {"refine - --measure triangle --degree 2",
     "0.16666667 0.16666667 0.16666667\n0.66666667 0.16666667 0.16666667\n"
     "0.16666667 0.66666667 0.16666667\n"},
    {"list", ""}};

static double seconds_to_run(char *const *words, FILE *input)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(bench_sink()), STDOUT_FILENO);
    (void)lseek(fileno(input), 0, SEEK_SET);
    pid_t child = 0;
    int outcome = -1;
    const double start = bench_now();
    if (posix_spawn(&child, words[0], &actions, NULL, words, environ) == 0)
        (void)waitpid(child, &outcome, 0);
    const double seconds = bench_now() - start;
    posix_spawn_file_actions_destroy(&actions);
    bench_require(outcome == 0 ? QC_OK : QC_BAD_INPUT, &(qc_error){"a small query failed"});
    return seconds;
}

/* The two take turns, so that both meet the same load. */
static void compare(const char *query, const char *text)
{
    char empty[] = "./empty-program", command[] = "./quadcert";
    char *line = qc_string("%s", query), *rest = line;
    char *words[MOST_WORDS] = {command};
    bool quoted = false;
    for (int count = 1;
         count < MOST_WORDS - 1 && (words[count] = qc_take_word(&rest, &quoted)) != NULL;)
        count++;
    FILE *input = tmpfile();
    (void)fputs(text, input);
    (void)fflush(input);
    double ours = INFINITY, peer = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        ours = fmin(ours, seconds_to_run(words, input));
        peer = fmin(peer, seconds_to_run((char *[]){empty, NULL}, input));
    }
    char *job = qc_string("%-72s %5.1f ms", query, 1e3 * ours);
    bench_figure(job, ours / peer, 0, TARGET);
    flint_free(job);
    (void)fclose(input);
    flint_free(line);
}

void bench_small_queries(void)
{
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++)
        compare(queries[i].line, queries[i].input);
}
