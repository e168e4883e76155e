/* The largest Patterson rule, which should take seconds at most. */
#include "bench.h"

#define MOST_SECONDS 5

void bench_nested_rules(void)
{
    bench_figure("patterson:511, 34 digits, seconds",
                 bench_table_seconds("patterson", "legendre", 511, 34, 1), 0, MOST_SECONDS);
    bench_figure("patterson:511, 1000 digits, seconds",
                 bench_table_seconds("patterson", "legendre", 511, 1000, 1), 0, MOST_SECONDS);
}
