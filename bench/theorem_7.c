/* Theorem 7 on Morrow-Patterson nodes, against the entries of K alone summed in qqbar. */
#include "bench.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include <flint/qqbar.h>

#define DEADLINE_SECONDS 60
#define TARGET 10
#define HEADLINE_M 10

typedef struct {
    bench_task task;
    long m;
} theorem_task;

static void run_ours(const bench_task *task)
{
    const theorem_task *self = (const theorem_task *)task;
    char nodes[48];
    (void)snprintf(nodes, sizeof nodes, "morrow-patterson:%ld", self->m);
    const qc_instance instance = {.claim = "theorem-7",
                                  .measure_names = (const char *const[]){"chebyshev2"},
                                  .measure_count = 1,
                                  .measure_options = {.dimension = 2},
                                  .nodes = nodes,
                                  .precision = {QC_DIGITS, 30, 1}};
    qc_error error;
    qc_outcome outcome;
    qc_report *report = qc_report_new(NULL);
    bench_require(qc_prove(&outcome, report, &instance, &error), &error);
    bench_require(qc_report_write(bench_sink(), report, "text", &error), &error);
    qc_report_free(report);
    if (outcome.verdict != QC_CLAIM_HOLDS || !outcome.diagonal)
        abort();
}

/* U_0 .. U_m at cos(k pi/parts). These Chebyshev polynomials are orthonormal at mass 1. */
static void chebyshev_values(qqbar_ptr values, slong m, slong k, slong parts)
{
    qqbar_one(values);
    qqbar_cos_pi(values + 1, k, (ulong)parts);
    qqbar_mul_2exp_si(values + 1, values + 1, 1);
    for (slong l = 2; l <= m; l++) {
        qqbar_mul(values + l, values + 1, values + l - 1);
        qqbar_sub(values + l, values + l, values + l - 2);
    }
}

/* Two nodes, each as its U_l(x) and then its U_l(y). The sum over a + b <= m is nested, which keeps
   the inner sums in the small field of one axis. False if the deadline passes. */
static bool kernel_entry(qqbar_t entry, qqbar_srcptr one, qqbar_srcptr other, slong m,
                         double deadline)
{
    qqbar_t inner, term;
    qqbar_init(inner);
    qqbar_init(term);
    qqbar_zero(entry);
    slong b = 0;
    for (; b <= m && bench_now() < deadline; b++) {
        qqbar_mul(term, one + m + 1 + b, other + m + 1 + b);
        qqbar_add(inner, inner, term);
        qqbar_mul(term, one + m - b, other + m - b);
        qqbar_mul(term, term, inner);
        qqbar_add(entry, entry, term);
    }
    qqbar_clear(term);
    qqbar_clear(inner);
    return b > m;
}

/* The seconds for the upper half of K, or infinity past the deadline. The peer is given the basis
   in closed form, and is spared the moment equations. */
static double peer_seconds(slong m)
{
    const double start = bench_now();
    const slong n = (m + 1) * (m + 2) / 2, stride = 2 * (m + 1);
    qqbar_ptr values = _qqbar_vec_init(n * stride + 1), entry = values + n * stride;
    for (slong i = 1, k = 0; i <= m + 1; i++)
        for (slong j = 1 + i % 2; j <= m + 2; j += 2, k++) {
            chebyshev_values(values + k * stride, m, i, m + 2);
            chebyshev_values(values + k * stride + m + 1, m, j, m + 3);
        }
    bool in_time = true;
    for (slong i = 0; i < n && in_time; i++)
        for (slong j = i; j < n && in_time; j++) {
            in_time = kernel_entry(entry, values + i * stride, values + j * stride, m,
                                   start + DEADLINE_SECONDS);
            if (in_time && qqbar_is_zero(entry) == (i == j))
                abort();
        }
    _qqbar_vec_clear(values, n * stride + 1);
    return in_time ? bench_now() - start : INFINITY;
}

static double our_seconds(long m)
{
    const theorem_task ours = {{run_ours}, m};
    return bench_seconds(&ours.task);
}

void bench_theorem_7(void)
{
    long m = 1;
    double peer = peer_seconds(m);
    for (double next = peer_seconds(m + 1); isfinite(next); next = peer_seconds(m + 1)) {
        m++;
        peer = next;
    }
    char job[64];
    (void)snprintf(job, sizeof job, "theorem-7, m = %ld (qqbar misses %d s at m = %ld)", m,
                   DEADLINE_SECONDS, m + 1);
    bench_row(job, our_seconds(m), peer, TARGET);
    (void)snprintf(job, sizeof job, "theorem-7, m = %d", HEADLINE_M);
    printf("%-58s %10.3g s\n", job, our_seconds(HEADLINE_M));
}
