/* Gauss tables on measures without a classical recurrence, beside Gauss-Legendre of that size. */
#include "bench.h"

typedef struct {
    bench_task task;
    const char *rule, *measure, *interval;
} table;

static void run(const bench_task *task)
{
    const table *self = (const table *)task;
    const qc_measure_options options = {.interval = self->interval};
    const qc_precision precision = {QC_DIGITS, 30, 1};
    qc_error error;
    qc_measure *measure = NULL;
    qc_nodes *nodes = NULL;
    qc_rule *rule = NULL;
    qc_report *report = qc_report_new(NULL);
    bench_require(qc_measure_new(&measure, self->measure, &options, &error), &error);
    bench_require(qc_nodes_new(&nodes, self->rule, measure, &error), &error);
    bench_require(qc_rule_new(&rule, nodes, &error), &error);
    bench_require(qc_report_rule(report, rule, &precision, &error), &error);
    qc_report_free(report);
    qc_rule_free(rule);
    qc_nodes_free(nodes);
    qc_measure_free(measure);
}

void bench_measures(void)
{
    static const table tables[] = {{{run}, "gauss:200", "log", NULL},
                                   {{run}, "gauss:100", "lognormal", NULL},
                                   {{run}, "gauss:100", "weight:exp(-x^4)", "-inf,inf"},
                                   {{run}, "gauss:100", "weight:-log(x)*sqrt(1-x)", "0,1"}};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        const table peer = {{run}, tables[i].rule, "legendre", NULL};
        char job[80];
        (void)snprintf(job, sizeof job, "%s, %s", tables[i].rule, tables[i].measure);
        bench_row(job, bench_seconds(&tables[i].task), bench_seconds_within(&peer.task, 0.2), 0);
    }
}
