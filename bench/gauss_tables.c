/* Gauss-Legendre tables, computed and printed, against arb_hypgeom_legendre_p_ui_root. */
#include "bench.h"

#include <flint/arb.h>
#include <flint/arb_hypgeom.h>

typedef struct {
    bench_task task;
    long nodes, digits;
} table_task;

static void run_ours(const bench_task *task)
{
    const table_task *self = (const table_task *)task;
    char name[32];
    (void)snprintf(name, sizeof name, "gauss:%ld", self->nodes);
    const qc_precision precision = {QC_DIGITS, self->digits, 1};
    qc_error error;
    qc_measure *measure = NULL;
    qc_nodes *nodes = NULL;
    qc_rule *rule = NULL;
    qc_report *report = qc_report_new(NULL);
    bench_require(qc_measure_new(&measure, "legendre", NULL, &error), &error);
    bench_require(qc_nodes_new(&nodes, name, measure, &error), &error);
    bench_require(qc_rule_new(&rule, nodes, &error), &error);
    bench_require(qc_report_rule(report, rule, &precision, &error), &error);
    bench_require(qc_report_write(bench_sink(), report, "text", &error), &error);
    qc_report_free(report);
    qc_rule_free(rule);
    qc_nodes_free(nodes);
    qc_measure_free(measure);
}

/* The peer has symmetry too: it computes and formats half the rows, and prints each twice. It is
   spared the proof that its digits are correctly rounded. */
static void run_peer(const bench_task *task)
{
    const table_task *self = (const table_task *)task;
    const slong prec = self->digits * 3322 / 1000 + 16;
    arb_t node, weight;
    arb_init(node);
    arb_init(weight);
    for (slong k = 0; k < (self->nodes + 1) / 2; k++) {
        arb_hypgeom_legendre_p_ui_root(node, weight, (ulong)self->nodes, (ulong)k, prec);
        char *x = arb_get_str(node, self->digits, ARB_STR_NO_RADIUS);
        char *w = arb_get_str(weight, self->digits, ARB_STR_NO_RADIUS);
        (void)fprintf(bench_sink(), "-%s %s\n%s %s\n", x, w, x, w);
        flint_free(x);
        flint_free(w);
    }
    arb_clear(node);
    arb_clear(weight);
}

static void compare(long nodes, long digits, double target)
{
    const table_task ours = {{run_ours}, nodes, digits}, peer = {{run_peer}, nodes, digits};
    char job[64];
    (void)snprintf(job, sizeof job, "rule gauss:%ld --digits %ld", nodes, digits);
    const double our_seconds = bench_seconds(&ours.task);
    bench_row(job, our_seconds, bench_seconds(&peer.task), target);
}

void bench_gauss_tables(void)
{
    compare(1000, 100, 3);
    compare(100000, 100, 3);
}
