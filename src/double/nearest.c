#include "double/nearest.h"

#include <float.h>

#include <flint/fmpq_vec.h>

#include "double/array.h"
#include "number/binary.h"
#include "number/settle.h"
#include "rule/at_points.h"

/* False if a coefficient is far outside double's range. One that is lost in its ball is zero. */
static bool take_midpoints(fmpq *fractions, arb_srcptr balls, slong count)
{
    for (slong k = 0; k < count; k++) {
        const arf_struct *midpoint = arb_midref(balls + k);
        if (arb_contains_zero(balls + k))
            continue;
        if (arf_cmpabs_2exp_si(midpoint, 2 * DBL_MAX_EXP) > 0 ||
            arf_cmpabs_2exp_si(midpoint, 2 * DBL_MIN_EXP) < 0)
            return false;
        arf_get_fmpq(fractions + k, midpoint);
    }
    return true;
}

qc_status qc_nearest_recurrence_init(qc_recurrence *recurrence, const qc_measure *measure,
                                     slong moments, qc_error *error)
{
    if (!measure->irrational)
        return qc_recurrence_init(recurrence, measure, moments, error);
    const qc_status status = qc_measure_require_recurrence(measure, moments, error);
    if (status != QC_OK)
        return status;
    const slong length = (moments + 1) / 2;
    arb_ptr a = _arb_vec_init(2 * length), b = a + length;
    bool found = false;
    for (slong prec = QC_CONSTANT_BITS; prec <= 16 * QC_CONSTANT_BITS && !found; prec *= 4)
        found = qc_measure_enclose_recurrence(a, b, measure, moments, prec);
    *recurrence = (qc_recurrence){_fmpq_vec_init(length), _fmpq_vec_init(length), length};
    found = found && take_midpoints(recurrence->a, a, length) &&
            take_midpoints(recurrence->b, b, length);
    _arb_vec_clear(a, 2 * length);
    if (found)
        return QC_OK;
    qc_recurrence_clear(recurrence);
    return qc_fail(error, QC_UNDECIDED, "the recurrence cannot be held in double");
}

qc_status qc_nearest_mass(double *mass, const qc_measure *measure, qc_error *error)
{
    arb_t ball;
    arb_init(ball);
    qc_measure_mass(ball, measure, QC_CONSTANT_BITS);
    *mass = qc_nearest_midpoint(ball);
    arb_clear(ball);
    if (*mass == 0)
        return qc_fail(error, QC_UNDECIDED, "the mass underflows in double");
    return qc_require_finite(mass, 1, "the mass", error);
}

typedef struct {
    qc_rounder rounder;
    double *values;
} double_rounder;

static bool round_ball(qc_rounder *rounder, slong part, slong entry, const arb_t value)
{
    (void)part;
    mpfr_t rounded;
    mpfr_init2(rounded, DBL_MANT_DIG);
    const bool alike = qc_binary_ball(rounded, value, MPFR_RNDN, qc_binary_format_of(QC_BINARY64));
    if (alike)
        ((double_rounder *)rounder)->values[entry] = mpfr_get_d(rounded, MPFR_RNDN);
    mpfr_clear(rounded);
    return alike;
}

static void round_fraction(qc_rounder *rounder, slong part, slong entry, const fmpq_t value)
{
    (void)part;
    ((double_rounder *)rounder)->values[entry] = qc_nearest_fraction(value);
}

/* Listed nodes are rounded one by one: they need neither a polynomial nor a common field. */
typedef struct {
    qc_source source;
    qqbar_srcptr values;
} list_source;

static bool enclose_listed(const qc_source *source, qc_sink *sink, slong first, slong count,
                           slong bits)
{
    arb_t ball;
    arb_init(ball);
    fmpq_t fraction;
    fmpq_init(fraction);
    for (slong i = first; i < first + count; i++) {
        const qqbar_struct *node = ((const list_source *)source)->values + i;
        if (qqbar_is_rational(node)) {
            qqbar_get_fmpq(fraction, node);
            sink->fraction(sink, i, fraction);
        } else {
            qqbar_get_arb(ball, node, bits);
            sink->ball(sink, i, ball);
        }
    }
    fmpq_clear(fraction);
    arb_clear(ball);
    return true;
}

static qc_status round_listed(qc_rounder *rounder, const qc_nodes *nodes, qc_error *error)
{
    const list_source list = {
        {nodes->size, 1, QC_EXACT_SPARE_BITS, WORD_MAX, enclose_listed, NULL, NULL, 0},
        nodes->listed};
    return qc_settle(rounder, &list.source, 1, error);
}

static qc_status round_roots(qc_rounder *rounder, const qc_nodes *nodes, qc_error *error)
{
    qc_points points;
    qc_status status = qc_points_init(&points, nodes, error);
    if (status != QC_OK)
        return status;
    const qc_point_function node = {NULL, NULL, QC_UNSCALED};
    qc_source *source = qc_source_at_points(&points, &node, 1);
    status = qc_settle(rounder, source, 1, error);
    qc_source_free(source);
    qc_points_clear(&points);
    return status;
}

qc_status qc_nearest_nodes(double *points, const qc_nodes *nodes, qc_error *error)
{
    double_rounder self = {{DBL_MANT_DIG, false, round_ball, round_fraction, NULL}, points};
    const qc_status status = nodes->listed != NULL ? round_listed(&self.rounder, nodes, error)
                                                   : round_roots(&self.rounder, nodes, error);
    return status == QC_OK ? qc_require_finite(points, nodes->size, "a node", error) : status;
}
