#include "number/cosine_sums.h"

#include <stdbool.h>

#include <flint/acb.h>
#include <flint/fmpq.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_vec.h>
#include <flint/ulong_extras.h>

static void set_unit(acb_t unit, slong r, slong gaps, slong prec)
{
    fmpq_t angle;
    fmpq_init(angle);
    fmpq_set_si(angle, r, 2 * (ulong)gaps);
    arb_sin_cos_pi_fmpq(acb_imagref(unit), acb_realref(unit), angle, prec);
    fmpq_clear(angle);
}

/* Rounds to the nearest multiple of 2^-bits. False unless the radius is below half of one. */
static bool fix(fmpz_t value, arb_t ball, slong bits)
{
    arb_mul_2exp_si(ball, ball, bits);
    arf_get_fmpz(value, arb_midref(ball), ARF_RND_NEAR);
    return mag_cmp_2exp_si(arb_radref(ball), -1) < 0;
}

/* Each root of unity in the first octant is one product of a coarse and a fine one. */
static bool fill(qc_cosines *table, slong prec)
{
    const slong gaps = table->gaps, width = (slong)n_sqrt((ulong)gaps / 2) + 1;
    acb_ptr fine = _acb_vec_init(width + 2), coarse = fine + width, unit = coarse + 1;
    for (slong r = 0; r < width; r++)
        set_unit(fine + r, r, gaps, prec);
    bool narrow = true;
    for (slong r = 0; 2 * r <= gaps; r++) {
        if (r % width == 0)
            set_unit(coarse, r, gaps, prec);
        acb_mul(unit, coarse, fine + r % width, prec);
        narrow &= fix(table->values + r, acb_realref(unit), table->bits);
        narrow &= fix(table->values + gaps - r, acb_imagref(unit), table->bits);
    }
    _acb_vec_clear(fine, width + 2);
    return narrow;
}

void qc_cosines_init(qc_cosines *table, slong gaps, slong bits)
{
    *table = (qc_cosines){_fmpz_vec_init(gaps + 1), gaps, bits};
    slong guard = 12;
    while (!fill(table, bits + guard))
        guard *= 2;
}

void qc_cosines_clear(qc_cosines *table)
{
    _fmpz_vec_clear(table->values, table->gaps + 1);
}

static void set_cosine(fmpz_t value, const qc_cosines *table, slong r)
{
    const slong half_turn = 2 * table->gaps;
    slong rest = FLINT_ABS(r) % (2 * half_turn);
    rest = FLINT_MIN(rest, 2 * half_turn - rest);
    if (rest <= table->gaps)
        fmpz_set(value, table->values + rest);
    else
        fmpz_neg(value, table->values + half_turn - rest);
}

static void set_sine(fmpz_t value, const qc_cosines *table, slong r)
{
    set_cosine(value, table, r - table->gaps);
}

void qc_cosines_get(arb_t cosine, const qc_cosines *table, slong r)
{
    fmpz_t value;
    fmpz_init(value);
    set_cosine(value, table, r);
    arb_set_fmpz(cosine, value);
    if (r % table->gaps != 0)
        mag_one(arb_radref(cosine));
    arb_mul_2exp_si(cosine, cosine, -table->bits);
    fmpz_clear(value);
}

/* Gaussian integers. */
typedef struct {
    fmpz *real, *imaginary;
    slong length;
} sequence;

static sequence sequence_new(slong length)
{
    return (sequence){_fmpz_vec_init(length), _fmpz_vec_init(length), length};
}

static void sequence_free(sequence self)
{
    _fmpz_vec_clear(self.real, self.length);
    _fmpz_vec_clear(self.imaginary, self.length);
}

/* The part of the product to which all of `b` contributes. `a` is not the shorter. */
static void middle_product(fmpz *middle, const fmpz *a, slong length, const fmpz *b, slong shorter)
{
    fmpz *product = _fmpz_vec_init(length);
    _fmpz_poly_mullow(product, a, length, b, shorter, length);
    _fmpz_vec_swap(middle, product + shorter - 1, length - shorter + 1);
    _fmpz_vec_clear(product, length);
}

