#include "bayes/weights.h"

#include "number/record.h"

static qc_location *locations_new(const qc_rule *rule, slong first, slong count)
{
    qc_location *locations = flint_malloc((size_t)count * sizeof *locations);
    for (slong i = 0; i < count; i++)
        locations[i] = rule->locate(rule, first + i, rule->nodes->measure->dimension);
    return locations;
}

bool qc_weights_enclose(arb_ptr weights, const qc_rule *rule, slong first, slong count, slong bits)
{
    qc_location *locations = locations_new(rule, first, count);
    const bool found = qc_source_balls(weights, rule->source, locations, count, bits);
    flint_free(locations);
    return found;
}

bool qc_weights_fractions(fmpq *weights, const qc_rule *rule, slong first, slong count)
{
    qc_location *locations = locations_new(rule, first, count);
    const bool found = qc_source_fractions(weights, NULL, rule->source, locations, count);
    flint_free(locations);
    return found;
}
