/* Running the instances that proofs/ records for each claim. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "claim/claim.h"
#include "measure/measure.h"
#include "number/binary.h"
#include "read/file.h"
#include "read/table.h"

#define MAX_AXES 8
#define MAX_LINES 10000

/* One line: instance measure=M [dim=D] [nodes=...] [n=...] [m=...] [p=...] [basis=...] [expect=...]
 */
typedef struct {
    qc_instance instance;
    const char *axes[MAX_AXES];
    slong axis_count;
    const char *dimension;
    const char *expect;
} entry_line;

/* What the instances of one claim add up to. */
typedef struct {
    const char *says;
    const char *recorded;
    qc_verdict verdict;
    bool expectations_met;
    slong least_size, most_size;
    double noise;
    qc_report *measures, *instances, *cases;
} tally;

static qc_status read_line(entry_line *line, char *text, qc_error *error)
{
    qc_instance *instance = &line->instance;
    const struct {
        const char *key;
        const char **value;
    } fields[] = {{"dim=", &line->dimension},   {"expect=", &line->expect},
                  {"nodes=", &instance->nodes}, {"basis=", &instance->basis},
                  {"n=", &instance->n},         {"m=", &instance->m},
                  {"p=", &instance->p}};
    char *rest = NULL;
    for (char *word = strtok_r(text, " ", &rest); word != NULL; word = strtok_r(NULL, " ", &rest)) {
        const char **value = NULL;
        for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
            if (strncmp(word, fields[i].key, strlen(fields[i].key)) == 0)
                value = fields[i].value;
        if (strncmp(word, "measure=", 8) == 0 && line->axis_count < MAX_AXES)
            value = line->axes + line->axis_count++;
        if (value == NULL)
            return qc_fail(error, QC_BAD_INPUT, "unknown field '%.40s'", word);
        *value = strchr(word, '=') + 1;
    }
    return QC_OK;
}

static void note_measure(qc_report *measures, const char *name)
{
    for (slong i = 0; i < measures->length; i++)
        if (strcmp(qc_series_at(measures, i), name) == 0)
            return;
    qc_add_text(measures, NULL, NULL, "%s", name);
}

static void add_noise(qc_report *record, double noise)
{
    qc_add_owned(record, "noise", "largest noise in double at an exact 0",
                 qc_double_digits(noise, 2));
}

static void count(tally *sum, const qc_decision *decision, const entry_line *line)
{
    const qc_outcome outcome = decision->outcome;
    if (outcome.verdict == QC_CLAIM_REFUTED || sum->verdict == QC_CLAIM_HOLDS)
        sum->verdict = outcome.verdict;
    if (line->expect != NULL && outcome.diagonal != (strcmp(line->expect, "diagonal") == 0))
        sum->expectations_met = false;
    const slong size = qc_report_find(decision->record, "size")->count;
    sum->least_size = FLINT_MIN(sum->least_size, size);
    sum->most_size = FLINT_MAX(sum->most_size, size);
    sum->noise = fmax(sum->noise, decision->noise);
    const char *measure = line->instance.measure->name;
    note_measure(sum->measures, measure);

    const qc_report *rule = qc_report_find(decision->record, "rule");
    qc_report *row = qc_add_record(sum->instances, NULL, NULL);
    qc_add_text(row, "measure", "measure", "%s", measure);
    if (rule != NULL)
        qc_add_text(row, "rule", "nodes", "%s", rule->text);
    qc_add_count(row, "size", "n", size);
    qc_add_text(row, "verdict", "verdict", "%s", qc_verdict_name(outcome.verdict));
    if (line->instance.cross_check)
        add_noise(row, decision->noise);
    qc_add_text(row, "finding", "finding", "%s", decision->finding);

    const qc_report *cases = qc_report_find(decision->record, "cases");
    for (slong i = 0; i < cases->length; i++)
        qc_add_count(qc_add_copy(sum->cases, cases->items[i]), "instance", NULL,
                     sum->instances->length - 1);
}

