/* The monomials in several variables up to a total degree. */
#ifndef QC_MEASURE_MONOMIALS_H
#define QC_MEASURE_MONOMIALS_H

#include <flint/flint.h>

/* Ordered by degree, then by falling powers of the first axes: 1, x, y, x^2, xy, y^2, ... So those
   up to a lower degree come first. */
typedef struct {
    slong dimension;
    slong degree;
    slong count;
    slong *exponents; /* `dimension` for each monomial */
    slong *parent;    /* monomial k > 0 is monomial parent[k] times coordinate axis[k] */
    slong *axis;
    slong *below; /* at t * dimension + v: how many monomials in v + 1 variables have degree < t */
} qc_monomials;

/* binom(degree + dimension, dimension), or WORD_MAX if that is larger. */
slong qc_monomial_count(slong dimension, slong degree);

/* The highest degree with at most `count` monomials, which is at least 1. */
slong qc_monomial_degree_within(slong dimension, slong count);

/* The caller has checked that so many fit in memory. */
void qc_monomials_init(qc_monomials *monomials, slong dimension, slong degree);
void qc_monomials_clear(qc_monomials *monomials);

/* The index of the monomial with these exponents, which must be within the degree. */
slong qc_monomials_index(const qc_monomials *monomials, const slong *exponents);

/* The index of the product of two monomials, which must be within the degree. */
slong qc_monomials_product(const qc_monomials *monomials, slong left, slong right);

#endif
