#include "claim/theorem_4.h"

#include <math.h>
#include <string.h>

#include "audit/noise.h"
#include "base/limits.h"
#include "base/text.h"
#include "claim/line.h"
#include "rule/describe.h"

/* V = 0 needs a rule without error on every term, and the first n terms leave only the
   interpolatory one. */
qc_coincidence qc_coincidence_at(const qc_system *system, slong p, bool known_regular)
{
    const nf_struct *nf = system->points->field.nf;
    qc_coincidence found = {.p = p};
    found.singular =
        !known_regular && qc_features_rank(&system->features, p) < system->points->size;
    found.coincides = !found.singular && qc_system_classical_solves(system, p);
    nf_elem_t error;
    nf_elem_init(error, nf);
    qc_system_classical_error(error, system, p);
    found.zero_variance = !found.singular && nf_elem_is_zero(error, nf);
    nf_elem_clear(error, nf);
    return found;
}

bool qc_theorem_4_agrees(qc_coincidence found, slong n, slong m)
{
    const bool claimed = n <= found.p && found.p <= m;
    return found.coincides == claimed && (!found.coincides || found.zero_variance);
}

typedef struct {
    const qc_instance *instance;
    const qc_rule *rule;
    slong bound;       /* the m of the statement */
    slong first, last; /* the range of p */
    qc_system system;
    qc_noise *noise;
    const qc_report *classical_weights;
} survey;

static qc_status add_weights(qc_report *record, const qc_rule *rule, const qc_instance *instance,
                             qc_error *error)
{
    const qc_precision precision = qc_instance_precision(instance);
    const qc_status status = qc_add_rule_weights(record, "weights", NULL, rule, &precision, error);
    if (status != QC_OK || instance->precision.rounding != QC_EXACT || rule->weights != NULL)
        return status;
    return qc_add_weight_polynomial(record, NULL, rule, error);
}

static qc_status add_solution(qc_report *record, const survey *self, qc_coincidence found,
                              qc_error *error)
{
    const qc_points *points = self->system.points;
    if (found.singular ||
        (!found.coincides && !qc_instance_wants_variance(self->instance, points, found.p))) {
        qc_add_text(record, NULL, "V", "%s",
                    found.singular        ? "-"
                    : found.zero_variance ? "0"
                                          : "> 0");
        return QC_OK;
    }
    nf_elem_struct *solution = qc_elements_new(points->size + 1, &points->field),
                   *variance = solution + points->size;
    qc_status status = qc_system_solve(solution, variance, &self->system, found.p, error);
    if (status == QC_OK)
        status = qc_add_variance(record, variance, &points->field, self->instance, error);
    if (status == QC_OK && found.coincides) {
        qc_add_copy(record, self->classical_weights);
    } else if (status == QC_OK) {
        qc_rule *rule = qc_system_rule(&self->system, solution);
        status = add_weights(record, rule, self->instance, error);
        qc_rule_free(rule);
    }
    qc_elements_free(solution, points->size + 1, &points->field);
    return status;
}

static void conclude(qc_decision *decision, const survey *self, slong coinciding, slong dissent)
{
    const slong n = self->rule->size, m = self->bound;
    decision->outcome.verdict = dissent < 0 ? QC_CLAIM_HOLDS : QC_CLAIM_REFUTED;
    if (dissent >= 0)
        decision->finding =
            qc_string("The computation contradicts the statement at p = %ld.", dissent);
    else if (coinciding == 0)
        decision->finding = qc_string("The two rules coincide for no p in the range.");
    else
        decision->finding = qc_string(
            "The two rules coincide, with V = 0, for p = %ld..%ld and for no other p in the range.",
            FLINT_MAX(n, self->first), FLINT_MIN(m, self->last));
    decision->scope =
        qc_string("these %ld nodes on this measure, p = %ld..%ld%s, in exact arithmetic", n,
                  self->first, self->last, self->last <= m ? " (no p above m)" : "");
}

static qc_status run_cases(qc_decision *decision, const survey *self, qc_error *error)
{
    const slong n = self->rule->size, m = self->bound;
    qc_report *cases = qc_add_list(decision->record, "cases", "");
    slong coinciding = 0, dissent = -1;
    bool regular = false;
    qc_status status = QC_OK;
    for (slong p = self->first; p <= self->last && status == QC_OK; p++) {
        const qc_coincidence found = qc_coincidence_at(&self->system, p, regular);
        const bool agrees = qc_theorem_4_agrees(found, n, m);
        regular = !found.singular;
        coinciding += found.coincides;
        dissent = dissent < 0 && !agrees ? p : dissent;

        qc_report *record = qc_add_record(cases, NULL, NULL);
        qc_add_count(record, "p", "p", p);
        qc_add_count(record, "degree", NULL, self->rule->degree);
        qc_add_flag(record, "singular", "K singular", found.singular);
        qc_add_flag(record, "coincides", "rules coincide", found.coincides);
        qc_add_flag(record, "as_claimed", "as claimed", agrees);
        status = add_solution(record, self, found, error);
        const double noise = self->noise != NULL ? qc_add_noise(record, self->noise, p) : -1;
        if (found.zero_variance)
            decision->noise = fmax(decision->noise, noise);
    }
    conclude(decision, self, coinciding, dissent);
    return status;
}

