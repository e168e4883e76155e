/* All the moments of a weight from one set of its values: Gauss-Legendre on adaptive pieces, with
   every error bounded from the size of the integrand on an ellipse. Samples steer the effort, and
   play no part in the bounds. */
#include "base/limits.h"
#include "measure/branch.h"

#include <flint/arb_hypgeom.h>

#define GUARD_BITS 32
#define SAMPLE_BITS 128
#define TAIL_BITS 32

/* A bound takes about as long as this many values. */
#define BOUND_COST 10

/* Rules have 2, 3, 4, 6, 8, 12, ... pairs of nodes. */
#define RULES 32
#define LAST_ELLIPSE_BITS 64

typedef struct {
    arb_ptr sums;
    mag_ptr scales; /* estimates from below of the integrals of absolute values */
    slong count, stride, prec;
    const fmpq *centre;
    slong values;
    arb_ptr rules[RULES]; /* the positive nodes and their weights, in turns */
    const qc_branch *branch;
} integration;

/* middle +- 2^width. */
typedef struct {
    arf_t middle;
    slong width;
} piece;

/* Bounds the error of sum j by size * reach^j. */
typedef struct {
    mag_t size, reach;
} envelope;

static int direction(const integration *self)
{
    return self->branch->regular ? 0 : self->branch->direction;
}

static slong pairs(int rule)
{
    return (slong)(2 + rule % 2) << (rule / 2);
}

static void envelope_init(envelope *bound, integration *self, qc_span *span)
{
    mag_init(bound->size);
    mag_init(bound->reach);
    qc_branch_bound(bound->size, bound->reach, self->branch, self->centre, span,
                    (self->count - 1) * self->stride);
    mag_pow_ui(bound->reach, bound->reach, (ulong)self->stride);
    qc_span_clear(span);
    self->values += BOUND_COST;
}

static void envelope_clear(envelope *bound)
{
    mag_clear(bound->size);
    mag_clear(bound->reach);
}

/* By how many bits the errors pass what the precision allows. */
static double excess(const integration *self, const envelope *bound)
{
    mag_t term, ratio, worst;
    mag_init_set(term, bound->size);
    mag_init(ratio);
    mag_init(worst);
    for (slong j = 0; j < self->count && !mag_is_zero(term); j++) {
        mag_div(ratio, term, self->scales + j);
        mag_max(worst, worst, ratio);
        mag_mul(term, term, bound->reach);
    }
    const double bits = mag_get_d_log2_approx(worst) + (double)self->prec;
    mag_clear(term);
    mag_clear(ratio);
    mag_clear(worst);
    return bits;
}

/* Spoils the envelope. */
static void add_errors(integration *self, envelope *bound)
{
    for (slong j = 0; j < self->count; j++) {
        arb_add_error_mag(self->sums + j, bound->size);
        mag_mul(bound->size, bound->size, bound->reach);
    }
}

/* Adds the bound as an error if it is small enough, and clears it. */
static bool neglect(integration *self, envelope *bound)
{
    const bool small = excess(self, bound) <= 0;
    if (small)
        add_errors(self, bound);
    envelope_clear(bound);
    return small;
}

static void evaluate(arb_t integrand, arb_t ratio, const integration *self, const arb_t t,
                     slong prec)
{
    qc_branch_evaluate(integrand, ratio, self->branch, self->centre, direction(self), t, prec);
    if (self->stride == 2)
        arb_sqr(ratio, ratio, prec);
}

/* Raises the scales to what the middle of a piece suggests; returns the logarithm of its value. */
static double sample(integration *self, const piece *part)
{
    arb_ptr balls = _arb_vec_init(3), integrand = balls, ratio = balls + 1, t = balls + 2;
    mag_ptr term = _mag_vec_init(2), factor = term + 1;
    arb_set_arf(t, part->middle);
    evaluate(integrand, ratio, self, t, SAMPLE_BITS + arf_bits(part->middle));
    arb_get_mag_lower(term, integrand);
    arb_get_mag_lower(factor, ratio);
    const double size = mag_get_d_log2_approx(term);
    mag_mul_2exp_si(term, term, part->width);
    for (slong j = 0; j < self->count; j++) {
        mag_max(self->scales + j, self->scales + j, term);
        mag_mul_lower(term, term, factor);
    }
    _mag_vec_clear(term, 2);
    _arb_vec_clear(balls, 3);
    return size;
}

static void apply_rule(integration *self, const piece *part, int rule)
{
    const slong half = pairs(rule), prec = self->prec + GUARD_BITS;
    if (self->rules[rule] == NULL) {
        self->rules[rule] = _arb_vec_init(2 * half);
        for (slong i = 0; i < half; i++)
            arb_hypgeom_legendre_p_ui_root(self->rules[rule] + 2 * i, self->rules[rule] + 2 * i + 1,
                                           (ulong)(2 * half), (ulong)i, prec);
    }
    arb_ptr balls = _arb_vec_init(3), term = balls, ratio = balls + 1, t = balls + 2;
    for (slong i = 0; i < 2 * half; i++) {
        arb_srcptr node = self->rules[rule] + i / 2 * 2;
        arb_mul_2exp_si(t, node, part->width);
        if (i % 2 == 1)
            arb_neg(t, t);
        arb_add_arf(t, t, part->middle, prec + arf_bits(part->middle));
        evaluate(term, ratio, self, t, prec + arf_bits(part->middle));
        arb_mul(term, term, node + 1, prec);
        arb_mul_2exp_si(term, term, part->width);
        for (slong j = 0; j < self->count; j++) {
            arb_add(self->sums + j, self->sums + j, term, prec);
            arb_mul(term, term, ratio, prec);
        }
    }
    self->values += 2 * half;
    _arb_vec_clear(balls, 3);
}

