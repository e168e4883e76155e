#include "number/cells.h"

#include <string.h>

#include "base/limits.h"
#include "number/binary.h"
#include "number/decimal.h"
#include "number/print.h"
#include "number/settle.h"

#define BLOCK_BYTES ((size_t)1 << 16)

/* A cell is a byte of these flags, a minus sign, and the digits. Skipping the sign or not then
   gives the entry or its negative. */
enum { NEGATIVE = 1, FRACTION = 2, UNDERFLOW = 4, OVERFLOW = 8 };

typedef struct block block;
struct block {
    block *previous;
    size_t used, size;
    char bytes[];
};

/* What one thread writes to. */
typedef struct {
    block *last;
    qc_text text;
    qc_decimal decimals[2]; /* by column parity: nodes and weights differ in their power of ten */
    mpfr_t binary;
    char apart[64]; /* keeps threads off each other's cache line */
} desk;

struct qc_cells {
    qc_rounder rounder;
    const qc_binary_format *format;
    slong columns;
    const char **entries;
    desk *desks;
    slong parts;
    slong holders;
};

static void store(qc_cells *cells, desk *at, slong entry, int flags)
{
    const bool negative = at->text.data[0] == '-';
    const size_t length = at->text.length - negative + 1;
    if (at->last == NULL || at->last->used + length + 2 > at->last->size) {
        const size_t size = FLINT_MAX(length + 2, at->last != NULL ? BLOCK_BYTES : 256);
        block *fresh = flint_malloc(sizeof *fresh + size);
        *fresh = (block){at->last, 0, size};
        at->last = fresh;
    }
    char *cell = at->last->bytes + at->last->used;
    cell[0] = (char)(flags | (negative ? NEGATIVE : 0));
    cell[1] = '-';
    memcpy(cell + 2, at->text.data + negative, length);
    at->last->used += length + 2;
    at->text.length = 0;
    cells->entries[entry] = cell;
}

static void store_binary(qc_cells *cells, desk *at, slong entry, bool truly_zero)
{
    const bool tiny =
        mpfr_zero_p(at->binary)
            ? !truly_zero
            : mpfr_regular_p(at->binary) && mpfr_get_exp(at->binary) < cells->format->least_normal;
    qc_binary_text(&at->text, at->binary);
    store(cells, at, entry, (tiny ? UNDERFLOW : 0) | (mpfr_inf_p(at->binary) ? OVERFLOW : 0));
}

static bool round_ball(qc_rounder *rounder, slong part, slong entry, const arb_t value)
{
    qc_cells *cells = (qc_cells *)rounder;
    desk *at = cells->desks + part;
    if (cells->format != NULL) {
        if (!qc_binary_ball(at->binary, value, MPFR_RNDN, cells->format))
            return false;
        store_binary(cells, at, entry, arb_is_zero(value));
        return true;
    }
    if (!qc_decimal_ball(&at->text, at->decimals + entry % cells->columns % 2, value))
        return false;
    store(cells, at, entry, 0);
    return true;
}

static void round_fraction(qc_rounder *rounder, slong part, slong entry, const fmpq_t value)
{
    qc_cells *cells = (qc_cells *)rounder;
    desk *at = cells->desks + part;
    if (cells->format != NULL) {
        qc_binary_fraction(at->binary, value, MPFR_RNDN, cells->format);
        store_binary(cells, at, entry, fmpq_is_zero(value));
    } else if (rounder->fractions_first) {
        qc_text_fraction(&at->text, value);
        store(cells, at, entry, FRACTION);
    } else {
        qc_decimal_fraction(&at->text, at->decimals, value);
        store(cells, at, entry, 0);
    }
}

qc_status qc_precision_check(const qc_precision *precision, qc_error *error)
{
    if (qc_binary_format_of(precision->rounding) != NULL)
        return QC_OK;
    if (precision->digits < 1)
        return qc_fail(error, QC_BAD_INPUT, "the number of digits must be at least 1");
    if (precision->digits > QC_MAX_DIGITS)
        return qc_fail(error, QC_TOO_LARGE, "%ld digits pass the limit of %ld", precision->digits,
                       QC_MAX_DIGITS);
    return QC_OK;
}

