/* How far the decimals of a file may be from the numbers that they stand for. */
#ifndef QC_MEASURE_LAST_PLACES_H
#define QC_MEASURE_LAST_PLACES_H

#include "read/table.h"

/* One unit in the last place of each cell; `units` start as zero, which integers and fractions
   keep. A decimal of at most half the digits of the longest, and with another last place, has lost
   trailing zeros: it counts as having as many digits as the longest, and a zero counts as exact. */
void qc_find_last_places(fmpq *units, const qc_table *table);

#endif
