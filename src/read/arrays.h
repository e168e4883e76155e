/* Named arrays, as JSON and source code hold them, and the table that they make. */
#ifndef QC_READ_ARRAYS_H
#define QC_READ_ARRAYS_H

#include "read/sheet.h"

typedef struct {
    const char *name; /* may be empty */
    slong line;
    qc_rows rows;       /* with no rows if it is flat */
    slong first_extent; /* as a Fortran declaration gives it, or 0 */
    bool in_data;       /* under the key "data" */
    qc_statements said; /* by the time that it started */
} qc_named_array;

/* Starts as {0}. */
typedef struct {
    qc_named_array *items;
    slong count;
    const char *weight_factor; /* quadpy's, or NULL */
} qc_arrays;

/* The pointer holds until the next one is added. */
qc_named_array *qc_arrays_add(qc_arrays *arrays, const qc_sheet *sheet, const char *name,
                              slong line);

/* Releases those from `count` on. */
void qc_arrays_truncate(qc_arrays *arrays, slong count);
void qc_arrays_clear(qc_arrays *arrays);

/* Neither changes the text, and both leave no arrays if it is not of their form. */
qc_status qc_read_json(qc_arrays *arrays, qc_sheet *sheet, const char *text, qc_error *error);
qc_status qc_read_code(qc_arrays *arrays, qc_sheet *sheet, const char *text, qc_error *error);

/* Sets the sheet to the arrays that belong to one table, side by side. */
qc_status qc_sheet_of_arrays(qc_sheet *sheet, qc_arrays *arrays, qc_error *error);

/* The same for quadpy's orbits, if the first is true. */
bool qc_has_orbits(const qc_arrays *arrays);
qc_status qc_sheet_of_orbits(qc_sheet *sheet, const qc_arrays *arrays, qc_error *error);

#endif
