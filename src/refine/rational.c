/* A rule of simple fractions needs no interval test: its equations are checked exactly. That also
   settles its ties, and serves where the system is overdetermined. */
#include "refine/existence.h"

#include "audit/degree/exact.h"
#include "number/fractions.h"

#include <flint/fmpq_vec.h>

/* Chance gives a ball a fraction this many bits simpler than its width allows once in 2^bits. */
#define SIMPLICITY_BITS 3

static bool guess(fmpq_t value, const arb_t ball)
{
    qc_simplest_in_ball(value, ball);
    return mag_cmp_2exp_si(arb_radref(ball),
                           -2 * (slong)fmpz_bits(fmpq_denref(value)) - SIMPLICITY_BITS) < 0;
}

static bool solves(const qc_existence *proof)
{
    const qc_ansatz *ansatz = &proof->ansatz;
    const qc_draft *draft = ansatz->draft;
    const slong width = draft->columns + 1, count = draft->given * width;
    fmpq *entries = _fmpq_vec_init(count);
    bool rational = !qc_has_angles(draft->convention);
    for (slong k = 0; k < count && rational; k++) {
        const slong column = k % width;
        fmpq *entry =
            entries + k - column + (column < draft->columns ? draft->order[column] : column);
        rational = qc_existence_fraction(entry, proof, &ansatz->entries, ansatz->cells[k].entry);
        fmpq_mul_si(entry, entry, ansatz->cells[k].negate ? -1 : 1);
    }
    slong degree = proof->system.invariants.degree;
    rational = rational && qc_exact_degree(&degree, draft->convention, entries) &&
               degree == proof->system.invariants.degree;
    _fmpq_vec_clear(entries, count);
    return rational;
}

/* The exact check takes x, y and z as they are, so |x| = 1 is left to the interval test. */
bool qc_existence_try_fractions(qc_existence *proof, arb_srcptr balls)
{
    qc_ansatz *ansatz = &proof->ansatz;
    const slong count = ansatz->unknown_count;
    fmpq *kept = ansatz->values;
    ansatz->values = _fmpq_vec_init(count);
    proof->rational = true;
    for (slong orbit = 0; orbit < ansatz->symmetry.orbit_count; orbit++)
        proof->rational = proof->rational && !ansatz->orbits[orbit].on_sphere;
    for (slong j = 0; j < count && proof->rational; j++) {
        if (proof->newton.solved[j])
            proof->rational = guess(ansatz->values + j, balls + j);
        else
            fmpq_set(ansatz->values + j, kept + j);
    }
    proof->rational = proof->rational && solves(proof);
    _fmpq_vec_clear(proof->rational ? kept : ansatz->values, count);
    ansatz->values = proof->rational ? ansatz->values : kept;
    return proof->rational;
}

bool qc_existence_from_fractions(qc_existence *proof)
{
    const qc_ansatz *ansatz = &proof->ansatz;
    const qc_draft *draft = ansatz->draft;
    const qc_convention *convention = draft->convention;
    qc_krawczyk *newton = &proof->newton;
    qc_krawczyk_init_empty(newton, &proof->system);
    mag_ptr units = _mag_vec_init(3);
    qc_largest_entry(units + 2, units, draft->table, convention->columns, convention->width);
    qc_largest_entry(units + 2, units + 1, draft->table, convention->columns + convention->width,
                     1);
    for (slong j = 0; j < ansatz->unknown_count; j++) {
        newton->solved[j] = !mag_is_zero(units + qc_unknown_is_weight(ansatz, j));
        arb_set_fmpq(newton->known + j, ansatz->values + j,
                     64 + 4 * draft->table->precision.digits);
        arb_add_error_mag(newton->known + j, units + qc_unknown_is_weight(ansatz, j));
    }
    _mag_vec_clear(units, 3);
    if (!qc_existence_try_fractions(proof, newton->known)) {
        qc_krawczyk_clear(newton);
        return false;
    }
    for (slong j = 0; j < ansatz->unknown_count; j++)
        newton->solved[j] = false;
    return true;
}
