/* The ring operations on germs, and the germ of a formula. */
#include "number/germ.h"

#include <flint/acb_poly.h>
#include <flint/arb_fmpz_poly.h>
#include <flint/fmpz_poly.h>

/* Up to this t a polynomial stays whole, since its constant may cancel against its other terms. */
#define FAR_FROM_END 4

void qc_germ_init(qc_germ *self)
{
    fmpq_init(self->constant);
    qc_asymptote_init(&self->rest);
    self->pi_power = 0;
    self->sign = 0;
}

void qc_germ_clear(qc_germ *self)
{
    fmpq_clear(self->constant);
    qc_asymptote_clear(&self->rest);
}

void qc_germ_set(qc_germ *self, const qc_germ *other)
{
    fmpq_set(self->constant, other->constant);
    qc_asymptote_set(&self->rest, &other->rest);
    self->pi_power = other->pi_power;
    self->sign = other->sign;
}

void qc_germ_scale(qc_germ *self, slong numerator, slong denominator, const qc_span *span)
{
    const fmpq factor = {numerator, denominator};
    fmpq_mul(self->constant, self->constant, &factor);
    qc_acb_scale(self->rest.factor, &factor, span->prec);
}

/* Initialises `value` to the constant. */
static void constant_init(qc_asymptote *value, const qc_germ *self, const qc_span *span)
{
    qc_asymptote_init(value);
    acb_const_pi(value->factor, span->prec);
    acb_pow_si(value->factor, value->factor, self->pi_power, span->prec);
    qc_acb_scale(value->factor, self->constant, span->prec);
}

void qc_germ_flatten(qc_germ *self, const qc_span *span)
{
    qc_asymptote constant;
    constant_init(&constant, self, span);
    qc_asymptote_add(&self->rest, &constant, span);
    qc_asymptote_clear(&constant);
    fmpq_zero(self->constant);
    self->pi_power = 0;
}

int qc_germ_strict_sign(const qc_germ *self, const qc_span *span)
{
    qc_asymptote whole;
    constant_init(&whole, self, span);
    qc_asymptote_add(&whole, &self->rest, span);
    const int sign = arb_sgn_nonzero(acb_realref(whole.factor));
    qc_asymptote_clear(&whole);
    return sign;
}

void qc_germ_add(qc_germ *self, const qc_germ *other, const qc_span *span)
{
    if (!fmpq_is_zero(other->constant) && self->pi_power != other->pi_power) {
        qc_germ_flatten(self, span);
        self->pi_power = other->pi_power;
    }
    fmpq_add(self->constant, self->constant, other->constant);
    qc_asymptote_add(&self->rest, &other->rest, span);
}

static bool tends_to_constant(const qc_germ *self, const qc_span *span)
{
    return !fmpq_is_zero(self->constant) &&
           (acb_is_zero(self->rest.factor) || qc_asymptote_growth(&self->rest, span) < 0);
}

/* (k + u)(k' + u') = k k' + (u (k' + u') + k u'). */
void qc_germ_multiply(qc_germ *self, const qc_germ *other, const qc_span *span)
{
    if (!tends_to_constant(self, span) || !tends_to_constant(other, span))
        qc_germ_flatten(self, span);
    qc_asymptote part;
    constant_init(&part, other, span);
    qc_asymptote_add(&part, &other->rest, span);
    qc_asymptote_multiply(&self->rest, &part, span);
    qc_asymptote_clear(&part);

    constant_init(&part, self, span);
    qc_asymptote_multiply(&part, &other->rest, span);
    qc_asymptote_add(&self->rest, &part, span);
    qc_asymptote_clear(&part);
    fmpq_mul(self->constant, self->constant, other->constant);
    self->pi_power += other->pi_power;
}

/* Where its terms cancel, a polynomial is enclosed far better when expanded about the middle. */
static void polynomial_range(acb_t range, const fmpz_poly_t polynomial, const acb_t z, slong prec)
{
    arb_fmpz_poly_evaluate_acb(range, polynomial, z, prec);
    if (polynomial->length < 3 || !arb_contains_zero(acb_realref(range)))
        return;
    acb_poly_t moved;
    acb_poly_init(moved);
    acb_t point;
    acb_init(point);
    acb_get_mid(point, z);
    acb_poly_set_fmpz_poly(moved, polynomial, prec);
    acb_poly_taylor_shift(moved, moved, point, prec);
    acb_sub(point, z, point, prec);
    acb_poly_evaluate(point, moved, point, prec);
    if (mag_cmp(arb_radref(acb_realref(point)), arb_radref(acb_realref(range))) < 0)
        acb_swap(range, point);
    acb_clear(point);
    acb_poly_clear(moved);
}

