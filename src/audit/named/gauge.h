/* One column's unit, an entry's error in it, and the right value as the table would write it. The
   unit is that of the true value: its ulp, or its last digit at the column's length. */
#ifndef QC_AUDIT_NAMED_GAUGE_H
#define QC_AUDIT_NAMED_GAUGE_H

#include "audit/named/match.h"
#include "number/binary.h"
#include "read/rule_table.h"

/* How a column is judged. */
typedef struct {
    const qc_binary_format *format; /* NULL for decimals */
    bool fixed;                     /* then the last digit stands for 10^last */
    bool exact; /* fractions and expressions; `digits` is far past their length */
    bool mixed; /* binary numbers printed too short to read back: the larger of the two units counts
                 */
    slong digits, last;
} qc_style;

/* Whether entries stand for the nearest numbers of a format. Otherwise they count as written. */
static inline bool qc_style_is_binary(const qc_style *style)
{
    return style->format != NULL && !style->mixed;
}

qc_style qc_style_of(const qc_rule_table *table, slong column, qc_rounding as);

/* The bits of the true value that the last place needs. */
slong qc_style_bits(const qc_style *style);

/* For matching: a bound on one unit, and on what an estimate in double loses. */
qc_slack qc_style_slack(const qc_style *style);

/* For telling rules apart: one unit, or else `relative`. */
qc_slack qc_style_loose_slack(const qc_style *style, double relative);

/* Scratch space and the last power of ten, for one thread. */
typedef struct {
    const qc_style *column;
    qc_style style;     /* of the entry at hand: if mixed, without a format unless the ulp counts */
    arb_srcptr largest; /* the column's largest true value, whose unit serves a true zero */
    arb_t found, scratch, power; /* power = 10^-place */
    fmpz_t mantissa;
    slong place, power_bits;
} qc_gauge;

void qc_gauge_init(qc_gauge *gauge, const qc_style *style, const arb_t largest);
void qc_gauge_clear(qc_gauge *gauge);

/* The entry as it is judged: rounded to the format of a binary style. False if irrational.
 */
bool qc_style_fraction(fmpq_t value, const qc_style *style, const qc_cell *entry);

/* |entry - truth| in units. The first is not finite if the ball is too wide to tell the unit. For
   an irrational entry, the second gives a close fraction on the same side of `tolerance`. */
void qc_gauge_error(arb_t error, qc_gauge *gauge, const qc_cell *entry, const arb_t truth,
                    slong prec);
void qc_gauge_exact_error(fmpq_t error, qc_gauge *gauge, const qc_cell *entry, const fmpq_t truth,
                          const fmpq_t tolerance);

/* Sets `place` to the exponent, of two or of ten, of the unit. Returns how many places it may be:
   2 if the ball reaches into the next, and 0 if it is too wide. */
int qc_gauge_place(slong *place, qc_gauge *gauge, const arb_t truth, slong prec);

/* The same for a fraction, whose place is certain. */
slong qc_gauge_exact_place(qc_gauge *gauge, const fmpq_t truth);

/* Multiplies by 10^-place. */
void qc_gauge_scale(arb_t scaled, qc_gauge *gauge, const arb_t value, slong place, slong prec);

/* The true value, correctly rounded and laid out like `model`, from flint_malloc. The first is NULL
   unless the whole ball rounds alike. */
char *qc_gauge_text(qc_gauge *gauge, const qc_cell *model, const arb_t truth, slong prec);
char *qc_gauge_exact_text(qc_gauge *gauge, const qc_cell *model, const fmpq_t truth);

#endif
