#include "refine/existence.h"

#include <math.h>

/* No entry may move by more than 2^-this of the largest coordinate, or of the largest weight. */
#define NEARBY_BITS 6

/* The tolerances of the symmetry, in the order in which they are tried, unless the table's rounding
   is coarser. The first sees through a late typo, the second keeps apart what only nearly agrees,
   and the last is for a gross typo. */
static const double tolerances[] = {1e-6, 0, 1e-2};

static bool is_nearby(const qc_krawczyk *newton)
{
    const qc_ansatz *ansatz = newton->system->ansatz;
    const qc_draft *draft = ansatz->draft;
    arb_ptr reach = _arb_vec_init(3), move = reach + 2;
    for (slong k = 0; k < draft->given * (draft->columns + 1); k++) {
        arb_ptr largest = reach + (k % (draft->columns + 1) == draft->columns);
        arb_set_fmpq(move, draft->entries + k, MAG_BITS);
        arb_abs(move, move);
        arb_mul_2exp_si(move, move, -NEARBY_BITS);
        arb_max(largest, largest, move, MAG_BITS);
    }
    bool nearby = true;
    for (slong j = 0; j < ansatz->unknown_count && nearby; j++) {
        arb_set_fmpq(move, qc_unknown_value(ansatz, j), FLINT_BITS);
        arb_sub(move, move, newton->known + j, FLINT_BITS);
        arb_abs(move, move);
        nearby = !arb_gt(move, reach + qc_unknown_is_weight(ansatz, j));
    }
    _arb_vec_clear(reach, 3);
    return nearby;
}

static qc_status fail_as_absent(slong degree, slong apparent, const char *reason, qc_error *error)
{
    if (apparent < 0)
        return qc_fail(error, QC_UNDECIDED, "no rule of degree %ld was found nearby: %s", degree,
                       reason);
    return qc_fail(error, QC_UNDECIDED,
                   "no rule of degree %ld was found near this table of degree %ld: %s", degree,
                   apparent, reason);
}

static qc_status check_counts(const qc_equations *system, slong apparent, qc_error *error)
{
    const qc_ansatz *ansatz = system->ansatz;
    const slong surplus = ansatz->unknown_count - system->independent;
    slong pinned = 0;
    for (slong j = 0; j < ansatz->unknown_count; j++)
        pinned += ansatz->unknowns[j].pinned;
    if (surplus >= pinned)
        return QC_OK;
    if (surplus >= 0)
        return qc_fail(error, QC_BAD_INPUT,
                       "--fix holds %ld of the %ld unknowns, but the equations leave only %ld free",
                       pinned, ansatz->unknown_count, surplus);
    qc_error counts;
    qc_error_set(&counts,
                 "the system is overdetermined, with %ld equations in %ld unknowns after symmetry",
                 system->independent, ansatz->unknown_count);
    if (system->invariants.degree > apparent)
        return fail_as_absent(system->invariants.degree, apparent, counts.message, error);
    return qc_fail(error, QC_UNDECIDED, "not certified: %s; a small residual would prove nothing",
                   counts.message);
}

static qc_status solve(qc_existence *proof, slong apparent, qc_error *error)
{
    const qc_status status = check_counts(&proof->system, apparent, error);
    if (status != QC_OK)
        return status;
    const qc_krawczyk_outcome outcome = qc_krawczyk_init(&proof->newton, &proof->system);
    if (outcome == QC_KRAWCZYK_PROVED && is_nearby(&proof->newton))
        return QC_OK;
    qc_krawczyk_clear(&proof->newton);
    const slong degree = proof->system.invariants.degree;
    if (degree > apparent)
        return fail_as_absent(degree, apparent,
                              outcome == QC_KRAWCZYK_SINGULAR
                                  ? "the system is singular there"
                                  : "Newton's method leaves its neighbourhood",
                              error);
    return qc_fail(error, QC_UNDECIDED,
                   outcome == QC_KRAWCZYK_SINGULAR
                       ? "not certified: the system of degree %ld is singular at the table"
                       : "not certified: the system of degree %ld is singular near the table, or "
                         "the table is too far off for Newton's method",
                   degree);
}

/* Takes over the ansatz. */
static qc_status prove(qc_existence *proof, slong degree, slong apparent, qc_error *error)
{
    qc_status status = qc_equations_init(&proof->system, &proof->ansatz, degree, error);
    if (status == QC_OK) {
        status = solve(proof, apparent, error);
        if (status != QC_OK)
            qc_equations_clear(&proof->system);
    }
    if (status != QC_OK)
        qc_ansatz_clear(&proof->ansatz);
    return status;
}

qc_status qc_existence_init(qc_existence *proof, const qc_draft *draft, slong degree,
                            slong apparent, qc_pins pins, qc_error *error)
{
    qc_status verdict = QC_OK;
    slong tried = 0;
    for (size_t i = 0; i < sizeof tolerances / sizeof *tolerances; i++) {
        qc_error later;
        qc_error *message = i == 0 ? error : &later;
        qc_status status = qc_ansatz_init(&proof->ansatz, draft,
                                          fmax(tolerances[i], 8 * draft->rounding), pins, message);
        if (status == QC_OK && proof->ansatz.symmetry.orbit_count == tried) {
            qc_ansatz_clear(&proof->ansatz);
            continue;
        }
        if (status == QC_OK) {
            tried = i == 0 ? proof->ansatz.symmetry.orbit_count : tried;
            status = prove(proof, degree, apparent, message);
        }
        if (status == QC_OK)
            return QC_OK;
        verdict = i == 0 ? status : verdict;
        if (verdict == QC_BAD_INPUT)
            break;
    }
    return verdict;
}

void qc_existence_clear(qc_existence *proof)
{
    qc_krawczyk_clear(&proof->newton);
    qc_equations_clear(&proof->system);
    qc_ansatz_clear(&proof->ansatz);
}