/* Takes out the power of the variable that leads as t grows; the rest is a polynomial in exp(-t).
 */
static void set_polynomial(qc_germ *self, const fmpq_poly_t polynomial, const qc_span *span)
{
    fmpz_poly_t rest;
    fmpz_poly_init(rest);
    fmpq_poly_get_numerator(rest, polynomial);
    const bool near_end =
        span->direction < 0 &&
        (span->tail || arf_cmp_si(arb_midref(acb_realref(span->t)), FAR_FROM_END) > 0);
    if (near_end || rest->length <= 1) {
        fmpq_poly_get_coeff_fmpq(self->constant, polynomial, 0);
        fmpz_poly_set_coeff_si(rest, 0, 0);
    }
    qc_asymptote variable;
    qc_asymptote_init(&variable);
    acb_set(variable.factor, span->t);
    if (span->direction != 0 && rest->length > 0) {
        slong leading = span->direction > 0 ? rest->length - 1 : 0;
        while (fmpz_is_zero(rest->coeffs + leading))
            leading++;
        if (span->direction > 0)
            fmpz_poly_reverse(rest, rest, rest->length);
        else
            fmpz_poly_shift_right(rest, rest, leading);
        fmpq_set_si(self->rest.order.exponential, span->direction * leading, 1);
        acb_one(variable.factor);
        fmpq_set_si(variable.order.exponential, -1, 1);
        qc_asymptote_range(variable.factor, &variable, span);
    }
    polynomial_range(self->rest.factor, rest, variable.factor, span->prec);
    acb_div_fmpz(self->rest.factor, self->rest.factor, polynomial->den, span->prec);
    qc_asymptote_clear(&variable);
    fmpz_poly_clear(rest);
}

/* What the signs of the operands show. This sees that sin(x)^2 >= 0 where a ball does not. */
static int inherited_sign(const qc_formula *formula, int left, int right)
{
    switch (formula->operation) {
    case QC_STEP_ADD:
        return left == right ? left : 0;
    case QC_STEP_MULTIPLY:
        return left * right;
    case QC_STEP_POWER:
        return fmpz_is_even(fmpq_numref(formula->exponent)) ? 1 : left;
    case QC_STEP_ABS:
    case QC_STEP_EXP:
    case QC_STEP_COSH:
        return 1;
    case QC_STEP_SINH:
    case QC_STEP_TANH:
    case QC_STEP_ATAN:
        return left;
    default:
        return 0;
    }
}

static bool is_finite(const qc_germ *self)
{
    return acb_is_finite(self->rest.factor) && acb_is_finite(self->rest.rate);
}

/* `self` starts as zero. */
static bool evaluate(qc_germ *self, const qc_formula *formula, const qc_span *span)
{
    qc_germ right;
    qc_germ_init(&right);
    const bool finite = (formula->left == NULL || evaluate(self, formula->left, span)) &&
                        (formula->right == NULL || evaluate(&right, formula->right, span));
    const int sign = inherited_sign(formula, self->sign, right.sign);
    if (!finite) {
        acb_indeterminate(self->rest.factor);
    } else if (formula->operation == QC_STEP_X) {
        set_polynomial(self, formula->polynomial, span);
    } else if (formula->operation == QC_STEP_PI) {
        fmpq_one(self->constant);
        self->pi_power = 1;
    } else if (formula->operation == QC_STEP_POWER) {
        qc_germ_power(self, formula->exponent, span);
    } else if (formula->right != NULL) {
        (formula->operation == QC_STEP_ADD ? qc_germ_add : qc_germ_multiply)(self, &right, span);
    } else {
        qc_germ_apply(self, formula->operation, span);
    }
    qc_germ_clear(&right);
    self->sign = sign == 0 && acb_is_real(span->t) ? qc_germ_strict_sign(self, span) : sign;
    return is_finite(self);
}

bool qc_formula_on_span(qc_asymptote *whole, int *sign, const qc_formula *formula,
                        const qc_span *span)
{
    qc_germ germ;
    qc_germ_init(&germ);
    bool finite = evaluate(&germ, formula, span);
    qc_germ_flatten(&germ, span);
    finite = finite && is_finite(&germ);
    qc_asymptote_set(whole, &germ.rest);
    if (sign != NULL)
        *sign = germ.sign;
    qc_germ_clear(&germ);
    return finite;
}
