#include "claim/claim.h"
#include "cli/command.h"
#include "kernel/kernel.h"
#include "rule/nodes.h"
#include "write/format.h"

typedef struct {
    qc_entry entry;
    qc_catalogue catalogue;
} topic;

static const qc_entry *topics(slong index)
{
    static const topic all[] = {{{.name = "measures"}, qc_measure_catalogue},
                                {{.name = "rules"}, qc_nodes_catalogue},
                                {{.name = "kernels"}, qc_kernel_catalogue},
                                {{.name = "claims"}, qc_claim_catalogue},
                                {{.name = "formats"}, qc_format_catalogue}};
    return index < (slong)(sizeof all / sizeof *all) ? &all[index].entry : NULL;
}

static void add_topic(qc_report *report, const qc_entry *chosen)
{
    qc_report *list = qc_add_list(report, chosen->name, chosen->name);
    const qc_entry *entry = NULL;
    for (slong i = 0; (entry = ((const topic *)chosen)->catalogue(i)) != NULL; i++) {
        qc_report *record = qc_add_record(list, NULL, NULL);
        qc_add_text(record, "name", NULL, "%s", entry->name);
        qc_add_text(record, "usage", "name", "%s", entry->usage);
        qc_add_text(record, "summary", "meaning", "%s", entry->summary);
    }
}

static qc_status run(cli_job *job, qc_error *error)
{
    const qc_entry *chosen = NULL;
    if (job->options.subject == NULL) {
        for (slong i = 0; (chosen = topics(i)) != NULL; i++)
            add_topic(job->report, chosen);
        return QC_OK;
    }
    const qc_status status =
        qc_catalogue_find(&chosen, topics, job->options.subject, "list", error);
    if (status == QC_OK)
        add_topic(job->report, chosen);
    return status;
}

const cli_command cli_list = {
    {"list", "list [measures|rules|kernels|claims|formats]", "show the names that can be used"},
    ALLOW_OUTPUT,
    "  quadcert list measures\n",
    run};
