/* The entries of a source, rounded and written out. */
#ifndef QC_NUMBER_CELLS_H
#define QC_NUMBER_CELLS_H

#include "base/report.h"
#include "number/source.h"

typedef struct qc_cells qc_cells;

qc_status qc_precision_check(const qc_precision *precision, qc_error *error);

/* Under QC_EXACT an entry is a fraction where the source proves it rational, and is rounded to
   `digits` otherwise. */
qc_status qc_cells_new(qc_cells **cells, const qc_source *source, const qc_precision *precision,
                       qc_error *error);

/* Cells are shared by the columns of a report: each holder releases them once. */
qc_cells *qc_cells_share(qc_cells *cells);
void qc_cells_release(qc_cells *cells);

const char *qc_cells_at(const qc_cells *cells, qc_location location);

/* Whether the entry is exact, under QC_EXACT. */
bool qc_cells_is_fraction(const qc_cells *cells, slong entry);

/* Whether a non-zero entry became a subnormal or zero of a binary format. */
bool qc_cells_underflowed(const qc_cells *cells, slong entry);

/* Adds the entries first .. first + count - 1 as a list. */
void qc_add_cells(qc_report *parent, const char *key, const char *label, const qc_cells *cells,
                  slong first, slong count);

/* Adds the first entry of a source as a text. */
qc_status qc_add_source_entry(qc_report *parent, const char *key, const char *label,
                              const qc_source *source, const qc_precision *precision,
                              qc_error *error);

/* Adds the line that says how numbers were rounded. */
void qc_add_rounding(qc_report *report, const qc_precision *precision);

#endif