static qc_cells *allocate(const qc_source *source, const qc_precision *precision)
{
    const qc_binary_format *format = qc_binary_format_of(precision->rounding);
    const slong digits = format != NULL ? 1 : precision->digits;
    const slong bits = format != NULL ? format->precision : digits * 3322 / 1000 + 2;
    const slong parts = qc_settle_parts(source, precision->threads);

    qc_cells *cells = flint_malloc(sizeof *cells);
    *cells = (qc_cells){
        .rounder = {bits, precision->rounding == QC_EXACT, round_ball, round_fraction, NULL},
        .format = format,
        .columns = source->columns,
        .entries = flint_calloc((size_t)(source->rows * source->columns) + 1, sizeof(char *)),
        .desks = flint_calloc((size_t)parts, sizeof(desk)),
        .parts = parts,
        .holders = 1};
    for (desk *at = cells->desks; at < cells->desks + parts; at++) {
        qc_decimal_init(at->decimals, digits);
        qc_decimal_init(at->decimals + 1, digits);
        mpfr_init2(at->binary, format != NULL ? format->precision : MPFR_PREC_MIN);
    }
    return cells;
}

qc_status qc_cells_new(qc_cells **cells, const qc_source *source, const qc_precision *precision,
                       qc_error *error)
{
    *cells = NULL;
    qc_status status = qc_precision_check(precision, error);
    if (status != QC_OK)
        return status;
    const slong entries = source->rows * source->columns;
    const slong digits = qc_binary_format_of(precision->rounding) != NULL ? 36 : precision->digits;
    if ((double)entries * (double)(digits + 24) > QC_MAX_TABLE_BYTES)
        return qc_fail(error, QC_TOO_LARGE, "%ld numbers of %ld digits pass the limit of %.0f GB",
                       entries, digits, QC_MAX_TABLE_BYTES / 1e9);

    qc_cells *made = allocate(source, precision);
    status = qc_settle(&made->rounder, source, precision->threads, error);
    for (slong entry = 0; entry < entries && status == QC_OK && made->format != NULL; entry++)
        if (*made->entries[entry] & OVERFLOW)
            status = qc_fail(error, QC_BAD_INPUT,
                             "a value overflows %s; use --digits, or --normalize for a large mass",
                             made->format->name);
    if (status == QC_OK)
        *cells = made;
    else
        qc_cells_release(made);
    return status;
}

qc_cells *qc_cells_share(qc_cells *cells)
{
    cells->holders++;
    return cells;
}

void qc_cells_release(qc_cells *cells)
{
    if (cells == NULL || --cells->holders > 0)
        return;
    for (desk *at = cells->desks; at < cells->desks + cells->parts; at++) {
        while (at->last != NULL) {
            block *previous = at->last->previous;
            flint_free(at->last);
            at->last = previous;
        }
        flint_free(at->text.data);
        qc_decimal_clear(at->decimals);
        qc_decimal_clear(at->decimals + 1);
        mpfr_clear(at->binary);
    }
    flint_free(cells->desks);
    flint_free(cells->entries);
    flint_free(cells);
}

const char *qc_cells_at(const qc_cells *cells, qc_location location)
{
    const char *cell = cells->entries[location.entry];
    const bool zero = cell[2] == '0' && cell[3] == '\0';
    return cell + (!zero && ((*cell & NEGATIVE) != 0) != location.negate ? 1 : 2);
}

bool qc_cells_is_fraction(const qc_cells *cells, slong entry)
{
    return (*cells->entries[entry] & FRACTION) != 0;
}

bool qc_cells_underflowed(const qc_cells *cells, slong entry)
{
    return (*cells->entries[entry] & UNDERFLOW) != 0;
}

void qc_add_cells(qc_report *parent, const char *key, const char *label, const qc_cells *cells,
                  slong first, slong count)
{
    qc_report *list = qc_add_list(parent, key, label);
    for (slong entry = first; entry < first + count; entry++)
        qc_add_text(list, NULL, NULL, "%s", qc_cells_at(cells, (qc_location){entry, false}));
}

qc_status qc_add_source_entry(qc_report *parent, const char *key, const char *label,
                              const qc_source *source, const qc_precision *precision,
                              qc_error *error)
{
    qc_cells *cells = NULL;
    const qc_status status = qc_cells_new(&cells, source, precision, error);
    if (status == QC_OK)
        qc_add_text(parent, key, label, "%s", qc_cells_at(cells, (qc_location){0, false}));
    qc_cells_release(cells);
    return status;
}

void qc_add_rounding(qc_report *report, const qc_precision *precision)
{
    const qc_binary_format *format = qc_binary_format_of(precision->rounding);
    if (format != NULL)
        qc_add_text(report, "rounding", "rounding", "to the nearest %s, proved", format->name);
    else if (precision->rounding == QC_EXACT)
        qc_add_text(report, "rounding", "rounding", "none, exact");
    else
        qc_add_text(report, "rounding", "rounding", "to %ld significant digits, proved",
                    precision->digits);
    qc_add_flag(report, "certified", NULL, true);
}
