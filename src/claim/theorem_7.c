/* Theorem 7 (Mysovskikh): the hypotheses, the verdict and the report. */
#include "claim/theorem_7.h"

#include <strings.h>

#include "base/limits.h"
#include "base/text.h"
#include "claim/claim.h"
#include "double/off_diagonal.h"
#include "number/binary.h"
#include "ortho/several.h"
#include "rule/describe.h"

#define HYPOTHESIS "Theorem 7 assumes n = binom(m+d, d) nodes"

static qc_status check_basis(const qc_instance *instance, qc_error *error)
{
    if (instance->basis != NULL && strcasecmp(instance->basis, "orthonormal") != 0)
        return qc_fail(error, QC_OUTSIDE_HYPOTHESIS,
                       "Theorem 7 assumes an orthonormal basis, not '%.60s'", instance->basis);
    return QC_OK;
}

/* On the line the nodes default to those of Gauss. `m` is negative if it was not given. */
static qc_status read_nodes(qc_nodes **nodes, const qc_instance *instance, slong m, qc_error *error)
{
    if (instance->nodes != NULL) {
        const qc_status status = qc_nodes_new(nodes, instance->nodes, instance->measure, error);
        return status == QC_OK ? qc_instance_require_values(nodes, instance, error) : status;
    }
    if (instance->measure->dimension > 1 || m < 0)
        return qc_fail(error, QC_BAD_INPUT,
                       "theorem-7 needs --nodes, such as file:PATH with one node a line");
    char *name = qc_string("gauss:%ld", m + 1);
    const qc_status status = qc_nodes_new(nodes, name, instance->measure, error);
    flint_free(name);
    return status;
}

static qc_status infer_degree(slong *m, slong n, slong dimension, qc_error *error)
{
    *m = dimension == 1 ? n - 1 : 0;
    while (qc_monomial_count(dimension, *m) < n)
        ++*m;
    if (qc_monomial_count(dimension, *m) == n)
        return QC_OK;
    return qc_fail(error, QC_OUTSIDE_HYPOTHESIS,
                   HYPOTHESIS ": for d = %ld that is %ld (m = %ld) or %ld (m = %ld), not %ld",
                   dimension, qc_monomial_count(dimension, *m - 1), *m - 1,
                   qc_monomial_count(dimension, *m), *m, n);
}

static qc_status check_hypotheses(slong *m, const qc_nodes *nodes, qc_error *error)
{
    const slong dimension = nodes->measure->dimension;
    const qc_status status = *m < 0 ? infer_degree(m, nodes->size, dimension, error) : QC_OK;
    if (status != QC_OK)
        return status;
    const slong needed = qc_monomial_count(dimension, *m);
    if (needed != nodes->size)
        return qc_fail(error, QC_OUTSIDE_HYPOTHESIS,
                       HYPOTHESIS ": for d = %ld and m = %ld that is %s%ld, not %ld%s", dimension,
                       *m, needed == WORD_MAX ? "more than " : "", needed, nodes->size,
                       dimension == 1 ? "; theorem-4 covers any number on the line" : "");
    const qc_measure *axis = qc_degenerate_axis(nodes->measure, *m);
    if (axis != NULL)
        return qc_fail(error, QC_OUTSIDE_HYPOTHESIS,
                       "Theorem 7 assumes an orthonormal basis up to degree m = %ld, but %.200s "
                       "lives on %ld point(s) and has none",
                       *m, axis->name, axis->atoms);
    return QC_OK;
}

static void add_cross_check(qc_decision *decision, const qc_mysovskikh *problem, bool diagonal)
{
    qc_report *record =
        qc_add_record(decision->record, "cross_check", "in double arithmetic (uncertified)");
    qc_add_flag(record, "certified", NULL, false);
    double largest = 0;
    qc_error failure;
    if (qc_double_off_diagonal(&largest, problem->nodes, problem->m, &failure) != QC_OK) {
        qc_add_text(record, "failure", "failure", "%s", failure.message);
        return;
    }
    qc_add_owned(record, "off_diagonal", "largest entry off the diagonal of K",
                 qc_double_digits(largest, 3));
    decision->noise = diagonal ? largest : -1;
}

static char *describe(const qc_mysovskikh_sides *sides, slong m)
{
    qc_text text = {0};
    if (sides->diagonal)
        qc_text_printf(&text, "K is diagonal");
    else
        qc_text_printf(&text, "K is not diagonal");
    qc_text_printf(&text, ", %s %s rule of degree %ld exists on these nodes",
                   sides->diagonal == sides->exact ? "and" : "but", sides->exact ? "a" : "no",
                   2 * m);
    if (sides->diagonal && sides->exact)
        qc_text_printf(&text, "; its weights are %s1/K_ii", sides->weights_agree ? "" : "not ");
    qc_text_printf(&text, ".");
    return qc_text_take(&text);
}

