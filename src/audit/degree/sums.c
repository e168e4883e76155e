/* The recurrences run in fixed point, on many nodes at once. Each axis is scaled by a `reach` X for
   which |x - a u| / X + b |v| / X^2 < 1 at every node and step. Then no monic factor passes 1 in
   size and no step amplifies an error, so errors only add: docs/degree-check.md counts them. */
#include "audit/degree/sums.h"

#include "audit/degree/lanes.h"
#include "audit/degree/probe.h"
#include "base/limits.h"
#include "measure/mixed.h"

#define SCALE_BITS 64
#define GUARD_BITS 10        /* below a grain */
#define ERRORS_PER_DEGREE 16 /* each of size + 2 ulps */
#define BLOCK_WORDS (1L << 18)
#define MOST_LANES 32

/* What the factors of one axis share. All vectors of an axis are over its scales. */
typedef struct {
    slong first;       /* factor */
    arb_t reach, span; /* X, and a bound on |u| or, on a ball or sphere, on |v|; both exact */
} axis_scale;

typedef struct {
    const qc_sample *sample;
    qc_region_basis basis;
    bool paired, simplex;
    axis_scale *axes;
    arb_t heaviest; /* a bound on the weights */
    arb_ptr scales; /* for each polynomial: its sum over that of the scaled monic one */
    qc_lanes lanes;
    slong block;    /* words in a vector */
    slong *slots;   /* for each polynomial that is a parent, its vector; else 0 */
    slong *dropped; /* for each polynomial, the low digits that its sum can do without */
    slong parent_count;
    mag_t input_error;
    int64_t *shifts, *falls, *inputs, *chains, *pairs, *parents, *one, *scratch;
    qc_wide *totals;
} engine;

enum { INPUT_X, INPUT_U, INPUT_V, INPUTS };

/* The midpoint of a node, less each axis's first shift times its span; then the spans. */
static void centre_node(arb_ptr point, const engine *run, slong node, slong prec)
{
    const slong dimension = run->sample->dimension;
    for (slong axis = 0; axis < dimension; axis++)
        arb_get_mid_arb(point + axis, run->sample->nodes + node * dimension + axis);
    qc_region_spans(point + dimension, run->basis.measure, point, prec);
    for (slong axis = 0; axis < dimension; axis++)
        arb_submul(point + axis, run->basis.factors[run->axes[axis].first].shift,
                   point + dimension + axis, prec);
}

/* The positive root of X^2 = T X + Y, and a 256th more for the errors. */
static void set_reach(axis_scale *scale, const engine *run, slong axis, mag_t rise,
                      const mag_t span)
{
    mag_t shift, fall, term;
    arb_t difference;
    mag_init(shift);
    mag_init(fall);
    mag_init(term);
    arb_init(difference);
    const qc_basis_factor *first = run->basis.factors + scale->first;
    const qc_basis_factor *end = run->basis.factors + run->basis.factor_count;
    for (const qc_basis_factor *factor = first; factor < end && factor->axis == axis; factor++) {
        if (run->paired && factor->order > run->basis.depth)
            break;
        arb_sub(difference, factor->shift, first->shift, SCALE_BITS);
        arb_get_mag(term, difference);
        mag_max(shift, shift, term);
        arb_get_mag(term, factor->fall);
        mag_max(fall, fall, term);
    }
    mag_addmul(rise, shift, span);
    mag_mul(fall, fall, span);
    if (run->simplex)
        mag_mul(fall, fall, span);
    mag_mul_2exp_si(rise, rise, -1);
    mag_addmul(fall, rise, rise);
    mag_sqrt(fall, fall);
    mag_add(rise, rise, fall);
    mag_mul_2exp_si(term, rise, -8);
    mag_add(rise, rise, term);
    if (mag_is_zero(rise))
        mag_one(rise);
    arf_set_mag(arb_midref(scale->reach), rise);
    arf_set_mag(arb_midref(scale->span), span);
    arb_clear(difference);
    mag_clear(term);
    mag_clear(fall);
    mag_clear(shift);
}

