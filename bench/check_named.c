/* Checking a table against its named rule, from the file to the report, beside writing that table.
 */
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "bench.h"

#include <flint/flint.h>

#define MOST_RATIO 2
#define BUDGET 0.3

typedef struct {
    bench_task task;
    const char *rule, *measure;
    qc_precision precision;
    const char *path;
} job;

static void write_table(const job *self, FILE *stream)
{
    qc_error error;
    qc_measure *measure = NULL;
    qc_nodes *nodes = NULL;
    qc_rule *rule = NULL;
    qc_report *report = qc_report_new(NULL);
    bench_require(qc_measure_new(&measure, self->measure, NULL, &error), &error);
    bench_require(qc_nodes_new(&nodes, self->rule, measure, &error), &error);
    bench_require(qc_rule_new(&rule, nodes, &error), &error);
    bench_require(qc_report_rule(report, rule, &self->precision, &error), &error);
    bench_require(qc_report_write(stream, report, "csv", &error), &error);
    qc_report_free(report);
    qc_rule_free(rule);
    qc_nodes_free(nodes);
    qc_measure_free(measure);
}

static void generate(const bench_task *task)
{
    write_table((const job *)task, bench_sink());
}

static void store(const job *self)
{
    FILE *stream = fopen(self->path, "w");
    if (stream == NULL)
        exit(EXIT_FAILURE);
    write_table(self, stream);
    (void)fclose(stream);
}

static void check(const bench_task *task)
{
    const job *self = (const job *)task;
    qc_error error = {"a right table fails"};
    qc_measure *measure = NULL;
    qc_check *outcome = NULL;
    qc_report *report = qc_report_new(NULL);
    bench_require(qc_measure_new(&measure, self->measure, NULL, &error), &error);
    const qc_check_options options = {.measure = measure, .against = self->rule};
    bench_require(qc_check_file(&outcome, self->path, NULL, &options, &error), &error);
    bench_require(qc_check_passed(outcome) ? QC_OK : QC_BAD_INPUT, &error);
    qc_report_check(report, outcome);
    bench_require(qc_report_write(bench_sink(), report, "text", &error), &error);
    qc_report_free(report);
    qc_check_free(outcome);
    qc_measure_free(measure);
}

void bench_check_named(void)
{
    static const struct {
        const char *rule, *measure;
        long digits; /* 0 for doubles */
    } cases[] = {{"gauss:2", "legendre", 16},
                 {"gauss:3", "legendre", 0},
                 {"gauss:5", "legendre", 34},
                 {"gauss:9", "hermite", 16},
                 {"gauss:10", "legendre", 16},
                 {"gauss:10", "legendre", 0},
                 {"gauss:100", "legendre", 0},
                 {"gauss:1000", "legendre", 34},
                 {"gauss:1000", "legendre", 1000},
                 {"gauss:10000", "hermite", 16},
                 {"lobatto:10000", "jacobi:1/4,0", 0},
                 {"kronrod:201", "legendre", 34},
                 {"clenshaw-curtis:4097", "legendre", 0},
                 {"gauss:100000", "chebyshev1", 16},
                 {"gauss:100000", "legendre", 100},
                 {"gauss:1000000", "legendre", 16},
                 {"gauss:1000000", "legendre", 0}};
    const char *folder = getenv("TMPDIR");
    char *path = qc_string("%s/quadcert-bench-XXXXXX", folder != NULL ? folder : "/tmp");
    const int descriptor = mkstemp(path);
    for (size_t i = 0; i < sizeof cases / sizeof *cases && descriptor >= 0; i++) {
        const long digits = cases[i].digits;
        job self = {{generate},
                    cases[i].rule,
                    cases[i].measure,
                    {digits > 0 ? QC_DIGITS : QC_BINARY64, digits, 1},
                    path};
        store(&self);
        const double writing = bench_seconds_within(&self.task, BUDGET);
        self.task.run = check;
        const double checking = bench_seconds_within(&self.task, BUDGET);
        char *name =
            qc_string("%s, %s, %ld %s: %.3g s to check, over %.3g s", self.rule, self.measure,
                      digits > 0 ? digits : 53, digits > 0 ? "digits" : "bits", checking, writing);
        bench_figure(name, checking / writing, 0, MOST_RATIO);
        flint_free(name);
    }
    if (descriptor >= 0) {
        (void)close(descriptor);
        (void)unlink(path);
    }
    flint_free(path);
}
