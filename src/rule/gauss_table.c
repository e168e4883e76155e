#include "rule/gauss_table.h"

#include "ortho/classical/roots.h"
#include "rule/gauss_fractions.h"

/* Starting a thread, and its stretch of the walk, costs about as much as this many roots. */
#define ROWS_FOR_A_THREAD 128

/* x = shift + scale t. */
typedef struct {
    arb_t shift, scale;
    slong prec;
} placement;

static void placement_init(placement *self, const qc_measure *measure, slong prec)
{
    self->prec = prec;
    arb_init(self->shift);
    arb_init(self->scale);
    arb_set_fmpq(self->scale, measure->scale, prec);
    if (measure->root_two) {
        arb_sqrt_ui(self->shift, 2, prec);
        arb_mul(self->scale, self->scale, self->shift, prec);
    }
    arb_set_fmpq(self->shift, measure->shift, prec);
}

static void placement_clear(placement *self)
{
    arb_clear(self->shift);
    arb_clear(self->scale);
}

/* Returns `root` itself where the measure is in standard position. */
static arb_srcptr place(arb_t node, const placement *self, const arb_t root)
{
    if (arb_is_one(self->scale) && arb_is_zero(self->shift))
        return root;
    arb_fma(node, root, self->scale, self->shift, self->prec);
    return node;
}

typedef struct {
    qc_root_sink roots;
    const qc_gauss_source *source;
    qc_sink *sink;
    placement placement;
    arb_t mass, value;
} relay;

static void relay_root(qc_root_sink *roots, slong index, const arb_t root, const arb_t weight)
{
    relay *self = (relay *)roots;
    qc_sink *sink = self->sink;
    const slong entry = (index - self->source->skipped) * self->source->source.columns;
    sink->ball(sink, entry + QC_GAUSS_NODE, place(self->value, &self->placement, root));
    arb_mul(self->value, weight, self->mass, self->placement.prec);
    sink->ball(sink, entry + QC_GAUSS_WEIGHT, self->value);
    if (self->source->source.columns > QC_GAUSS_MIRROR) {
        arb_neg(self->value, root);
        sink->ball(sink, entry + QC_GAUSS_MIRROR,
                   place(self->value, &self->placement, self->value));
    }
}

static bool enclose(const qc_source *source, qc_sink *sink, slong first, slong count, slong bits)
{
    const qc_gauss_source *gauss = (const qc_gauss_source *)source;
    const qc_measure *measure = gauss->nodes->measure;
    const slong n = gauss->nodes->size;

    /* The shift can cancel a root that lies within 1/n^2 of an end. */
    if (!fmpq_is_zero(measure->shift))
        bits += 2 * (slong)FLINT_BIT_COUNT((ulong)n);
    relay self = {.roots = {relay_root}, .source = gauss, .sink = sink};
    placement_init(&self.placement, measure, bits + 8);
    arb_init(self.mass);
    arb_init(self.value);
    qc_measure_mass(self.mass, measure, bits);
    const bool proved = qc_classical_roots(&self.roots, &measure->classical, n,
                                           first + gauss->skipped, count, bits);
    arb_clear(self.mass);
    arb_clear(self.value);
    placement_clear(&self.placement);
    return proved;
}

static qc_location locate(const qc_rule *rule, slong row, slong column)
{
    const qc_gauss_source *gauss = (const qc_gauss_source *)rule->source;
    const slong columns = gauss->source.columns;
    if (row >= gauss->skipped)
        return (qc_location){(row - gauss->skipped) * columns + column, false};
    const slong entry = (rule->size - 1 - row - gauss->skipped) * columns;
    if (column == QC_GAUSS_WEIGHT)
        return (qc_location){entry + QC_GAUSS_WEIGHT, false};
    return columns > QC_GAUSS_MIRROR ? (qc_location){entry + QC_GAUSS_MIRROR, false}
                                     : (qc_location){entry + QC_GAUSS_NODE, true};
}

static slong parameter_bits(const qc_measure *measure)
{
    return (slong)(fmpq_height_bits(measure->classical.alpha) +
                   fmpq_height_bits(measure->classical.beta) + fmpq_height_bits(measure->shift) +
                   fmpq_height_bits(measure->scale));
}

qc_rule *qc_rule_new_classical_gauss(const qc_nodes *nodes)
{
    const qc_measure *measure = nodes->measure;
    const qc_classical *weight = &measure->classical;
    const bool symmetric = weight->kind != QC_LAGUERRE && fmpq_equal(weight->alpha, weight->beta);
    const slong skipped = symmetric ? nodes->size / 2 : 0;
    const slong columns = symmetric && !fmpq_is_zero(measure->shift) ? 3 : 2;

    qc_gauss_source *gauss = flint_malloc(sizeof *gauss);
    *gauss = (qc_gauss_source){{nodes->size - skipped, columns, 8192 + 16 * parameter_bits(measure),
                                ROWS_FOR_A_THREAD, enclose, qc_gauss_fractions, NULL},
                               nodes,
                               skipped};
    qc_rule *rule = qc_rule_allocate(nodes);
    rule->source = &gauss->source;
    rule->locate = locate;
    rule->degree = 2 * nodes->size - 1; /* Gauss's theorem: the support is infinite */
    return rule;
}

typedef struct {
    qc_root_sink roots;
    placement placement;
    arb_ptr values;
} collector;

static void collect_root(qc_root_sink *roots, slong index, const arb_t root, const arb_t weight)
{
    (void)weight;
    collector *self = (collector *)roots;
    arb_set(self->values + index, place(self->values + index, &self->placement, root));
}

/* The free nodes are the Gauss nodes of the weight times the distance to each fixed end. */
bool qc_classical_nodes_enclose(arb_ptr values, const qc_nodes *nodes, slong prec)
{
    const qc_measure *measure = nodes->measure;
    if (!measure->is_classical)
        return false;
    if (nodes->at_lower)
        arb_set_fmpq(values, measure->lower.at, prec);
    if (nodes->at_upper)
        arb_set_fmpq(values + nodes->size - 1, measure->upper.at, prec);
    const slong free_nodes = nodes->size - nodes->at_lower - nodes->at_upper;
    if (free_nodes == 0)
        return true;

    qc_classical weight = {.kind = measure->classical.kind};
    const bool jacobi = weight.kind == QC_JACOBI;
    fmpq_init(weight.alpha);
    fmpq_init(weight.beta);
    fmpq_add_si(weight.alpha, measure->classical.alpha, jacobi ? nodes->at_upper : nodes->at_lower);
    fmpq_add_si(weight.beta, measure->classical.beta, jacobi && nodes->at_lower);
    collector self = {.roots = {collect_root}, .values = values + nodes->at_lower};
    placement_init(&self.placement, measure, prec);
    const bool proved = qc_classical_roots(&self.roots, &weight, free_nodes, 0, free_nodes, prec);
    placement_clear(&self.placement);
    fmpq_clear(weight.alpha);
    fmpq_clear(weight.beta);
    return proved;
}