static void measure_nodes(engine *run)
{
    const slong dimension = run->sample->dimension;
    arb_ptr point = _arb_vec_init(2 * dimension);
    mag_ptr most = _mag_vec_init(2 * dimension + 2), size = most + 2 * dimension, weight = size + 1;
    for (slong node = 0; node < run->sample->convention->node_count; node++) {
        centre_node(point, run, node, SCALE_BITS);
        for (slong i = 0; i < 2 * dimension; i++) {
            arb_get_mag(size, point + i);
            mag_max(most + i, most + i, size);
        }
        arb_get_mag(size, run->sample->weights + node);
        mag_max(weight, weight, size);
    }
    mag_one(size);
    for (slong axis = 0; axis < dimension; axis++) {
        mag_ptr span = most + dimension + axis;
        if (!qc_region_has_span(run->basis.measure, axis) || mag_cmp(span, size) < 0)
            mag_one(span);
        set_reach(run->axes + axis, run, axis, most + axis, span);
    }
    arf_set_mag(arb_midref(run->heaviest), mag_is_zero(weight) ? size : weight);
    _mag_vec_clear(most, 2 * dimension + 2);
    _arb_vec_clear(point, 2 * dimension);
}

/* The two factors of the chain whose product is pair f; -1 stands for f_0 = 1. */
static slong half_of(const engine *run, slong f, slong upper)
{
    const slong order = run->basis.factors[f].order, half = (order + upper) / 2;
    return half > 0 ? f - order + half : -1;
}

static void set_scales(engine *run, slong prec)
{
    const qc_region_basis *basis = &run->basis;
    arb_ptr chain = _arb_vec_init(basis->factor_count + 1) + 1;
    arb_one(chain - 1);
    for (slong f = 0; f < basis->factor_count; f++) {
        const qc_basis_factor *factor = basis->factors + f;
        arb_mul(chain + f, factor->lead, run->axes[factor->axis].reach, prec);
        arb_mul(chain + f, chain + f, chain + (factor->order > 1 ? f - 1 : -1), prec);
    }
    for (slong f = basis->factor_count - 1; f >= 0 && run->paired; f--)
        arb_mul(chain + f, chain + half_of(run, f, 0), chain + half_of(run, f, 1), prec);
    arb_set(run->scales, run->heaviest);
    for (slong k = 1; k < basis->count; k++)
        arb_mul(run->scales + k, run->scales + basis->parent[k], chain + basis->factor[k], prec);
    _arb_vec_clear(chain - 1, basis->factor_count + 1);
}

static qc_status choose_size(engine *run, qc_error *error)
{
    const qc_region_basis *basis = &run->basis;
    const slong nodes = run->sample->convention->node_count;
    double bits = 0;
    for (slong k = 0; k < basis->count; k++)
        bits = FLINT_MAX(bits, (double)arf_abs_bound_lt_2exp_si(arb_midref(run->scales + k)));
    bits += (double)(run->sample->bits + GUARD_BITS) +
            (double)FLINT_BIT_COUNT((ulong)(nodes * (basis->degree + 1) * ERRORS_PER_DEGREE));
    const double size = (bits + 4) / QC_DIGIT_BITS + 1;
    const double work =
        (double)nodes * (double)(basis->count + 2 * basis->factor_count) * size * size / 2;
    if (size > QC_LANES_MOST_DIGITS || work > QC_MAX_RESIDUAL_WORK)
        return qc_fail(error, QC_TOO_LARGE,
                       "degree %ld on %ld nodes needs sums of %.0f bits, which pass the limit of "
                       "%.0e products of words",
                       basis->degree, nodes, bits, QC_MAX_RESIDUAL_WORK);
    run->lanes.size = (slong)size;
    return QC_OK;
}

static void set_input(int64_t *number, engine *run, const arb_t value)
{
    qc_lane_set(number, value, run->lanes.size);
    mag_max(run->input_error, run->input_error, arb_radref(value));
}