/* The exact middle product, by three real ones. Frees `a` and `b`. */
static sequence correlate(sequence a, sequence b)
{
    const sequence result = sequence_new(a.length - b.length + 1);
    fmpz *imaginaries = _fmpz_vec_init(result.length);
    middle_product(result.real, a.real, a.length, b.real, b.length);
    middle_product(imaginaries, a.imaginary, a.length, b.imaginary, b.length);
    _fmpz_vec_add(a.real, a.real, a.imaginary, a.length);
    _fmpz_vec_add(b.real, b.real, b.imaginary, b.length);
    middle_product(result.imaginary, a.real, a.length, b.real, b.length);
    _fmpz_vec_sub(result.imaginary, result.imaginary, result.real, result.length);
    _fmpz_vec_sub(result.imaginary, result.imaginary, imaginaries, result.length);
    _fmpz_vec_sub(result.real, result.real, imaginaries, result.length);
    _fmpz_vec_clear(imaginaries, result.length);
    sequence_free(a);
    sequence_free(b);
    return result;
}

/* terms[2k] z^(2k offset - 2k^2) for k below `length`, in reverse order. */
static sequence twist(arb_srcptr terms, slong length, const qc_angles *angles,
                      const qc_cosines *table)
{
    const sequence twisted = sequence_new(length);
    fmpz_t term;
    fmpz_init(term);
    for (slong k = 0; k < length; k++) {
        fmpz *real = twisted.real + length - 1 - k, *imaginary = twisted.imaginary + length - 1 - k;
        const slong r = 2 * k * (angles->offset - k);
        arf_get_fmpz_fixed_si(term, arb_midref(terms + 2 * k), -table->bits);
        set_cosine(real, table, r);
        set_sine(imaginary, table, r);
        fmpz_mul_tdiv_q_2exp(real, real, term, (ulong)table->bits);
        fmpz_mul_tdiv_q_2exp(imaginary, imaginary, term, (ulong)table->bits);
    }
    fmpz_clear(term);
    return twisted;
}

/* With u = 2^-bits, a power of z is off by 1.5 u. A midpoint c is off by u once fixed, and by
   (3 + 1.5 |c|) u once twisted. The two exact products by powers of z that follow make that at most
   (4 + 5 |c|) u. */
static void bound_error(mag_t error, arb_srcptr terms, slong length, slong bits)
{
    mag_t size;
    mag_init(size);
    mag_set_ui(error, (ulong)length);
    for (slong k = 0; k < length; k++) {
        arf_get_mag(size, arb_midref(terms + 2 * k));
        mag_add(error, error, size);
    }
    mag_mul_ui(error, error, 5);
    mag_mul_2exp_si(error, error, -bits);
    for (slong k = 0; k < length; k++)
        mag_add(error, error, arb_radref(terms + 2 * k));
    mag_clear(size);
}

/* Bluestein: with z = exp(i pi/(2 gaps)), the sum is the real part of that of
   terms[2k + parity] z^((2k + parity)(2j + offset)), and 2kj = (k + j)^2 - k^2 - j^2 makes it a
   correlation. */
void qc_cosine_sums(arb_ptr sums, arb_srcptr terms, slong length, slong parity,
                    const qc_angles *angles, const qc_cosines *table)
{
    terms += parity;
    length = (length - parity + 1) / 2;
    const sequence chirp = sequence_new(length + angles->count - 1);
    for (slong m = 0; m < chirp.length; m++) {
        set_cosine(chirp.real + m, table, 2 * m * m);
        set_sine(chirp.imaginary + m, table, 2 * m * m);
    }
    const sequence product = correlate(chirp, twist(terms, length, angles, table));

    mag_t error;
    mag_init(error);
    bound_error(error, terms, length, table->bits);
    fmpz_t sum, sine;
    fmpz_init(sum);
    fmpz_init(sine);
    for (slong j = 0; j < angles->count; j++) {
        const slong r = 2 * j * j - parity * (2 * j + angles->offset);
        set_cosine(sum, table, r);
        set_sine(sine, table, r);
        fmpz_mul(sum, sum, product.real + j);
        fmpz_addmul(sum, sine, product.imaginary + j);
        arb_set_round_fmpz(sums + j, sum, table->bits + FLINT_BITS);
        arb_mul_2exp_si(sums + j, sums + j, -3 * table->bits);
        arb_add_error_mag(sums + j, error);
    }
    fmpz_clear(sum);
    fmpz_clear(sine);
    mag_clear(error);
    sequence_free(product);
}
