#include "cli/output.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <flint/flint.h>

#include "base/text.h"

#define SLOTS 2

static char *volatile temporaries[SLOTS];

void cli_output_discard(void)
{
    for (int slot = 0; slot < SLOTS; slot++)
        if (temporaries[slot] != NULL)
            unlink(temporaries[slot]);
}

/* The handler stays until the files are gone, since a second signal may reach another thread. */
static void discard_and_die(int signal_number)
{
    cli_output_discard();
    (void)signal(signal_number, SIG_DFL);
    (void)raise(signal_number);
}

static void discard_on_signals(void)
{
    static const int signals[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                  SIGALRM, SIGUSR1, SIGUSR2, SIGABRT, SIGXCPU};
    const struct sigaction action = {.sa_handler = discard_and_die};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction old;
        if (sigaction(signals[i], NULL, &old) == 0 &&
            old.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(signals[i], &action, NULL);
    }
}

/* Signals wait until the handler knows the name. It is short, as the path's own may be the longest
   that there can be. */
static int make_temporary(const cli_output *output)
{
    const char *slash = strrchr(output->path, '/');
    char *name = qc_string("%.*squadcert.XXXXXX",
                           slash != NULL ? (int)(slash + 1 - output->path) : 0, output->path);
    sigset_t all, before;
    sigfillset(&all);
    discard_on_signals();
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const int descriptor = mkstemp(name);
    if (descriptor >= 0)
        temporaries[output->slot] = name;
    else
        flint_free(name);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return descriptor;
}

static qc_status fail(const char *path, qc_error *error)
{
    return qc_fail(error, QC_WRITE_FAILED, "cannot write '%.200s': %s", path, strerror(errno));
}

static mode_t default_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool is_standard_output(const char *path)
{
    return path == NULL || strcmp(path, "-") == 0;
}

bool cli_same_output(const char *path, const char *other)
{
    if (is_standard_output(path) || is_standard_output(other))
        return is_standard_output(path) && is_standard_output(other);
    struct stat first, second;
    if (stat(path, &first) != 0 || stat(other, &second) != 0)
        return strcmp(path, other) == 0;
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

qc_status cli_output_open(cli_output *output, const char *path, qc_error *error)
{
    *output = (cli_output){stdout, NULL, temporaries[0] != NULL};
    if (is_standard_output(path))
        return QC_OK;
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { /* a device or a pipe must not be replaced */
        output->stream = fopen(path, "w");
        return output->stream != NULL ? QC_OK : fail(path, error);
    }
    output->stream = NULL;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT || *path == '\0')
        return fail(path, error);

    char *target = realpath(path, NULL); /* a link stays a link */
    output->path = qc_string("%s", target != NULL ? target : path);
    free(target);
    const int descriptor = make_temporary(output);
    if (descriptor < 0)
        return fail(path, error);
    fchmod(descriptor, exists ? old.st_mode & 0777 : default_mode());
    output->stream = fdopen(descriptor, "w");
    return output->stream != NULL ? QC_OK : fail(path, error);
}

qc_status cli_output_close(cli_output *output, qc_status status, qc_error *error)
{
    if (output->stream != NULL) {
        const bool damaged = ferror(output->stream);
        if (((output->stream == stdout ? fflush : fclose)(output->stream) != 0 || damaged) &&
            status == QC_OK)
            status = fail(output->path != NULL ? output->path : "the output", error);
    }
    char *name = temporaries[output->slot];
    if (name != NULL && status == QC_OK && rename(name, output->path) != 0)
        status = fail(output->path, error);
    if (name != NULL && status != QC_OK)
        unlink(name);
    temporaries[output->slot] = NULL;
    flint_free(name);
    flint_free(output->path);
    return status;
}