static void set_coefficients(engine *run, slong prec)
{
    const slong size = run->lanes.size;
    arb_t value;
    arb_init(value);
    for (slong f = 0; f < run->basis.factor_count; f++) {
        const qc_basis_factor *factor = run->basis.factors + f;
        const axis_scale *scale = run->axes + factor->axis;
        if (run->paired && factor->order > run->basis.depth)
            continue;
        arb_sub(value, factor->shift, run->basis.factors[scale->first].shift, prec);
        arb_mul(value, value, scale->span, prec);
        arb_div(value, value, scale->reach, prec);
        set_input(run->shifts + f * size, run, value);
        arb_mul(value, factor->fall, scale->span, prec);
        if (run->simplex)
            arb_mul(value, value, scale->span, prec);
        arb_div(value, value, scale->reach, prec);
        arb_div(value, value, scale->reach, prec);
        set_input(run->falls + f * size, run, value);
    }
    arb_one(value);
    for (slong n = 0; n < run->lanes.count; n++)
        qc_lane_set(run->one + n * size, value, size);
    arb_clear(value);
}

/* Few polynomials have the largest scale, which sets the size. */
static void choose_dropped(engine *run)
{
    const slong size = run->lanes.size, nodes = run->sample->convention->node_count;
    const slong bits =
        run->sample->bits + GUARD_BITS + (slong)FLINT_BIT_COUNT((ulong)(nodes * (size + 4)));
    run->dropped = flint_malloc((size_t)run->basis.count * sizeof(slong));
    for (slong k = 0; k < run->basis.count; k++) {
        const slong needed =
            bits + FLINT_MAX(arf_abs_bound_lt_2exp_si(arb_midref(run->scales + k)), 0);
        run->dropped[k] = FLINT_MAX(size - (needed + QC_DIGIT_BITS - 1) / QC_DIGIT_BITS, 0);
    }
}

static void allocate(engine *run)
{
    const qc_region_basis *basis = &run->basis;
    const slong size = run->lanes.size, factors = basis->factor_count;
    run->slots = flint_calloc((size_t)basis->count, sizeof(slong));
    run->parent_count = 1;
    for (slong k = 1; k < basis->count; k++)
        if (basis->parent[k] > 0 && run->slots[basis->parent[k]] == 0)
            run->slots[basis->parent[k]] = run->parent_count++;
    const slong inputs = INPUTS * run->sample->dimension, pairs = run->paired ? factors : 0;
    const slong vectors = inputs + factors + pairs + run->parent_count + 2;
    const slong lanes = FLINT_MIN(BLOCK_WORDS / vectors, QC_LANES_MOST_DIGITS) / size;
    run->lanes.count =
        FLINT_MAX(1, FLINT_MIN(FLINT_MIN(lanes, MOST_LANES), run->sample->convention->node_count));
    run->block = size * run->lanes.count;
    run->shifts =
        flint_calloc((size_t)(2 * factors * size + vectors * run->block), sizeof(int64_t));
    run->falls = run->shifts + factors * size;
    run->inputs = run->falls + factors * size;
    run->chains = run->inputs + inputs * run->block;
    run->pairs = run->chains + factors * run->block;
    run->parents = run->pairs + pairs * run->block;
    run->one = run->parents + run->parent_count * run->block;
    run->scratch = run->one + run->block;
    run->totals = flint_calloc((size_t)(basis->count * size), sizeof(qc_wide));
}

static int64_t *input(const engine *run, slong axis, slong which)
{
    return run->inputs + (axis * INPUTS + which) * run->block;
}

