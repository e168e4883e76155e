#include "claim/certificate/certify.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

typedef struct {
    const char *claim; /* the name of a kind of claim */
    const char *kind;  /* of its certificates */
    qc_certifier *certify;
    const char *setting; /* "KEY=" for one that chooses the instance and leaves the statement */
} certified_claim;

static const certified_claim certified[] = {
    {"theorem-4", "coincidence", qc_certify_theorem_4, NULL},
    {"theorem-4-any-basis", "coincidence", qc_certify_any_basis, NULL},
    {"theorem-4-amended", "coincidence", qc_certify_amended, NULL},
    {"corollary-5", "optimum", qc_certify_optimum, NULL},
    {"corollary-5-any-basis", "optimum", qc_certify_optimum, NULL},
    {"theorem-6", "coincidence", qc_certify_theorem_6, NULL},
    {"theorem-7", "diagonal", qc_certify_diagonal, NULL},
    {"theorem-7-as-printed", "diagonal", qc_certify_diagonal, NULL},
    {"quasi-orthogonal-as-printed", "roots", qc_certify_roots, "gamma="},
    {NULL, NULL, NULL, NULL}};

static const certified_claim *find(const qc_claim *kind)
{
    const certified_claim *each = certified;
    while (each->claim != NULL && strcmp(each->claim, kind->entry.name) != 0)
        each++;
    return each;
}

static qc_status refuse_claim(const char *id, qc_error *error)
{
    qc_text names = {0};
    for (const certified_claim *each = certified; each->claim != NULL; each++)
        qc_text_printf(&names, "%s%s", each > certified ? ", " : "", each->claim);
    qc_error_set(error, "%s has no certificate; these claims do: %s", id, names.data);
    flint_free(names.data);
    return QC_BAD_INPUT;
}

qc_status qc_certificate_check(const qc_claim *kind, const qc_instance *instance, qc_error *error)
{
    const certified_claim *found = find(kind);
    if (found->claim == NULL)
        return refuse_claim(instance->claim, error);
    if (instance->symbolic)
        return qc_fail(
            error, QC_BAD_INPUT,
            "a symbolic proof has no certificate; leave out --symbolic for one instance");
    for (slong i = 0; i < instance->setting_count; i++)
        if (found->setting == NULL ||
            strncasecmp(instance->settings[i], found->setting, strlen(found->setting)) != 0)
            return qc_fail(error, QC_BAD_INPUT,
                           "the setting %.60s changes the statement, and only %s as it stands has "
                           "a certificate",
                           instance->settings[i], found->claim);
    return QC_OK;
}

qc_status qc_certificate_write(const qc_claim *kind, const qc_decision *decision,
                               const qc_instance *instance, qc_error *error)
{
    if (decision->outcome.verdict == QC_CLAIM_UNDECIDED)
        return qc_fail(error, QC_UNDECIDED, "the claim is undecided, so it has no certificate");
    const certified_claim *found = find(kind);
    qc_report *certificate = qc_report_new(NULL);
    qc_add_text(certificate, "kind", NULL, "%s", found->kind);
    qc_add_text(certificate, "claim", NULL, "%s", found->claim);
    qc_add_text(certificate, "verdict", NULL, "%s", qc_verdict_name(decision->outcome.verdict));
    qc_status status = found->certify(certificate, decision->record, instance, error);
    if (status == QC_OK)
        status = qc_report_write(instance->certificate, certificate, "json", error);
    if (status != QC_OK)
        qc_error_place(error, "the certificate");
    qc_report_free(certificate);
    return status;
}
