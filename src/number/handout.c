#include "number/handout.h"

#include "base/limits.h"
#include "number/settle.h"

/* The targets of an entry form a chain: heads[entry], then links[] of each, numbered from 1. */
typedef struct {
    qc_rounder rounder;
    const qc_target *targets;
    slong *heads;
    slong *links;
    mpfr_rnd_t direction;
    const qc_binary_format *format;
} handout;

/* The direction in which to round an entry so that the target is rounded as asked. */
static mpfr_rnd_t direction_for(const handout *self, const qc_target *target)
{
    if (target->from.negate && (self->direction == MPFR_RNDU || self->direction == MPFR_RNDD))
        return self->direction == MPFR_RNDU ? MPFR_RNDD : MPFR_RNDU;
    return self->direction;
}

static void apply_sign(const qc_target *target)
{
    if (target->from.negate && target->exact != NULL)
        mpq_neg(target->exact, target->exact);
    else if (target->from.negate && !mpfr_zero_p(target->rounded))
        mpfr_neg(target->rounded, target->rounded, MPFR_RNDN);
}

static bool hand_ball(qc_rounder *rounder, slong part, slong entry, const arb_t value)
{
    (void)part;
    const handout *self = (const handout *)rounder;
    for (slong link = self->heads[entry]; link > 0; link = self->links[link - 1]) {
        const qc_target *target = self->targets + link - 1;
        if (!qc_binary_ball(target->rounded, value, direction_for(self, target), self->format))
            return false;
        apply_sign(target);
    }
    return true;
}

static void hand_fraction(qc_rounder *rounder, slong part, slong entry, const fmpq_t value)
{
    (void)part;
    const handout *self = (const handout *)rounder;
    for (slong link = self->heads[entry]; link > 0; link = self->links[link - 1]) {
        const qc_target *target = self->targets + link - 1;
        if (target->exact != NULL)
            fmpq_get_mpq(target->exact, value);
        else
            qc_binary_fraction(target->rounded, value, direction_for(self, target), self->format);
        apply_sign(target);
    }
}

static bool needs(const qc_rounder *rounder, slong entry)
{
    return ((const handout *)rounder)->heads[entry] > 0;
}

qc_status qc_hand_out_as(const qc_binary_format *format, const qc_target *targets, slong count,
                         const qc_source *source, mpfr_rnd_t direction, int threads,
                         qc_error *error)
{
    if (count == 0)
        return QC_OK;
    const bool exact = targets->exact != NULL;
    slong bits = 0;
    for (slong i = 0; i < count && !exact; i++)
        bits = FLINT_MAX(bits, mpfr_get_prec(targets[i].rounded));
    if (bits > 4 * QC_MAX_DIGITS)
        return qc_fail(error, QC_TOO_LARGE, "a precision of %ld bits passes the limit of %ld", bits,
                       4 * QC_MAX_DIGITS);

    handout self = {{bits, exact, exact ? NULL : hand_ball, hand_fraction, needs},
                    targets,
                    flint_calloc((size_t)(source->rows * source->columns), sizeof(slong)),
                    flint_malloc((size_t)count * sizeof(slong)),
                    direction == MPFR_RNDF ? MPFR_RNDN : direction,
                    format};
    for (slong i = 0; i < count; i++) {
        self.links[i] = self.heads[targets[i].from.entry];
        self.heads[targets[i].from.entry] = i + 1;
    }

    /* MPFR's exponent range is per thread, so a caller who changed it gets no other thread. */
    const bool usual_range =
        mpfr_get_emin() == MPFR_EMIN_DEFAULT && mpfr_get_emax() == MPFR_EMAX_DEFAULT;
    const qc_status status = qc_settle(&self.rounder, source, usual_range ? threads : 1, error);
    flint_free(self.heads);
    flint_free(self.links);
    return status;
}

qc_status qc_hand_out(const qc_target *targets, slong count, const qc_source *source,
                      mpfr_rnd_t direction, int threads, qc_error *error)
{
    return qc_hand_out_as(NULL, targets, count, source, direction, threads, error);
}