/* `inverses` has those of each reach, of each span, and of the heaviest weight. */
static void load_nodes(engine *run, slong first, arb_srcptr inverses, slong prec)
{
    const slong dimension = run->sample->dimension;
    arb_ptr point = _arb_vec_init(2 * dimension);
    for (slong n = 0; n < run->lanes.count; n++) {
        const slong at = n * run->lanes.size;
        centre_node(point, run, first + n, prec);
        for (slong i = 0; i < (run->paired ? dimension : 2 * dimension); i++) {
            arb_mul(point + i, point + i, inverses + i, prec);
            set_input(input(run, i % dimension,
                            i < dimension  ? INPUT_X
                            : run->simplex ? INPUT_U
                                           : INPUT_V) +
                          at,
                      run, point + i);
        }
        arb_mul_arf(point, inverses + 2 * dimension, arb_midref(run->sample->weights + first + n),
                    prec);
        set_input(run->parents + at, run, point);
    }
    for (slong axis = 0; axis < dimension && run->simplex; axis++) {
        const int64_t *span = input(run, axis, INPUT_U);
        qc_lanes_multiply(input(run, axis, INPUT_V), NULL, (qc_operand){span, run->lanes.size},
                          span, run->lanes);
    }
    _arb_vec_clear(point, 2 * dimension);
}

static const int64_t *chain_at(const engine *run, slong f)
{
    return f < 0 ? run->one : run->chains + f * run->block;
}

static void advance(const engine *run, slong f)
{
    const qc_basis_factor *factor = run->basis.factors + f;
    const qc_lanes lanes = run->lanes;
    const bool spanned = qc_region_has_span(run->basis.measure, factor->axis);
    int64_t *out = run->chains + f * run->block;
    const int64_t *x = input(run, factor->axis, INPUT_X), *shift = run->shifts + f * lanes.size;
    const bool centred = !run->paired && !run->simplex && factor->order > 1; /* it has no shift */
    if (spanned && run->simplex)
        qc_lanes_multiply(out, x, (qc_operand){shift, 0}, input(run, factor->axis, INPUT_U), lanes);
    else if (!centred)
        qc_lanes_subtract(out, x, shift, lanes);
    if (factor->order == 1)
        return;
    qc_lanes_multiply(out, NULL, (qc_operand){centred ? x : out, lanes.size}, chain_at(run, f - 1),
                      lanes);
    qc_operand drop = {run->falls + f * lanes.size, 0};
    if (spanned) {
        qc_lanes_multiply(run->scratch, NULL, drop, input(run, factor->axis, INPUT_V), lanes);
        drop = (qc_operand){run->scratch, lanes.size};
    }
    qc_lanes_multiply(out, out, drop, chain_at(run, factor->order > 2 ? f - 2 : -1), lanes);
}

static void add_block(const engine *run)
{
    const qc_region_basis *basis = &run->basis;
    const qc_lanes lanes = run->lanes;
    for (slong f = 0; f < basis->factor_count; f++)
        if (!run->paired || basis->factors[f].order <= basis->depth)
            advance(run, f);
    for (slong f = 0; f < basis->factor_count && run->paired; f++)
        qc_lanes_multiply(run->pairs + f * run->block, NULL,
                          (qc_operand){chain_at(run, half_of(run, f, 0)), lanes.size},
                          chain_at(run, half_of(run, f, 1)), lanes);
    qc_lanes_add_dot(run->totals, run->parents, run->one, lanes, run->dropped[0]);
    for (slong k = 1; k < basis->count; k++) {
        const int64_t *parent = run->parents + run->slots[basis->parent[k]] * run->block;
        const int64_t *factor =
            (run->paired ? run->pairs : run->chains) + basis->factor[k] * run->block;
        qc_lanes_add_dot(run->totals + k * lanes.size, parent, factor, lanes, run->dropped[k]);
        if (run->slots[k] > 0)
            qc_lanes_multiply(run->parents + run->slots[k] * run->block, NULL,
                              (qc_operand){parent, lanes.size}, factor, lanes);
    }
}

