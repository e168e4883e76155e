/* The thread contract: objects do not change once built, so any thread may read them. Only this
   file starts threads, never more than the caller allows, and all have ended when it returns. */
#ifndef QC_BASE_THREADS_H
#define QC_BASE_THREADS_H

#include <flint/flint.h>

/* The first member of a struct that holds the work. */
typedef struct qc_job qc_job;
struct qc_job {
    void (*run)(qc_job *self, slong part);
};

/* Runs parts 0 .. parts - 1 at once, one of them in the calling thread. */
void qc_run_parts(qc_job *job, slong parts);

#endif
