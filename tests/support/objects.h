/* Library objects that must be made without error, and seeded names for them. */
#ifndef QC_TESTS_OBJECTS_H
#define QC_TESTS_OBJECTS_H

#include "quadcert/quadcert.h"
#include "support/suite.h"

#include <flint/arb.h>
#include <flint/fmpq.h>

/* `kernel` may be NULL. */
typedef struct {
    qc_measure *measure;
    qc_nodes *nodes;
    qc_kernel *kernel;
} setting;

setting setting_new(const char *measure, bool normalize, const char *nodes, const char *kernel);
void setting_free(setting made);

/* A classical measure with random parameters; with `bounded`, one that has two ends. From
   flint_malloc. */
char *random_measure_name(uint64_t *state, bool bounded);

void assert_fraction(const fmpq_t value, const char *expected);

/* `value` must be what every point of `truth` rounds to. */
void assert_rounds_to(const mpfr_t value, const arb_t truth, mpfr_rnd_t direction);

/* `text` must be the nearest number of `digits` significant digits to every point of `truth`. */
void assert_digits(const char *text, const arb_t truth, long digits);

mpfr_t *floats_new(long count, mpfr_prec_t precision);
void floats_free(mpfr_t *floats, long count);
mpq_t *fractions_new(long count);
void fractions_free(mpq_t *fractions, long count);

#endif
