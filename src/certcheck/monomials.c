#include "monomials.h"

#include <string.h>

static long variables, highest, *exponents;

/* At degree * (variables + 1) + v: how many monomials in v variables have a lower degree. */
static long *below;

static long count_below(long degree, long v)
{
    return below[degree * (variables + 1) + v];
}

long monomials_up_to(long degree)
{
    require(degree <= highest, "the moments given end before degree %ld", degree);
    return count_below(degree + 1, variables);
}

const long *exponents_of(long monomial)
{
    return exponents + monomial * variables;
}

long product_of(long monomial, long other)
{
    long index = 0, degree = 0;
    charge((double)variables);
    for (long v = 1; v <= variables; v++) {
        degree += exponents_of(monomial)[variables - v] + exponents_of(other)[variables - v];
        require(degree <= highest, "the moments given end before degree %ld", degree);
        index += count_below(degree, v);
    }
    return index;
}

/* The next monomial moves one power a place to the right, and gathers the last variable's there. */
static void advance(long *powers)
{
    long axis = variables - 2;
    while (axis >= 0 && powers[axis] == 0)
        axis--;
    const long last = powers[variables - 1];
    powers[variables - 1] = 0;
    powers[axis + 1] = last + 1;
    if (axis >= 0)
        powers[axis]--;
}

long list_monomials(long dimension, long count)
{
    require(count * dimension <= MAX_ENTRIES, "there are too many moments");
    variables = dimension;
    below = allocate((count + 1) * (variables + 1), sizeof *below);
    for (highest = -1; monomials_up_to(highest) < count; highest++) {
        long *row = below + (highest + 2) * (variables + 1);
        row[0] = 1;
        for (long v = 1; v <= variables; v++)
            row[v] = row[v - 1] + count_below(highest + 1, v);
    }
    require(monomials_up_to(highest) == count, "the moments are not all those up to one degree");
    exponents = allocate(count * variables, sizeof *exponents);
    for (long k = 1; k < count; k++)
        advance(memcpy(exponents + k * variables, exponents_of(k - 1),
                       (size_t)variables * sizeof *exponents));
    return highest;
}

void say_terms(const char *before, vector polynomial, const char *after)
{
    say("%s", before);
    bool first = true;
    for (long k = polynomial.length - 1; k >= 0; k--) {
        const poly *c = polynomial.at[k];
        if (c->length == 0)
            continue;
        const bool negative = c->length == 1 && sign(c) < 0;
        say("%s", first ? (negative ? "-" : "") : (negative ? " - " : " + "));
        c = negative ? minus(number(0), c) : c;
        bool bare = k > 0 && equal(c, number(1));
        if (!bare)
            say_number(c->length > 1 ? "(" : "", c, c->length > 1 ? ")" : "");
        for (long axis = 0; axis < variables; axis++) {
            const long power = exponents_of(k)[axis];
            if (power > 0)
                say(variables > 1 ? "%sx%ld" : "%sx", bare ? "" : "*", axis + 1);
            if (power > 1)
                say("^%ld", power);
            bare = bare && power == 0;
        }
        first = false;
    }
    say("%s", after);
}