static void add_case(qc_report *parent, const qc_mysovskikh *problem,
                     const qc_mysovskikh_sides *sides)
{
    qc_report *record = qc_add_record(qc_add_list(parent, "cases", ""), NULL, NULL);
    qc_add_count(record, "m", "m", problem->m);
    qc_add_flag(record, "diagonal", "K diagonal", sides->diagonal);
    qc_add_flag(record, "exact", "rule of degree 2m", sides->exact);
    for (slong i = 0; i < problem->facts->length; i++)
        qc_add_copy(record, problem->facts->items[i]);

    /* People read these below the table of cases. */
    const qc_report *weights = qc_report_find(record, "weights");
    if (weights != NULL) {
        qc_report *shown = qc_add_copy(parent, weights);
        shown->key = NULL;
        shown->label = "weight 1/K_ii";
    }
    if (sides->diagonal)
        return;
    qc_report *witness = qc_add_record(record, "witness", NULL);
    qc_add_count(witness, "i", NULL, sides->row + 1);
    qc_add_count(witness, "j", NULL, sides->column + 1);
    qc_add_text(witness, "value", NULL, "%s", sides->witness);
    qc_add_text(parent, NULL, "witness", "K[%ld,%ld] = %s", sides->row + 1, sides->column + 1,
                sides->witness);
}

static void conclude(qc_decision *decision, const qc_mysovskikh *problem,
                     const qc_mysovskikh_sides *sides)
{
    const qc_nodes *nodes = problem->nodes;
    const bool holds = sides->weights_agree || (!sides->diagonal && !sides->exact);
    decision->outcome = (qc_outcome){.verdict = holds ? QC_CLAIM_HOLDS : QC_CLAIM_REFUTED,
                                     .diagonal = sides->diagonal};
    decision->finding = describe(sides, problem->m);
    decision->scope = qc_string("%s, m = %ld, nodes %s (n = %ld)", nodes->measure->name, problem->m,
                                nodes->name, nodes->size);
    qc_add_nodes(decision->record, nodes);

    /* Whatever is not a fraction is rounded, so the report never says "exact". */
    qc_precision shown = problem->precision;
    shown.rounding = shown.rounding == QC_EXACT ? QC_DIGITS : shown.rounding;
    qc_add_rounding(decision->record, &shown);
    add_case(decision->record, problem, sides);
}

static qc_status decide_nodes(qc_decision *decision, const qc_instance *instance,
                              const qc_nodes *nodes, slong m, qc_error *error)
{
    if (nodes->size > QC_MAX_MATRIX_NODES && (nodes->listed != NULL || instance->cross_check))
        return qc_fail(error, QC_TOO_LARGE, "%ld nodes pass the limit of %ld for a kernel matrix",
                       nodes->size, QC_MAX_MATRIX_NODES);
    qc_report *scratch = qc_report_new(NULL);
    qc_mysovskikh problem = {nodes, m, 2 * m, qc_instance_precision(instance),
                             qc_add_record(scratch, NULL, NULL)};
    qc_mysovskikh_sides sides = {0};
    const qc_status status = (nodes->listed != NULL ? qc_mysovskikh_listed
                                                    : qc_mysovskikh_roots)(&sides, &problem, error);
    if (status == QC_OK)
        conclude(decision, &problem, &sides);
    if (status == QC_OK && instance->cross_check)
        add_cross_check(decision, &problem, sides.diagonal);
    flint_free(sides.witness);
    qc_report_free(scratch);
    return status;
}

static qc_status decide(qc_decision *decision, const qc_instance *instance, qc_error *error)
{
    slong m = -1;
    qc_nodes *nodes = NULL;
    qc_status status = check_basis(instance, error);
    if (status == QC_OK && instance->m != NULL)
        status = qc_parse_count(&m, instance->m, 0, QC_MAX_EXACT_NODES - 1, "m", error);
    if (status == QC_OK)
        status = read_nodes(&nodes, instance, m, error);
    if (status == QC_OK)
        status = check_hypotheses(&m, nodes, error);
    if (status == QC_OK)
        status = decide_nodes(decision, instance, nodes, m, error);
    qc_nodes_free(nodes);
    return status;
}

const qc_claim qc_theorem_7 = {
    .entry = {.name = "theorem-7", .usage = "--nodes -m --cross-check --expect"},
    .decide = decide,
    .takes =
        QC_TAKES_NODES | QC_TAKES_M | QC_TAKES_BASIS | QC_TAKES_CROSS_CHECK | QC_TAKES_DIMENSIONS};