/* With `bits` zero, twice the half-width times the bound on the piece. Otherwise 6 times the
   half-width times the bound on the ellipse with rho = 2^bits: since 64/15 * 4/3 < 6, that over
   rho^(2n) bounds the error of n >= 2 nodes. Its half-axes are (rho +- 1/rho) / 2. */
static void bound_piece(envelope *bound, integration *self, const piece *part, slong bits)
{
    mag_ptr radius = _mag_vec_init(2), inner = radius + 1;
    mag_set_ui_2exp_si(radius, 1, part->width + bits - 1);
    mag_set_ui_2exp_si(inner, 1, part->width - bits - 1);
    qc_span span;
    qc_span_init(&span, direction(self), part->middle, radius);
    mag_add(arb_radref(acb_realref(span.t)), radius, inner);
    mag_sub(arb_radref(acb_imagref(span.t)), radius, inner);
    if (bits == 0)
        arb_zero(acb_imagref(span.t));
    _mag_vec_clear(radius, 2);
    envelope_init(bound, self, &span);
    mag_mul_ui(bound->size, bound->size, bits == 0 ? 2 : 6);
    mag_mul_2exp_si(bound->size, bound->size, part->width);
}

/* Widens the ellipse while that saves nodes. False if halving the piece promises to be cheaper. */
static bool try_rule(integration *self, const piece *part)
{
    slong best_bits = 0;
    double fewest = 1e30;
    envelope bound;
    for (slong bits = 1; bits <= LAST_ELLIPSE_BITS; bits += 1 + bits / 3) {
        bound_piece(&bound, self, part, bits);
        const double nodes = excess(self, &bound) / (double)(2 * bits);
        const bool better = mag_is_finite(bound.size) && nodes < fewest;
        envelope_clear(&bound);
        if (!better)
            break;
        fewest = nodes;
        best_bits = bits;
    }
    if (fewest > 0.3 * (double)self->prec + 0.5 * (double)(self->count * self->stride) + 8)
        return false;
    int rule = 0;
    while ((double)(2 * pairs(rule)) < fewest)
        rule++;
    bound_piece(&bound, self, part, best_bits);
    mag_mul_2exp_si(bound.size, bound.size, -4 * pairs(rule) * best_bits);
    add_errors(self, &bound);
    envelope_clear(&bound);
    apply_rule(self, part, rule);
    return true;
}

/* The larger half goes first, so that a peak is found before effort goes into its foothills. */
static bool integrate_piece(integration *self, const piece *part)
{
    if (self->values > QC_MAX_WEIGHT_VALUES || part->width < -2 * self->prec)
        return false;
    envelope bound;
    bound_piece(&bound, self, part, 0);
    if (neglect(self, &bound) || try_rule(self, part))
        return true;
    piece halves[2];
    double sizes[2];
    for (slong i = 0; i < 2; i++) {
        halves[i].width = part->width - 1;
        arf_init(halves[i].middle);
        arf_set_si_2exp_si(halves[i].middle, 2 * i - 1, halves[i].width);
        arf_add(halves[i].middle, halves[i].middle, part->middle, ARF_PREC_EXACT, ARF_RND_DOWN);
        sizes[i] = sample(self, halves + i);
    }
    const int first = sizes[1] > sizes[0];
    const bool done =
        integrate_piece(self, halves + first) && integrate_piece(self, halves + 1 - first);
    arf_clear(halves[0].middle);
    arf_clear(halves[1].middle);
    return done;
}

/* The pieces are [0,1], [1,2], [2,4], ...; this is the one that ends at `end`. */
static void piece_init(piece *part, slong end)
{
    part->width = FLINT_MAX((slong)FLINT_BIT_COUNT((ulong)end) - 3, -1);
    arf_init(part->middle);
    arf_set_si_2exp_si(part->middle, end == 1 ? 1 : 3, part->width);
}

/* Samples a branch outwards until its tail is negligible. Returns where that starts, or 0. The
   search goes as far as the precision is long, so a weight whose mass is found serves at any. */
static slong survey(integration *self)
{
    for (slong end = 1; end <= self->prec << TAIL_BITS; end *= 2) {
        piece part;
        piece_init(&part, end);
        (void)sample(self, &part);
        arf_clear(part.middle);
        if (self->branch->regular)
            return end;
        qc_span span;
        qc_span_init_tail(&span, direction(self), end);
        envelope bound;
        envelope_init(&bound, self, &span);
        if (neglect(self, &bound))
            return end;
    }
    return 0;
}

bool qc_branches_integrate(arb_ptr sums, slong count, slong stride, const fmpq_t centre,
                           const qc_branch *branches, slong branch_count, slong prec)
{
    integration self = {sums, _mag_vec_init(count), count, stride, prec, centre, 0, {NULL}, NULL};
    _arb_vec_zero(sums, count);
    slong *ends = flint_calloc((size_t)branch_count, sizeof *ends);
    bool done = true;
    for (slong i = 0; i < branch_count && done; i++) {
        self.branch = branches + i;
        ends[i] = survey(&self);
        done = ends[i] > 0;
    }
    for (slong i = 0; i < branch_count; i++) {
        self.branch = branches + i;
        for (slong end = 1; end <= ends[i] && done; end *= 2) {
            piece part;
            piece_init(&part, end);
            done = integrate_piece(&self, &part);
            arf_clear(part.middle);
        }
    }
    for (int rule = 0; rule < RULES; rule++)
        if (self.rules[rule] != NULL)
            _arb_vec_clear(self.rules[rule], 2 * pairs(rule));
    flint_free(ends);
    _mag_vec_clear(self.scales, count);
    return done;
}
