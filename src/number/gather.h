/* All the entries of a source at once, for further arithmetic. */
#ifndef QC_NUMBER_GATHER_H
#define QC_NUMBER_GATHER_H

#include "number/source.h"

static inline slong qc_source_entries(const qc_source *source)
{
    return source->rows * source->columns;
}

/* False asks for more precision. */
bool qc_gather_balls(arb_ptr balls, const qc_source *source, slong bits);

/* Sets the entries that the source proves rational, and counts them. `found`, which may be NULL,
   has a flag for each entry, and starts as all false. */
slong qc_gather_fractions(fmpq *fractions, bool *found, const qc_source *source);

#endif