static qc_status run_instance(tally *sum, const char *text, const qc_instance *options,
                              qc_error *error)
{
    entry_line line = {.instance = *options};
    char *words = qc_string("%s", text);
    qc_measure_options shape = {.normalize = true};
    qc_measure *measure = NULL;
    qc_status status = read_line(&line, words, error);
    if (status == QC_OK && line.dimension != NULL)
        status = qc_parse_count(&shape.dimension, line.dimension, 1, MAX_AXES, "dim", error);
    if (status == QC_OK)
        status = qc_measure_new_product(&measure, line.axes, line.axis_count, &shape, error);
    if (status == QC_OK) {
        line.instance.measure = measure;
        qc_report *scratch = qc_report_new(NULL);
        qc_decision decision;
        status = qc_decide(&decision, scratch, &line.instance, error);
        if (status == QC_OK)
            count(sum, &decision, &line);
        qc_decision_clear(&decision);
        qc_report_free(scratch);
    }
    qc_measure_free(measure);
    flint_free(words);
    return status;
}

static qc_status run_line(tally *sum, const char *line, const qc_instance *options, qc_error *error)
{
    if (strncmp(line, "instance ", 9) == 0)
        return run_instance(sum, line + 9, options, error);
    if (strncmp(line, "verdict ", 8) == 0)
        sum->recorded = line + 8;
    else if (strncmp(line, "says ", 5) == 0)
        sum->says = line + 5;
    else
        return qc_fail(error, QC_BAD_INPUT, "a line starts with says, verdict or instance");
    return QC_OK;
}

static bool add_summary(qc_report *record, const tally *sum, const qc_entry *claim,
                        bool cross_check)
{
    const char *verdict = qc_verdict_name(sum->verdict);
    const bool as_recorded = sum->expectations_met && strcmp(verdict, sum->recorded) == 0;
    qc_add_text(record, "id", "claim", "%s", claim->name);
    qc_add_text(record, NULL, "says", "%s", sum->says);
    qc_add_text(record, "statement", NULL, "%s", claim->summary);
    qc_add_text(record, "verdict", NULL, "%s", verdict);
    qc_add_text(record, NULL, "verdict", "%s%s", verdict, as_recorded ? "" : " (NOT AS RECORDED)");
    qc_add_flag(record, "as_recorded", NULL, as_recorded);
    qc_add_text(record, "scope", "covered, exactly", "%ld instances, %ld measures, n = %ld..%ld",
                sum->instances->length, sum->measures->length, sum->least_size, sum->most_size);
    if (cross_check)
        add_noise(record, sum->noise);
    qc_add_copy(record, sum->instances);
    qc_add_copy(record, sum->cases);
    return as_recorded;
}

static qc_status run_claim(bool *as_recorded, qc_report *record, const qc_entry *claim,
                           const qc_instance *options, qc_error *error)
{
    char *path = qc_string("proofs/%s.txt", claim->name);
    qc_table table;
    qc_status status = qc_table_parse(&table, qc_shipped_text(path), path,
                                      (qc_shape){0, MAX_LINES, "lines"}, error);
    flint_free(path);
    if (status != QC_OK)
        return status;

    const qc_instance shared = {.claim = claim->name,
                                .variance = options->variance,
                                .cross_check = options->cross_check,
                                .precision = options->precision};
    qc_report *scratch = qc_report_new(NULL);
    tally sum = {"",
                 "",
                 QC_CLAIM_HOLDS,
                 true,
                 WORD_MAX,
                 0,
                 0,
                 qc_add_list(scratch, NULL, NULL),
                 qc_add_list(scratch, "instances", ""),
                 qc_add_list(scratch, "cases", NULL)};
    for (slong i = 0; i < table.length && status == QC_OK; i++)
        status =
            qc_table_place(&table, i, run_line(&sum, table.cells[i].text, &shared, error), error);
    if (status == QC_OK && !add_summary(record, &sum, claim, options->cross_check))
        *as_recorded = false;
    qc_report_free(scratch);
    qc_table_clear(&table);
    return status;
}

qc_status qc_prove_recorded(bool *as_recorded, qc_report *report, const char *claim,
                            const qc_instance *options, qc_error *error)
{
    *as_recorded = true;
    qc_report *claims = qc_add_list(report, "claims", "");
    const qc_entry *entry = NULL;
    if (claim != NULL) {
        const qc_status status =
            qc_catalogue_find(&entry, qc_claim_catalogue, claim, "claim", error);
        return status == QC_OK
                   ? run_claim(as_recorded, qc_add_record(claims, NULL, ""), entry, options, error)
                   : status;
    }
    qc_status status = QC_OK;
    for (slong i = 0; status == QC_OK && (entry = qc_claim_catalogue(i)) != NULL; i++) {
        qc_instance each = *options;
        each.variance = false; /* not every claim has a V */
        status = run_claim(as_recorded, qc_add_record(claims, NULL, NULL), entry, &each, error);
    }
    return status;
}
