#include "number/gather.h"

typedef struct {
    qc_sink sink;
    arb_ptr balls;
    slong bits;
    fmpq *fractions;
    bool *found;
} basket;

static void take_ball(qc_sink *sink, slong entry, const arb_t value)
{
    arb_set(((basket *)sink)->balls + entry, value);
}

static void take_fraction(qc_sink *sink, slong entry, const fmpq_t value)
{
    basket *self = (basket *)sink;
    if (self->balls != NULL) {
        arb_set_fmpq(self->balls + entry, value, self->bits);
        return;
    }
    fmpq_set(self->fractions + entry, value);
    self->found[entry] = true;
}

static bool wants(const qc_sink *sink, slong entry)
{
    const basket *self = (const basket *)sink;
    return self->found == NULL || !self->found[entry];
}

bool qc_gather_balls(arb_ptr balls, const qc_source *source, slong bits)
{
    basket self = {{take_ball, take_fraction, wants}, balls, bits, NULL, NULL};
    _arb_vec_indeterminate(balls, qc_source_entries(source));
    return source->enclose(source, &self.sink, 0, source->rows, bits);
}

slong qc_gather_fractions(fmpq *fractions, bool *found, const qc_source *source)
{
    const slong entries = qc_source_entries(source);
    bool *own = NULL;
    if (found == NULL)
        found = own = flint_calloc((size_t)entries + 1, sizeof(bool));
    basket self = {.sink = {take_ball, take_fraction, wants}, .fractions = fractions};
    self.found = found;
    if (source->fractions != NULL)
        source->fractions(source, &self.sink, 0, source->rows);
    slong count = 0;
    for (slong entry = 0; entry < entries; entry++)
        count += found[entry];
    flint_free(own);
    return count;
}
