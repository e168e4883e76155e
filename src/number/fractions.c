#include "number/fractions.h"

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

void qc_polynomial_set_fractions(fmpq_poly_t polynomial, const fmpq *coefficients, slong count)
{
    fmpq_poly_zero(polynomial);
    if (count == 0)
        return;
    fmpq_poly_fit_length(polynomial, count);
    _fmpq_vec_get_fmpz_vec_fmpz(polynomial->coeffs, polynomial->den, coefficients, count);
    _fmpq_poly_set_length(polynomial, count);
    _fmpq_poly_normalise(polynomial);
}

void qc_polynomial_dot(fmpq_t sum, const fmpq_poly_t left, const fmpq_poly_t right, slong offset)
{
    fmpq_zero(sum);
    const slong count = FLINT_MIN(left->length, right->length - offset);
    if (count <= 0)
        return;
    _fmpz_vec_dot(fmpq_numref(sum), left->coeffs, right->coeffs + offset, count);
    fmpz_mul(fmpq_denref(sum), left->den, right->den);
    fmpq_canonicalise(sum);
}

/* Euclid's algorithm with monic remainders. For a node polynomial and its derivative these stay as
   short as orthogonal polynomials, while FLINT's modular xgcd works to the size of the resultant.
 */
void qc_polynomial_divide_modulo(fmpq_poly_t quotient, const fmpq_poly_t numerator,
                                 const fmpq_poly_t denominator, const fmpq_poly_t modulus)
{
    fmpq_poly_t rest[2], cofactor[2], step; /* rest = cofactor * denominator, modulo the modulus */
    for (int i = 0; i < 2; i++) {
        fmpq_poly_init(rest[i]);
        fmpq_poly_init(cofactor[i]);
    }
    fmpq_poly_init(step);
    fmpq_t leading;
    fmpq_init(leading);
    fmpq_poly_set(rest[0], modulus);
    fmpq_poly_set(rest[1], denominator);
    fmpq_poly_one(cofactor[1]);
    while (!fmpq_poly_is_zero(rest[1])) {
        fmpq_poly_get_coeff_fmpq(leading, rest[1], fmpq_poly_degree(rest[1]));
        fmpq_poly_scalar_div_fmpq(cofactor[1], cofactor[1], leading);
        fmpq_poly_make_monic(rest[1], rest[1]);
        fmpq_poly_divrem(step, rest[0], rest[0], rest[1]);
        fmpq_poly_submul(cofactor[0], step, cofactor[1]);
        fmpq_poly_swap(rest[0], rest[1]);
        fmpq_poly_swap(cofactor[0], cofactor[1]);
    }
    fmpq_poly_mul(step, cofactor[0], numerator);
    fmpq_poly_rem(quotient, step, modulus);
    fmpq_clear(leading);
    fmpq_poly_clear(step);
    for (int i = 0; i < 2; i++) {
        fmpq_poly_clear(rest[i]);
        fmpq_poly_clear(cofactor[i]);
    }
}

void qc_simplest_in_ball(fmpq_t simplest, const arb_t ball)
{
    fmpq *ends = _fmpq_vec_init(2);
    arf_t end;
    arf_init(end);
    arb_get_lbound_arf(end, ball, ARF_PREC_EXACT);
    arf_get_fmpq(ends, end);
    arb_get_ubound_arf(end, ball, ARF_PREC_EXACT);
    arf_get_fmpq(ends + 1, end);
    fmpq_simplest_between(simplest, ends, ends + 1);
    arf_clear(end);
    _fmpq_vec_clear(ends, 2);
}
