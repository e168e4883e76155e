/* The double path against the certified result. */
#include "audit/condition.h"

#include <stdio.h>

#include "audit/figure.h"
#include "audit/ulps.h"
#include "double/array.h"
#include "double/rule.h"

enum { NODES, WEIGHTS, VARIANCE, QUANTITIES };

typedef struct {
    const qc_rule *rule;
    const qc_bayes *bayes; /* NULL for the interpolatory rule */
    mpfr_t ulps[QUANTITIES];
    qc_condition condition;
    bool finished;
    qc_error failure;
} audit;

static qc_status compare_table(audit *self, const double *points, const double *weights,
                               qc_error *error)
{
    const slong n = self->rule->size;
    mpfr_t *truth = qc_truth_new(2 * n, QC_TRUTH_BITS);
    const qc_status status =
        qc_rule_get_mpfr(truth, truth + n, self->rule, QC_TRUTH_ROUNDING, 1, error);
    if (status == QC_OK) {
        qc_max_ulps(self->ulps[NODES], points, truth, n);
        qc_max_ulps(self->ulps[WEIGHTS], weights, truth + n, n);
    }
    qc_truth_free(truth, 2 * n);
    return status;
}

static qc_status get_initial_variance(mpfr_t value, const qc_basis *basis, qc_error *error)
{
    fmpq_t exact;
    fmpq_init(exact);
    qc_kernel_initial_variance(exact, basis);
    qc_fractions holder;
    const qc_values scaled = qc_fractions_init(&holder, exact, 1, qc_kernel_unit(basis, 2));
    const qc_status status = qc_value_get(NULL, value, scaled, QC_TRUTH_ROUNDING, error);
    qc_fractions_clear(&holder);
    fmpq_clear(exact);
    return status;
}

static qc_status compare_variance(audit *self, double variance, qc_error *error)
{
    mpfr_t truth, initial;
    mpfr_init2(truth, QC_TRUTH_BITS);
    mpfr_init2(initial, QC_TRUTH_BITS);
    qc_status status = qc_bayes_variance_mpfr(truth, self->bayes, QC_TRUTH_ROUNDING, error);
    if (status == QC_OK)
        status = get_initial_variance(initial, &self->bayes->problem.kernel->basis, error);
    qc_ulps(self->ulps[VARIANCE], variance, truth, initial);
    mpfr_clear(truth);
    mpfr_clear(initial);
    if (variance < 0) {
        char *figure = qc_figure_text_d(variance);
        qc_error_set(&self->failure, "the variance is negative: %s", figure);
        flint_free(figure);
    }
    return status;
}

static qc_status compare(audit *self, qc_error *error)
{
    const qc_nodes *nodes = self->rule->nodes;
    double *points = qc_doubles_new(2 * nodes->size), *weights = points + nodes->size;
    double variance = 0;
    qc_status status = self->bayes != NULL
                           ? qc_double_bayes(points, weights, &variance,
                                             self->bayes->problem.kernel, nodes, &self->failure)
                           : qc_double_rule(points, weights, nodes, &self->failure);
    self->finished = status == QC_OK;
    if (self->finished)
        status = compare_table(self, points, weights, error);
    else if (status == QC_UNDECIDED)
        status = QC_OK;
    else
        qc_error_set(error, "%s", self->failure.message);
    flint_free(points);
    return self->finished && self->bayes != NULL && status == QC_OK
               ? compare_variance(self, variance, error)
               : status;
}

static void add_outcome(qc_report *report, const audit *self)
{
    static const char *const keys[] = {"nodes", "weights", "variance"};
    static const char *const labels[] = {"largest error of a node, in ulps",
                                         "largest error of a weight, in ulps",
                                         "error of the variance, in ulps"};
    qc_report *record = qc_add_record(report, "cross_check", "cross-check of double arithmetic");
    qc_report *ulps = self->finished ? qc_add_record(record, "max_ulps", NULL) : NULL;
    for (int k = 0; ulps != NULL && k < (self->bayes != NULL ? QUANTITIES : VARIANCE); k++) {
        qc_add_owned(ulps, keys[k], NULL, qc_figure_text(self->ulps[k]));
        qc_add_owned(record, NULL, labels[k], qc_figure_text(self->ulps[k]));
    }
    qc_add_condition(record, &self->condition);
    if (*self->failure.message != '\0')
        qc_add_text(record, "failure", "breakdown", "%s", self->failure.message);
}

static void hand_over(qc_cross_check *check, const audit *self)
{
    *check = (qc_cross_check){.node_ulps = mpfr_get_d(self->ulps[NODES], MPFR_RNDN),
                              .weight_ulps = mpfr_get_d(self->ulps[WEIGHTS], MPFR_RNDN),
                              .condition = mpfr_get_d(self->condition.value, MPFR_RNDN),
                              .condition_estimated = self->condition.estimated,
                              .finished = self->finished};
    if (self->bayes != NULL)
        check->variance_ulps = mpfr_get_d(self->ulps[VARIANCE], MPFR_RNDN);
    (void)snprintf(check->failure, sizeof check->failure, "%.*s", (int)sizeof check->failure - 1,
                   self->failure.message);
}

static qc_status cross_check(qc_cross_check *check, qc_report *report, const qc_rule *rule,
                             const qc_bayes *bayes, qc_error *error)
{
    qc_status status = qc_double_check(rule->nodes, error);
    if (status != QC_OK)
        return status;
    audit self = {.rule = rule, .bayes = bayes};
    mpfr_init2(self.condition.value, QC_FIGURE_BITS);
    for (int k = 0; k < QUANTITIES; k++) {
        mpfr_init2(self.ulps[k], QC_FIGURE_BITS);
        mpfr_set_inf(self.ulps[k], 1);
    }

    status = compare(&self, error);
    if (status == QC_OK && bayes != NULL)
        qc_condition_of_bayes(&self.condition, bayes);
    else if (status == QC_OK)
        status = qc_condition_of_rule(&self.condition, rule, error);
    if (status == QC_OK)
        hand_over(check, &self);
    if (status == QC_OK && report != NULL)
        add_outcome(report, &self);

    for (int k = 0; k < QUANTITIES; k++)
        mpfr_clear(self.ulps[k]);
    mpfr_clear(self.condition.value);
    return status;
}

qc_status qc_cross_check_rule(qc_cross_check *check, qc_report *report, const qc_rule *rule,
                              qc_error *error)
{
    return cross_check(check, report, rule, NULL, error);
}

qc_status qc_cross_check_bayes(qc_cross_check *check, qc_report *report, const qc_bayes *bayes,
                               qc_error *error)
{
    return cross_check(check, report, qc_bayes_rule(bayes), bayes, error);
}