static qc_status describe_rule(qc_report *record, survey *self, qc_error *error)
{
    const qc_rule *rule = self->rule;
    qc_add_nodes(record, rule->nodes);
    qc_add_count(record, "degree", NULL, rule->degree);
    qc_add_text(record, NULL, "classical rule",
                "n = %ld nodes, degree %ld by computation, so m = %ld", rule->size, rule->degree,
                rule->degree + 1);
    qc_status status = QC_OK;
    if (self->instance->precision.rounding == QC_EXACT && rule->weights == NULL)
        status = qc_add_node_polynomial(record, rule->points, error);
    if (status == QC_OK)
        status = add_weights(record, rule, self->instance, error);
    self->classical_weights = qc_report_find(record, "weights");
    return status;
}

static qc_status read_range(survey *self, qc_error *error)
{
    const qc_measure *measure = self->instance->measure;
    const char *range = self->instance->p;
    if (range == NULL) { /* as far as the measure has orthogonal polynomials */
        const slong most = FLINT_MIN(measure->atoms, (measure->known_moments - 1) / 2 + 1);
        self->first = self->rule->size - 1;
        self->last = FLINT_MAX(self->rule->size,
                               FLINT_MIN(FLINT_MAX(self->rule->degree + 1, self->bound) + 2, most));
        return QC_OK;
    }
    const char *dots = strstr(range, "..");
    char *first =
        qc_string("%.*s", (int)(dots != NULL ? (size_t)(dots - range) : strlen(range)), range);
    qc_status status =
        qc_parse_count(&self->first, first, 0, QC_MAX_KERNEL_TERMS, "the start of -p A..B", error);
    if (status == QC_OK)
        status = qc_parse_count(&self->last, dots != NULL ? dots + 2 : first, self->first,
                                QC_MAX_KERNEL_TERMS, "the end of -p A..B", error);
    flint_free(first);
    return status;
}

/* The settings falsify the statement on purpose: `degree` is taken on trust, and `offset` moves m.
 */
static qc_status read_bound(survey *self, qc_error *error)
{
    slong degree = self->rule->degree, offset = 0;
    qc_status status =
        qc_instance_integer(&degree, self->instance, "degree", 0, QC_MAX_KERNEL_TERMS, error);
    if (status == QC_OK)
        status = qc_instance_integer(&offset, self->instance, "offset", -QC_MAX_KERNEL_TERMS,
                                     QC_MAX_KERNEL_TERMS, error);
    self->bound = status == QC_OK ? degree + 1 + offset : 0;
    return status;
}

static qc_status survey_rule(qc_decision *decision, const qc_instance *instance,
                             const qc_rule *rule, qc_error *error)
{
    survey self = {.instance = instance, .rule = rule};
    qc_basis basis;
    qc_status status = read_bound(&self, error);
    if (status == QC_OK)
        status = read_range(&self, error);
    if (status == QC_OK)
        status = qc_instance_basis(&basis, instance, FLINT_MAX(self.last, rule->size), error);
    if (status != QC_OK)
        return status;
    status = qc_system_init(&self.system, &basis, rule->points, error);
    if (status == QC_OK) {
        status = describe_rule(decision->record, &self, error);
        if (status == QC_OK && instance->cross_check)
            status = qc_noise_new(&self.noise, &basis, rule->nodes, error);
        if (status == QC_OK)
            status = run_cases(decision, &self, error);
        qc_noise_free(self.noise);
        qc_system_clear(&self.system);
    }
    qc_basis_clear(&basis);
    return status;
}

static qc_status decide(qc_decision *decision, const qc_instance *instance, qc_error *error)
{
    qc_nodes *nodes = NULL;
    qc_status status = qc_instance_nodes(&nodes, instance, error);
    if (status != QC_OK)
        return status;
    qc_classical_rule classical;
    status = qc_classical_rule_init(&classical, nodes, error);
    if (status == QC_OK)
        status = survey_rule(decision, instance, classical.rule, error);
    qc_classical_rule_clear(&classical);
    return status;
}

const qc_claim qc_theorem_4 = {
    .entry = {.name = "theorem-4",
              .usage = "--nodes -n -p --basis --variance --cross-check; set: offset, degree"},
    .decide = decide,
    .takes = QC_TAKES_NODES | QC_TAKES_N | QC_TAKES_P | QC_TAKES_BASIS | QC_TAKES_VARIANCE |
             QC_TAKES_CROSS_CHECK,
    .settings = "offset degree"};
