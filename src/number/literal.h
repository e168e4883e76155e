/* Decimal literals, read exactly. */
#ifndef QC_NUMBER_LITERAL_H
#define QC_NUMBER_LITERAL_H

#include <stdbool.h>

#include <gmp.h>
#include <flint/fmpq.h>

#include "base/error.h"

/* The length of the unsigned literal that starts `text` (12, 0.5, .5, 1e-3); 0 if none does. */
size_t qc_literal_length(const char *text);

/* Reads the literal that starts `text`. */
qc_status qc_literal_read(fmpq_t value, const char *text, qc_error *error);

/* For a cell that is one signed decimal, with a point or an exponent: the count of its significant
   digits and the power of ten of the last. False for anything else. */
bool qc_literal_places(slong *digits, slong *last, const char *text);

#endif
