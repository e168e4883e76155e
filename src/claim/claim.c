/* Deciding one instance of any claim. */
#include "claim/claim.h"

#include "base/text.h"
#include "measure/measure.h"
#include "number/cells.h"

const qc_entry *qc_claim_catalogue(slong index)
{
    static const qc_claim *const claims[] = {&qc_theorem_4, &qc_corollary_5, &qc_theorem_7, NULL};
    return (const qc_entry *)claims[index];
}

const char *qc_verdict_name(qc_verdict verdict)
{
    static const char *const names[] = {"holds", "refuted", "undecided"};
    return names[verdict];
}

static qc_status check_mass(const qc_measure *measure, qc_error *error)
{
    fmpq_t mass;
    fmpq_init(mass);
    const bool unit = qc_measure_rational_mass(mass, measure) && fmpq_is_one(mass);
    fmpq_clear(mass);
    return unit ? QC_OK
                : qc_fail(error, QC_OUTSIDE_HYPOTHESIS,
                          "the claims are about probability measures; normalise %.60s",
                          measure->name);
}

static void fill(const qc_report *record, const char *key, const char *text)
{
    qc_report *item = qc_report_find(record, key);
    flint_free(item->text);
    item->text = qc_string("%s", text);
}

qc_status qc_decide(qc_decision *decision, qc_report *parent, const qc_instance *instance,
                    qc_error *error)
{
    *decision = (qc_decision){.outcome = {QC_CLAIM_UNDECIDED, false}};
    const qc_entry *entry = NULL;
    qc_status status =
        qc_catalogue_find(&entry, qc_claim_catalogue, instance->claim, "claim", error);
    if (status == QC_OK)
        status = check_mass(instance->measure, error);
    if (status != QC_OK)
        return status;

    /* The conclusions lead the record, and are filled in last. */
    qc_report *record = decision->record = qc_add_record(parent, NULL, "");
    qc_add_text(record, "finding", "", "%s", "");
    qc_add_text(record, "id", "claim", "%s", entry->name);
    qc_add_text(record, "statement", "statement", "%s", entry->summary);
    qc_add_text(record, "verdict", "verdict", "%s", "");
    qc_add_text(record, "scope", "scope", "%s", "");
    status = qc_add_measure(record, instance->measure, &instance->precision, error);
    if (status == QC_OK)
        status = ((const qc_claim *)entry)->decide(decision, instance, error);
    if (status != QC_OK)
        return status;
    fill(record, "finding", decision->finding);
    fill(record, "verdict", qc_verdict_name(decision->outcome.verdict));
    fill(record, "scope", decision->scope);
    return QC_OK;
}

void qc_decision_clear(qc_decision *decision)
{
    flint_free(decision->scope);
    flint_free(decision->finding);
}

qc_status qc_prove(qc_outcome *outcome, qc_report *report, const qc_instance *instance,
                   qc_error *error)
{
    qc_report *claims = qc_report_find(report, "claims");
    qc_decision decision;
    const qc_status status = qc_decide(
        &decision, claims != NULL ? claims : qc_add_list(report, "claims", ""), instance, error);
    *outcome = decision.outcome;
    qc_decision_clear(&decision);
    return status;
}
