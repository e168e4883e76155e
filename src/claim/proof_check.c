/* Faults in an entry that can be found without running it. */
#include <string.h>

#include "base/c_locale.h"
#include "claim/instance_line.h"

qc_status qc_proof_check_setting(const qc_proof *proof, const char *setting, qc_error *error)
{
    const size_t length = strcspn(setting, "=");
    if (setting[length] == '\0')
        return qc_fail(error, QC_BAD_INPUT, "a setting is KEY=VALUE, not '%.60s'", setting);
    const char *keys = proof->kind->settings != NULL ? proof->kind->settings : "";
    for (const char *key = keys; *key != '\0'; key += strspn(key, " ")) {
        if (strcspn(key, " ") == length && qc_strncasecmp(key, setting, length) == 0)
            return QC_OK;
        key += strcspn(key, " ");
    }
    return qc_fail(error, QC_BAD_INPUT, "%s has no setting '%.*s'; it has: %s", proof->id,
                   (int)FLINT_MIN(length, 40), setting, *keys != '\0' ? keys : "none");
}

static qc_status check_instance(const qc_proof *proof, slong index, qc_error *error)
{
    qc_instance_line line;
    qc_status status = qc_instance_line_init(&line, proof, index, &(qc_instance){0}, error);
    for (slong i = 0; i < line.instance.setting_count && status == QC_OK; i++)
        status = qc_proof_check_setting(proof, line.settings[i], error);
    const bool about_k =
        line.expectation == QC_EXPECT_DIAGONAL || line.expectation == QC_EXPECT_NOT_DIAGONAL;
    if (status == QC_OK && about_k && (proof->kind->takes & QC_TAKES_EXPECT) == 0)
        status =
            qc_fail(error, QC_BAD_INPUT, "%s does not decide whether K is diagonal", proof->id);
    qc_instance_line_clear(&line);
    return status;
}

qc_status qc_proof_check(const qc_proof *proof, qc_error *error)
{
    for (slong i = 0; i < proof->setting_count + proof->instance_count; i++) {
        const slong index = i - proof->setting_count;
        const qc_proof_line *line = index < 0 ? proof->settings + i : proof->instances + index;
        const qc_status status = index < 0 ? qc_proof_check_setting(proof, line->text, error)
                                           : check_instance(proof, index, error);
        if (status != QC_OK) {
            qc_error_place(error, "%s", line->place);
            return status;
        }
    }
    return QC_OK;
}
