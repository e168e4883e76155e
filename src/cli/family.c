#include "cli/family.h"

#include <string.h>

#include "base/text.h"
#include "number/cells.h"
#include "rule/nodes.h"

/* The sizes that were passed over are named, up to about this many bytes of them. */
#define LISTED_BYTES 60

bool cli_names_a_family(const char *name)
{
    qc_name parts;
    qc_name_init(&parts, name);
    const qc_entry *entry = NULL;
    const char *size = parts.length > 0 ? qc_name_plain(&parts, 0) : NULL;
    const bool is_range =
        size != NULL && size == parts.arguments->value && strstr(size, "..") != NULL &&
        qc_catalogue_find(&entry, qc_nodes_catalogue, parts.head, "rule", NULL) == QC_OK &&
        strncmp(entry->usage + strlen(entry->name), ":N", 2) == 0;
    qc_name_clear(&parts);
    return is_range;
}

static qc_status read_range(slong *first, slong *last, const char *range,
                            const qc_precision *precision, qc_error *error)
{
    char *text = qc_string("%.*s", (int)strcspn(range, ","), range), *dots = strstr(text, "..");
    *dots = '\0';
    qc_status status =
        qc_parse_count(first, qc_trim(text), 1, QC_MAX_NODES, "the first size", error);
    if (status == QC_OK)
        status =
            qc_parse_count(last, qc_trim(dots + 2), *first, QC_MAX_NODES, "the last size", error);
    flint_free(text);
    if (status != QC_OK)
        return status;
    const slong count = *last - *first + 1;
    if (count > QC_MAX_FAMILY_TABLES)
        return qc_fail(error, QC_TOO_LARGE, "%ld tables pass the limit of %ld", count,
                       QC_MAX_FAMILY_TABLES);
    if (qc_cells_bytes((double)count * (double)(*first + *last), precision) > QC_MAX_FAMILY_BYTES)
        return qc_fail(error, QC_TOO_LARGE, "these tables pass the limit of %.0f GB for one run",
                       QC_MAX_FAMILY_BYTES / 1e9);
    return QC_OK;
}

/* A name that is refused as bad input, while that of another size is not, has a size that the
   family lacks by its form. If all are refused, the last message stands. */
static qc_status make_nodes(cli_job *job, qc_text *passed_over, const char *name, qc_error *error)
{
    const char *range = strchr(name, ':') + 1;
    slong first = 0, last = 0;
    qc_status status = read_range(&first, &last, range, &job->precision, error);
    if (status != QC_OK)
        return status;
    job->tables = flint_calloc((size_t)(last - first + 1), sizeof *job->tables);
    for (slong size = first; size <= last && (status == QC_OK || status == QC_BAD_INPUT); size++) {
        char *member =
            qc_string("%.*s%ld%s", (int)(range - name), name, size, range + strcspn(range, ","));
        status = qc_nodes_new(&job->tables[job->table_count].nodes, member, job->measure, error);
        flint_free(member);
        if (status == QC_OK)
            job->table_count++;
        else if (passed_over->length < LISTED_BYTES)
            qc_text_printf(passed_over, "%s%ld", passed_over->length > 0 ? ", " : "", size);
        else if (passed_over->data[passed_over->length - 1] != '.')
            qc_text_printf(passed_over, ", ...");
    }
    return status == QC_BAD_INPUT && job->table_count > 0 ? QC_OK : status;
}

qc_status cli_start_family(cli_job *job, const char *name, qc_error *error)
{
    qc_report *report = job->report;
    qc_text passed_over = {0};
    qc_status status = make_nodes(job, &passed_over, name, error);
    qc_report_as_table(report);

    /* Uncertified tables each state their own method. */
    if (job->options.values[OPTION_DOUBLE] != NULL) {
        qc_add_text(report, "number_format", NULL, "binary64");
        qc_add_flag(report, "certified", NULL, false);
    } else if (status == QC_OK) {
        status = qc_add_measure(report, job->measure, &job->precision, error);
        qc_add_rounding(report, &job->precision);
    }
    qc_add_text(report, "rule", NULL, "%s", name);
    if (passed_over.length > 0)
        qc_add_text(report, NULL, "sizes that the family lacks", "%s", passed_over.data);
    flint_free(passed_over.data);
    qc_report *list = qc_add_list(report, "tables", "");
    for (slong i = 0; i < job->table_count; i++)
        job->tables[i].report = qc_add_record(list, NULL, "");
    return status;
}
