#include "rule/gauss_fractions.h"

/* Passes entries of the whole rule, two columns wide, on to the stored half. */
typedef struct {
    qc_sink whole;
    const qc_gauss_source *source;
    qc_sink *stored;
    slong first, count;
} folder;

/* The stored entry for a cell of the rule, or -1 if it is outside the rows asked for. */
static slong fold(const folder *self, slong row, slong column)
{
    const qc_gauss_source *source = self->source;
    if (row < source->skipped) {
        if (column != QC_GAUSS_NODE || source->source.columns <= QC_GAUSS_MIRROR)
            return -1;
        row = source->nodes->size - 1 - row;
        column = QC_GAUSS_MIRROR;
    }
    row -= source->skipped;
    return row >= self->first && row < self->first + self->count
               ? row * source->source.columns + column
               : -1;
}

static bool wants(const qc_sink *whole, slong entry)
{
    const folder *self = (const folder *)whole;
    const slong stored = fold(self, entry / 2, entry % 2);
    return stored >= 0 && self->stored->wants(self->stored, stored);
}

static void pass_on(qc_sink *whole, slong entry, const fmpq_t value)
{
    const folder *self = (const folder *)whole;
    if (wants(whole, entry))
        self->stored->fraction(self->stored, fold(self, entry / 2, entry % 2), value);
}

static void give_centre(folder *self)
{
    const qc_gauss_source *source = self->source;
    const qc_measure *measure = source->nodes->measure;
    const bool symmetric = measure->classical.kind != QC_LAGUERRE &&
                           fmpq_equal(measure->classical.alpha, measure->classical.beta);
    if (!symmetric || source->nodes->size % 2 == 0 || self->first > 0)
        return;
    self->stored->fraction(self->stored, QC_GAUSS_NODE, measure->shift);
    if (source->source.columns > QC_GAUSS_MIRROR)
        self->stored->fraction(self->stored, QC_GAUSS_MIRROR, measure->shift);
}

/* cos(pi p/q) is rational only where q divides 2p or 3p (Niven). */
static bool rational_cosine(fmpq_t cosine, slong p, slong q)
{
    static const slong twice_by_sixths[] = {2, 0, 1, 0, -1, 0, -2, 0, -1, 0, 1, 0};
    if (2 * p % q != 0 && 3 * p % q != 0)
        return false;
    fmpq_set_si(cosine, twice_by_sixths[6 * p / q % 12], 2);
    return true;
}

/* Where alpha and beta are each -1/2 or 1/2, with u = alpha + 1/2, v = beta + 1/2 and
   q = 2n + u + v, the nodes are cos(pi p/q) for p = 2(n - row) - 1 + u, and at mass 1 the weights
   are (1-t)^u (1+t)^v times 2/q, or 4/q if u = v = 1. */
static void give_chebyshev_row(folder *self, slong row, slong u, slong v, const fmpq *mass)
{
    const qc_measure *measure = self->source->nodes->measure;
    const slong n = self->source->nodes->size, q = 2 * n + u + v, p = 2 * (n - row) - 1 + u;
    fmpq_t value, factor;
    fmpq_init(value);
    fmpq_init(factor);
    if (rational_cosine(value, p, q)) {
        fmpq_mul(value, value, measure->scale);
        fmpq_add(value, value, measure->shift);
        pass_on(&self->whole, 2 * row + QC_GAUSS_NODE, value);
    }

    /* (1-t)(1+t) is (1 - cos 2 theta)/2, so each case is (2/q)(1 +- a cosine). */
    if (mass != NULL && (u + v == 0 || rational_cosine(factor, (u + v) * p, q))) {
        if (u == 1)
            fmpq_neg(factor, factor);
        fmpq_add_si(factor, factor, 1);
        fmpq_set_si(value, 2, (ulong)q);
        fmpq_mul(value, value, factor);
        fmpq_mul(value, value, mass);
        pass_on(&self->whole, 2 * row + QC_GAUSS_WEIGHT, value);
    }
    fmpq_clear(value);
    fmpq_clear(factor);
}

static bool is_half(const fmpq_t value)
{
    return fmpz_is_pm1(fmpq_numref(value)) && fmpz_equal_ui(fmpq_denref(value), 2);
}

static bool give_chebyshev(folder *self)
{
    const qc_measure *measure = self->source->nodes->measure;
    const qc_classical *weight = &measure->classical;
    if (weight->kind != QC_JACOBI || !is_half(weight->alpha) || !is_half(weight->beta))
        return false;
    fmpq_t mass;
    fmpq_init(mass);
    const bool rational_mass = qc_measure_rational_mass(mass, measure);
    for (slong row = 0; row < self->source->nodes->size; row++)
        if (wants(&self->whole, 2 * row) || wants(&self->whole, 2 * row + 1))
            give_chebyshev_row(self, row, fmpq_sgn(weight->alpha) > 0, fmpq_sgn(weight->beta) > 0,
                               rational_mass ? mass : NULL);
    fmpq_clear(mass);
    return true;
}

void qc_gauss_fractions(const qc_source *source, qc_sink *sink, slong first, slong count)
{
    folder self = {{NULL, pass_on, wants}, (const qc_gauss_source *)source, sink, first, count};
    give_centre(&self);
    qc_rule *exact = NULL;
    if (give_chebyshev(&self) || qc_rule_new_exact(&exact, self.source->nodes, NULL) != QC_OK)
        return;
    exact->source->fractions(exact->source, &self.whole, 0, exact->size);
    qc_rule_free(exact);
}
