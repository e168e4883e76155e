/* Sums of cosines of multiples of pi/(2 gaps), at many angles at once, for any `gaps`. */
#ifndef QC_NUMBER_COSINE_SUMS_H
#define QC_NUMBER_COSINE_SUMS_H

#include <gmp.h>
#include <flint/arb.h>

/* cos(pi r/(2 gaps)) 2^bits for r = 0 .. gaps, each off by less than 1. */
typedef struct {
    fmpz *values;
    slong gaps, bits;
} qc_cosines;

void qc_cosines_init(qc_cosines *table, slong gaps, slong bits);
void qc_cosines_clear(qc_cosines *table);

/* Encloses cos(pi r/(2 gaps)), for any r. Its values 0 and +-1 are exact. */
void qc_cosines_get(arb_t cosine, const qc_cosines *table, slong r);

/* The angles pi (2j + offset)/(2 gaps), for j = 0 .. count - 1. */
typedef struct {
    slong offset, count;
} qc_angles;

/* Encloses the sum of terms[k] cos(k angle), over the k below `length` that have the given parity,
   at each angle, to about `length` 2^-bits times the size of a term, in O(n log n). There are at
   least two terms, all finite. */
void qc_cosine_sums(arb_ptr sums, arb_srcptr terms, slong length, slong parity,
                    const qc_angles *angles, const qc_cosines *table);

#endif
