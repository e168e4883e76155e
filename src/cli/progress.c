#include "cli/progress.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

#define SECONDS_BETWEEN_BARS 0.25
#define BAR_CELLS 30
#define LINE_WIDTH 60

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void update(qc_progress *progress, double share)
{
    cli_progress *bar = (cli_progress *)progress;
    const double time = now(), done = fmin(1, share);
    if (time - bar->drawn < SECONDS_BETWEEN_BARS || done < 0.005)
        return;
    bar->drawn = time;
    bar->visible = true;
    const long left = lround(ceil((time - bar->started) * (1 - done) / done));
    (void)fprintf(stderr, "\r[%-*.*s] %3d%%  %ld:%02ld left  ", BAR_CELLS, (int)(done * BAR_CELLS),
                  "##############################", (int)(100 * done), left / 60, left % 60);
}

qc_progress *cli_progress_start(cli_progress *bar)
{
    const double time = now();
    *bar = (cli_progress){{update}, time, time, false};
    return isatty(STDERR_FILENO) ? &bar->progress : NULL;
}

void cli_progress_end(cli_progress *bar)
{
    if (bar->visible)
        (void)fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    bar->visible = false;
}
