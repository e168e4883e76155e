/* Rules from a recurrence, in O(n^2), against FLINT's Gauss-Legendre table of the same size. */
#include "bench.h"

#define DIGITS 100

static void compare(const char *family, const char *measure, long nodes)
{
    char job[80];
    (void)snprintf(job, sizeof job, "%s:%ld on %s, %d digits", family, nodes, measure, DIGITS);
    const double ours = bench_table_seconds(family, measure, nodes, DIGITS, 1);
    bench_row(job, ours, bench_legendre_peer_seconds(nodes - nodes % 2, DIGITS), 0.1);
}

/* Poisson's recurrence has neither symmetry nor a fast path. */
void bench_recurrence_rules(void)
{
    compare("gauss", "poisson:1000", 1000);
    compare("kronrod", "legendre", 2001);
}
