#include "base/memory.h"

#include <math.h>
#include <sys/resource.h>
#include <unistd.h>

/* Less than this is not worth a call to the system. */
#define SMALL_BYTES 16e6

static double own_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY
               ? (double)limit.rlim_cur
               : INFINITY;
}

qc_status qc_memory_check(double bytes, const char *what, qc_error *error)
{
    if (bytes < SMALL_BYTES)
        return QC_OK;
    const double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    const double most =
        fmin(machine > 0 ? machine : INFINITY, fmin(own_limit(RLIMIT_AS), own_limit(RLIMIT_DATA)));
    if (bytes <= most)
        return QC_OK;
    return qc_fail(error, QC_TOO_LARGE,
                   "%s would take about %.0f MB, past the limit of %.0f MB of memory that this "
                   "process has",
                   what, bytes / 1e6, most / 1e6);
}
