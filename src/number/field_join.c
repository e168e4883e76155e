/* Let alpha be an integral multiple of the number, and R the polynomial whose roots are all the
   sums s = theta_i + alpha_j of conjugates. With G = sum of alpha_j R / (x - s), a simple root s of
   R has alpha_j = G(s) / R'(s), so it generates both numbers. Power sums give R and G. */
#include "number/field_join.h"

#include <flint/fmpq_mat.h>

/* A small multiplier, as the leading coefficient would inflate every element of the field. */
static void integral_multiplier(fmpz_t multiplier, const qqbar_t number)
{
    const slong degree = qqbar_degree(number);
    fmpq_t coefficient;
    fmpz_t factor;
    fmpq_init(coefficient);
    fmpz_init(factor);
    fmpz_one(multiplier);
    for (slong k = 1; k <= degree;) {
        fmpz_pow_ui(factor, multiplier, (ulong)k);
        fmpz_mul(factor, factor, QQBAR_COEFFS(number) + degree - k);
        fmpq_set_fmpz_frac(coefficient, factor, QQBAR_COEFFS(number) + degree);
        if (fmpz_is_one(fmpq_denref(coefficient))) {
            k++;
            continue;
        }
        fmpz_root(factor, fmpq_denref(coefficient), k);
        if (fmpz_is_one(factor) || !fmpz_divisible(fmpq_denref(coefficient), factor))
            fmpz_set(factor, fmpq_denref(coefficient));
        fmpz_mul(multiplier, multiplier, factor);
    }
    fmpz_clear(factor);
    fmpq_clear(coefficient);
}

/* Multiplies or divides term k by k!. */
static void scale_by_factorials(fmpq_poly_t series, bool divide)
{
    const slong length = series->length;
    fmpz_t factor;
    fmpz_init_set_ui(factor, 1);
    for (slong step = 1; step < length; step++) {
        const slong k = divide ? length - 1 - step : step;
        fmpz_mul_si(factor, factor, divide ? k + 1 : k);
        fmpz_mul(series->coeffs + k, series->coeffs + k, factor);
    }
    if (divide)
        fmpz_mul(series->den, series->den, factor);
    fmpq_poly_canonicalise(series);
    fmpz_clear(factor);
}

/* The sum of exp(x t) over the conjugates x. */
static void exponential_sums(fmpq_poly_t series, const qqbar_t number, slong length)
{
    fmpz_poly_t sums;
    fmpz_poly_init(sums);
    fmpz_poly_power_sums(sums, QQBAR_POLY(number), length);
    fmpq_poly_set_fmpz_poly(series, sums);
    scale_by_factorials(series, true);
    fmpz_poly_clear(sums);
}

/* Sets `derivative` to R' and `weighted` to G. */
static void sum_polynomials(fmpq_poly_t derivative, fmpq_poly_t weighted, const qqbar_t theta,
                            const qqbar_t alpha)
{
    const slong degree = qqbar_degree(theta) * qqbar_degree(alpha);
    fmpq_poly_t of_theta, of_alpha, sums;
    fmpq_poly_init(of_theta);
    fmpq_poly_init(of_alpha);
    fmpq_poly_init(sums);
    exponential_sums(of_theta, theta, degree + 1);
    exponential_sums(of_alpha, alpha, degree + 1);

    fmpq_poly_mullow(sums, of_theta, of_alpha, degree + 1);
    scale_by_factorials(sums, false);
    fmpq_poly_power_sums_to_poly(derivative, sums);

    fmpq_poly_derivative(of_alpha, of_alpha);
    fmpq_poly_mullow(sums, of_theta, of_alpha, degree);
    scale_by_factorials(sums, false);
    fmpq_poly_reverse(sums, sums, degree);
    fmpq_poly_mul(weighted, sums, derivative);
    fmpq_poly_shift_right(weighted, weighted, degree);
    fmpq_poly_derivative(derivative, derivative);

    fmpq_poly_clear(sums);
    fmpq_poly_clear(of_alpha);
    fmpq_poly_clear(of_theta);
}

/* Writes alpha as a polynomial in theta + alpha, which generates `joined`. False if that sum is a
   repeated root of R. */
