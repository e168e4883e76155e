/* "Did you mean": the known name that is nearest to a mistyped one. */
#ifndef QC_BASE_SUGGEST_H
#define QC_BASE_SUGGEST_H

#include <stddef.h>

#include "base/error.h"

/* Starts with only `word` set. */
typedef struct {
    const char *word;
    char nearest[64]; /* "" while nothing is near */
    size_t cost;
} qc_suggestion;

/* Of names that are equally near, the first stays. */
void qc_suggestion_offer(qc_suggestion *suggestion, const char *name);

/* Says that the word is an unknown `kind`, and then what was meant or else the `advice`. */
qc_status qc_fail_unknown(qc_error *error, const char *kind, const qc_suggestion *suggestion,
                          const char *advice);

#endif
