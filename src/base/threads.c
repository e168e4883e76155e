#include "base/threads.h"

#include <pthread.h>
#include <stdbool.h>

typedef struct {
    pthread_t thread;
    bool started;
    qc_job *job;
    slong part;
} worker;

static void *work(void *argument)
{
    const worker *self = argument;
    self->job->run(self->job, self->part);
    flint_cleanup(); /* FLINT's and MPFR's caches are per thread */
    return NULL;
}

void qc_run_parts(qc_job *job, slong parts)
{
    worker *workers = flint_calloc((size_t)parts, sizeof *workers);
    for (slong part = 1; part < parts; part++) {
        workers[part].job = job;
        workers[part].part = part;
        workers[part].started = !pthread_create(&workers[part].thread, NULL, work, workers + part);
    }
    for (slong part = 0; part < parts; part++) {
        if (workers[part].started)
            pthread_join(workers[part].thread, NULL);
        else
            job->run(job, part);
    }
    flint_free(workers);
}