static void sum_all(arb_ptr sums, engine *run, slong prec)
{
    const slong dimension = run->sample->dimension, nodes = run->sample->convention->node_count;
    const slong size = run->lanes.size;
    set_scales(run, prec);
    choose_dropped(run);
    allocate(run);
    set_coefficients(run, prec);
    arb_ptr inverses = _arb_vec_init(2 * dimension + 1);
    for (slong axis = 0; axis < dimension; axis++) {
        arb_inv(inverses + axis, run->axes[axis].reach, prec);
        arb_inv(inverses + dimension + axis, run->axes[axis].span, prec);
    }
    arb_inv(inverses + 2 * dimension, run->heaviest, prec);
    for (slong first = 0; first < nodes; first += run->lanes.count) {
        run->lanes.count = FLINT_MIN(run->lanes.count, nodes - first);
        load_nodes(run, first, inverses, prec);
        add_block(run);
    }
    _arb_vec_clear(inverses, 2 * dimension + 1);

    mag_t error, cut;
    mag_init(error);
    mag_init(cut);
    mag_set_ui_2exp_si(error, (ulong)size + 2, -QC_DIGIT_BITS * size);
    mag_add(error, error, run->input_error);
    mag_mul_ui(error, error, (ulong)(nodes * (run->basis.degree + 1) * ERRORS_PER_DEGREE));
    for (slong k = 0; k < run->basis.count; k++) {
        qc_lanes_get_sum(sums + k, run->totals + k * size, size);
        arb_add_error_mag(sums + k, error);
        mag_set_ui_2exp_si(cut, run->dropped[k] > 0 ? (ulong)(nodes * (size + 4)) : 0,
                           QC_DIGIT_BITS * (run->dropped[k] - size));
        arb_add_error_mag(sums + k, cut);
        arb_mul(sums + k, sums + k, run->scales + k, prec);
    }
    mag_clear(cut);
    mag_clear(error);
    flint_free(run->dropped);
    flint_free(run->totals);
    flint_free(run->shifts);
    flint_free(run->slots);
}

/* A rough basis gives the scales, and those give the precision of the one that is summed. */
static qc_status plan(engine *run, slong degree, slong *prec, qc_error *error)
{
    const qc_measure *measure = run->sample->convention->measure;
    qc_status status = qc_probe_basis_init(&run->basis, measure, degree, SCALE_BITS, error);
    if (status != QC_OK)
        return status;
    for (slong f = run->basis.factor_count - 1; f >= 0; f--)
        run->axes[run->basis.factors[f].axis].first = f;
    measure_nodes(run);
    set_scales(run, SCALE_BITS);
    status = choose_size(run, error);
    qc_region_basis_clear(&run->basis);
    *prec = QC_DIGIT_BITS * run->lanes.size + SCALE_BITS / 4;
    return status == QC_OK ? qc_probe_basis_init(&run->basis, measure, degree, *prec, error)
                           : status;
}

qc_status qc_enclose_sums(arb_ptr sums, const qc_sample *sample, slong degree, qc_error *error)
{
    const qc_measure *measure = sample->convention->measure;
    if (degree == 0) {
        arb_zero(sums);
        for (slong node = 0; node < sample->convention->node_count; node++)
            arb_add(sums, sums, sample->weights + node, sample->prec);
        return QC_OK;
    }
    const slong count = qc_region_basis_count(measure, degree);
    engine run = {.sample = sample,
                  .paired = qc_measure_axis(measure, 0) != NULL,
                  .simplex = measure->domain == QC_DOMAIN_SIMPLEX,
                  .axes = flint_calloc((size_t)sample->dimension, sizeof *run.axes),
                  .scales = _arb_vec_init(count)};
    arb_init(run.heaviest);
    mag_init(run.input_error);
    for (slong axis = 0; axis < sample->dimension; axis++) {
        arb_init(run.axes[axis].reach);
        arb_init(run.axes[axis].span);
    }
    slong prec = 0;
    const qc_status status = plan(&run, degree, &prec, error);
    if (status == QC_OK) {
        sum_all(sums, &run, prec);
        qc_region_basis_clear(&run.basis);
    }
    for (slong axis = 0; axis < sample->dimension; axis++) {
        arb_clear(run.axes[axis].reach);
        arb_clear(run.axes[axis].span);
    }
    mag_clear(run.input_error);
    arb_clear(run.heaviest);
    _arb_vec_clear(run.scales, count);
    flint_free(run.axes);
    return status;
}
