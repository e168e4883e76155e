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

void qc_polynomial_divide_modulo(fmpq_poly_t quotient, const fmpq_poly_t numerator,
                                 const fmpq_poly_t denominator, const fmpq_poly_t modulus)
{
    fmpq_poly_t one, inverse, cofactor;
    fmpq_poly_init(one);
    fmpq_poly_init(inverse);
    fmpq_poly_init(cofactor);
    fmpq_poly_xgcd(one, inverse, cofactor, denominator, modulus);
    fmpq_poly_mul(inverse, inverse, numerator);
    fmpq_poly_rem(quotient, inverse, modulus);
    fmpq_poly_clear(one);
    fmpq_poly_clear(inverse);
    fmpq_poly_clear(cofactor);
}
