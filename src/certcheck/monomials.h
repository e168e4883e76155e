/* Monomials in d variables, ordered by degree and then by falling powers of the first variables:
   1, x, y, x^2, xy, y^2, ... A polynomial is the vector of its coefficients in this order. */
#ifndef CERTCHECK_MONOMIALS_H
#define CERTCHECK_MONOMIALS_H

#include "field.h"

#define MAX_DIMENSION 1000L
#define MAX_ENTRIES 4000000L

/* Lists the first `count` monomials, which must be all up to some degree, and returns that. */
long list_monomials(long dimension, long count);

/* How many there are up to a degree, which must be at most the one listed. */
long monomials_up_to(long degree);
const long *exponents_of(long monomial);

/* Rejects a product past those listed. */
long product_of(long monomial, long other);

void say_terms(const char *before, vector polynomial, const char *after);

#endif
