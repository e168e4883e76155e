#include "ortho/ball_roots.h"

#include "ortho/real_roots.h"

#define START_BITS 64
#define START_DOUBLINGS 4

bool qc_approximate_roots(arb_ptr roots, const arb_poly_t polynomial)
{
    slong scale = 0;
    for (slong k = 0; k < polynomial->length; k++) {
        const arf_struct *middle = arb_midref(polynomial->coeffs + k);
        if (!arb_is_finite(polynomial->coeffs + k))
            return false;
        if (!arf_is_zero(middle))
            scale = FLINT_MAX(scale, arf_bits(middle) - arf_abs_bound_lt_2exp_si(middle));
    }
    fmpz_poly_t whole;
    fmpz_poly_init2(whole, polynomial->length);
    for (slong k = 0; k < polynomial->length; k++)
        arf_get_fmpz_fixed_si(whole->coeffs + k, arb_midref(polynomial->coeffs + k), -scale);
    _fmpz_poly_set_length(whole, polynomial->length);
    const bool found = qc_real_roots(roots, whole, START_BITS, START_DOUBLINGS);
    for (slong i = 0; i < arb_poly_degree(polynomial); i++)
        arb_get_mid_arb(roots + i, roots + i);
    fmpz_poly_clear(whole);
    return found;
}

/* Newton's method until the value is lost in its radius. Some root is within n |p/p'| of x. */
static void refine(arb_t x, const arb_poly_t polynomial, slong prec)
{
    arb_t step, slope;
    arb_init(step);
    arb_init(slope);
    for (slong left = (slong)FLINT_BIT_COUNT((ulong)prec);; left--) {
        arb_poly_evaluate2_rectangular(step, slope, polynomial, x, prec);
        arb_div(step, step, slope, prec);
        if (left == 0 || arb_contains_zero(step))
            break;
        arb_sub(x, x, step, prec);
        arb_get_mid_arb(x, x);
    }
    arb_mul_si(step, step, arb_poly_degree(polynomial), MAG_BITS);
    arb_add_error(x, step);
    arb_clear(step);
    arb_clear(slope);
}

/* n disjoint discs on the real line hold one root each, which is real as its conjugate is there. */
bool qc_ball_roots(arb_ptr roots, const arb_poly_t polynomial, slong prec)
{
    if (!arb_is_exact(polynomial->coeffs))
        prec = FLINT_MIN(prec, FLINT_MAX(0, arb_rel_accuracy_bits(polynomial->coeffs)) +
                                   4 * polynomial->length + START_BITS);
    bool proved = qc_approximate_roots(roots, polynomial);
    for (slong i = 0; i < arb_poly_degree(polynomial) && proved; i++) {
        refine(roots + i, polynomial, prec);
        proved = arb_is_finite(roots + i) && (i == 0 || arb_lt(roots + i - 1, roots + i));
    }
    return proved;
}

/* Where all roots are real, each member of Sturm's sequence has a positive leading coefficient and
   one degree less than the last, until one vanishes; and if it gets to degree 0, they are. */
int qc_ball_roots_are_real(const arb_poly_t polynomial, slong prec)
{
    arb_poly_t last, next, quotient, rest;
    arb_poly_init(last);
    arb_poly_init(next);
    arb_poly_init(quotient);
    arb_poly_init(rest);
    arb_poly_set(last, polynomial);
    arb_poly_derivative(next, polynomial, prec);
    arb_t leading;
    arb_init(leading);
    int verdict = 1;
    for (slong degree = arb_poly_degree(polynomial) - 2; degree >= 0 && verdict > 0; degree--) {
        arb_poly_divrem(quotient, rest, last, next, prec);
        arb_poly_swap(last, next);
        arb_poly_neg(next, rest);
        arb_poly_get_coeff_arb(leading, next, degree);
        verdict = arb_sgn_nonzero(leading);
        if (verdict > 0) {
            arb_poly_scalar_div(next, next, leading, prec);
            arb_one(next->coeffs + degree);
        }
    }
    arb_clear(leading);
    arb_poly_clear(last);
    arb_poly_clear(next);
    arb_poly_clear(quotient);
    arb_poly_clear(rest);
    return verdict;
}