static bool separate(fmpq_poly_t result, const qc_field *joined, const qqbar_t theta,
                     const qqbar_t alpha)
{
    fmpq_poly_t derivative;
    fmpq_poly_init(derivative);
    nf_elem_struct *parts = qc_elements_new(3, joined);
    sum_polynomials(derivative, result, theta, alpha);
    qc_element_set_polynomial(parts, result, joined);
    qc_element_set_polynomial(parts + 1, derivative, joined);
    const bool simple = !nf_elem_is_zero(parts + 1, joined->nf);
    if (simple) {
        nf_elem_div(parts + 2, parts, parts + 1, joined->nf);
        nf_elem_get_fmpq_poly(result, parts + 2, joined->nf);
    }
    qc_elements_free(parts, 3, joined);
    fmpq_poly_clear(derivative);
    return simple;
}

bool qc_join_init(qc_join *join, const qc_field *field, const qqbar_t number, slong most_degree)
{
    fmpz_t unit, multiplier;
    qqbar_t alpha, sum;
    fmpz_init(unit);
    fmpz_init(multiplier);
    qqbar_init(alpha);
    qqbar_init(sum);
    fmpq_poly_init(join->old_generator);
    fmpq_poly_init(join->number);
    integral_multiplier(unit, number);

    /* Only finitely many multiples make two of the sums meet. */
    bool fits = true;
    for (slong k = 1; fits; k = k > 0 ? -k : 1 - k) {
        fmpz_mul_si(multiplier, unit, k);
        qqbar_mul_fmpz(alpha, number, multiplier);
        qqbar_add(sum, field->generator, alpha);
        fits = qqbar_degree(sum) <= most_degree;
        if (!fits || qqbar_degree(sum) < qc_field_degree(field))
            continue;
        qc_field_init(&join->field, sum);
        if (separate(join->number, &join->field, field->generator, alpha))
            break;
        qc_field_clear(&join->field);
    }
    if (fits) {
        fmpq_poly_set_coeff_si(join->old_generator, 1, 1);
        fmpq_poly_sub(join->old_generator, join->old_generator, join->number);
        fmpq_poly_scalar_div_fmpz(join->number, join->number, multiplier);
    } else {
        fmpq_poly_clear(join->old_generator);
        fmpq_poly_clear(join->number);
    }
    qqbar_clear(sum);
    qqbar_clear(alpha);
    fmpz_clear(multiplier);
    fmpz_clear(unit);
    return fits;
}

void qc_join_clear(qc_join *join)
{
    fmpq_poly_clear(join->old_generator);
    fmpq_poly_clear(join->number);
    qc_field_clear(&join->field);
}

static void set_column(fmpq_mat_t matrix, slong column, const fmpq_poly_t polynomial)
{
    for (slong k = 0; k < fmpq_mat_nrows(matrix); k++)
        fmpq_poly_get_coeff_fmpq(fmpq_mat_entry(matrix, k, column), polynomial, k);
}

void qc_join_pull_back(fmpq_poly_t number, const qc_join *join)
{
    const slong degree = qc_field_degree(&join->field);
    fmpq_mat_t powers, target, solution;
    fmpq_poly_t power;
    fmpq_mat_init(powers, degree, degree);
    fmpq_mat_init(target, degree, 1);
    fmpq_mat_init(solution, degree, 1);
    fmpq_poly_init(power);
    fmpq_poly_one(power);
    for (slong k = 0; k < degree; k++) {
        set_column(powers, k, power);
        fmpq_poly_mul(power, power, join->old_generator);
        fmpq_poly_rem(power, power, join->field.nf->pol);
    }
    set_column(target, 0, join->number);
    fmpq_mat_solve(solution, powers, target);
    fmpq_poly_zero(number);
    for (slong k = 0; k < degree; k++)
        fmpq_poly_set_coeff_fmpq(number, k, fmpq_mat_entry(solution, k, 0));
    fmpq_poly_clear(power);
    fmpq_mat_clear(solution);
    fmpq_mat_clear(target);
    fmpq_mat_clear(powers);
}
