#include "cli/plot.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "write/error_plot.h"
#include "write/heat_map.h"
#include "write/plane_plot.h"
#include "write/plot.h"
#include "write/posterior_plot.h"

extern char **environ;

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, ending) == 0;
}

static qc_status tell_failure(FILE *messages, qc_error *error)
{
    char line[256], last[sizeof line] = "it gave no reason";
    rewind(messages);
    while (fgets(line, sizeof line, messages) != NULL) {
        line[strcspn(line, "\n")] = '\0';
        const char *words = qc_trim(line);
        if (*words != '\0')
            (void)snprintf(last, sizeof last, "%s", words);
    }
    return qc_fail(error, QC_WRITE_FAILED, "gnuplot failed: %s", last);
}

/* The switch keeps the user's start-up file out of the picture. */
static qc_status spawn(FILE *script, FILE *picture, FILE *messages, qc_error *error)
{
    char program[] = "gnuplot", plain[] = "--default-settings";
    char *const arguments[] = {program, plain, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(script), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(picture), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(messages), STDERR_FILENO);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, program, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    int outcome = -1;
    while (failure == 0 && waitpid(child, &outcome, 0) < 0 && errno == EINTR)
        ;
    if (failure != 0 || (WIFEXITED(outcome) && WEXITSTATUS(outcome) == 127))
        return qc_fail(error, QC_BAD_INPUT,
                       "--plot needs gnuplot on the PATH; install it (on Debian, gnuplot-nox)");
    return outcome == 0 ? QC_OK : tell_failure(messages, error);
}

/* Without a job, only tries whether gnuplot can draw this kind of picture. */
static qc_status run_gnuplot(FILE *picture, const cli_job *job, bool png, qc_error *error)
{
    FILE *script = tmpfile(), *messages = tmpfile();
    if (script != NULL && job != NULL && job->check != NULL)
        qc_write_error_plot(script, job->check, png);
    else if (script != NULL && job != NULL && job->curve != NULL)
        qc_write_posterior_plot(script, job->report, job->curve, png);
    else if (script != NULL && job != NULL && job->matrix != NULL)
        qc_write_heat_map(script, job->matrix, job->options.command, png);
    else if (script != NULL && job != NULL && job->measure->dimension == 2)
        qc_write_plane_plot(script, job->report, job->measure, png);
    else if (script != NULL && job != NULL)
        qc_write_plot(script, job->report, png);
    else if (script != NULL)
        (void)fprintf(script, "set terminal %s\n", png ? "pngcairo" : "svg");
    const qc_status status =
        script != NULL && messages != NULL && fseek(script, 0, SEEK_SET) == 0 && !ferror(script)
            ? spawn(script, picture != NULL ? picture : messages, messages, error)
            : qc_fail(error, QC_WRITE_FAILED, "cannot write a script for gnuplot: %s",
                      strerror(errno));
    if (script != NULL)
        (void)fclose(script);
    if (messages != NULL)
        (void)fclose(messages);
    return status;
}

qc_status cli_plot_open(cli_output *picture, const char *path, qc_error *error)
{
    const qc_status status = cli_output_open(picture, path, error);
    if (!has_ending(path, ".svg") && !has_ending(path, ".png"))
        return qc_fail(error, QC_BAD_INPUT, "--plot takes FILE.svg or FILE.png, not '%.60s'", path);
    return status == QC_OK ? run_gnuplot(NULL, NULL, has_ending(path, ".png"), error) : status;
}

qc_status cli_plot_draw(const cli_output *picture, const char *path, const cli_job *job,
                        qc_error *error)
{
    return run_gnuplot(picture->stream, job, has_ending(path, ".png"), error);
}
