/* A place in the source code of any of several languages, of which only arrays of numbers matter.
 */
#ifndef QC_READ_SOURCE_CODE_H
#define QC_READ_SOURCE_CODE_H

#include "read/arrays.h"

typedef struct {
    const char *at;
    slong line;
    qc_sheet *sheet;
    bool fortran;
    qc_rounding kind; /* of a Fortran suffix with a name of its own, as _wp */
} qc_code;

/* Passes blanks, comments and continuation marks. True if it passed the end of a statement's line.
 */
bool qc_code_skip(qc_code *code);

/* Whether a number comes next, perhaps after more opening brackets. */
bool qc_code_has_number(qc_code code);

/* How an array is declared. */
typedef struct {
    qc_rounding type;
    bool assigned; /* so that its literals are the language's own */
} qc_declaration;

/* Adds the elements up to the bracket or slash that closes the one just passed. With `single`, adds
   the one number up to the end of the statement. False if the text ends first. */
bool qc_code_elements(qc_code *code, qc_rows *rows, char closer, bool single);

/* Gives the cells from `first` on the format that the language would. */
void qc_code_apply_type(const qc_code *code, qc_rows *rows, slong first, qc_declaration declared);

#endif
