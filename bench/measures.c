/* Gauss tables on measures without a classical recurrence, beside Gauss-Legendre of that size. */
#include "bench.h"

#define DIGITS 30

void bench_measures(void)
{
    static const struct {
        long nodes;
        const char *measure, *interval;
    } tables[] = {{200, "log", NULL},
                  {100, "lognormal", NULL},
                  {100, "weight:exp(-x^4)", "-inf,inf"},
                  {100, "weight:-log(x)*sqrt(1-x)", "0,1"}};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        const long nodes = tables[i].nodes;
        char job[80];
        (void)snprintf(job, sizeof job, "gauss:%ld, %s", nodes, tables[i].measure);
        bench_row(job, bench_gauss_seconds(tables[i].measure, tables[i].interval, nodes, DIGITS),
                  bench_gauss_seconds("legendre", NULL, nodes, DIGITS), 0);
    }
}
