#include "read/written.h"

#include <stdlib.h>
#include <string.h>

#include "number/binary.h"

#define SAMPLE 4096
#define SHORT_DIGITS 4
#define SHORT_BITS 16

static const slong full_digits[] = {0, 9, 17, 21, 36}; /* enough to read each format back */

static int descending(const void *left, const void *right)
{
    return (*(const slong *)left < *(const slong *)right) -
           (*(const slong *)left > *(const slong *)right);
}

/* The largest value that a third of them reach: dropped zeros shorten a number often, and a typo
   lengthens one rarely. Sets `share` to how many have just that value. */
static slong usual_value(slong *values, slong count, slong *share)
{
    qsort(values, (size_t)count, sizeof *values, descending);
    const slong usual = values[(count - 1) / 3];
    *share = 0;
    for (slong i = 0; i < count; i++)
        *share += values[i] == usual;
    return usual;
}

static bool is_judged(const qc_rule_table *table, slong column)
{
    return column != table->index_column && column != table->derivative_column;
}

static qc_written_precision decimals_of(const qc_rule_table *table, slong column)
{
    const slong step = table->rows / SAMPLE + 1;
    slong longest = 0, count = 0, same_digits = 0, same_place = 0;
    for (slong row = 0; row < table->rows; row++) {
        const qc_cell *entry = qc_rule_table_entry(table, row, column);
        if (entry->kind == QC_ENTRY_DECIMAL)
            longest = FLINT_MAX(longest, entry->digits);
    }
    qc_written_precision found = {.format = QC_DIGITS, .digits = longest};
    slong *digits = flint_malloc(2 * SAMPLE * sizeof *digits), *places = digits + SAMPLE;
    for (slong row = 0; row < table->rows; row += step) {
        const qc_cell *entry = qc_rule_table_entry(table, row, column);
        /* Long by its digits, or by its places, as 0.000000001 is. */
        if (entry->kind == QC_ENTRY_DECIMAL &&
            (2 * entry->digits > longest ||
             (-2L * entry->last > longest && strpbrk(entry->text, "eE") == NULL))) {
            digits[count] = entry->digits;
            places[count++] = -entry->last;
        }
    }
    if (count > 0 && longest > 0) {
        const slong usual = usual_value(digits, count, &same_digits);
        found.last = -usual_value(places, count, &same_place);
        found.fixed = same_place > same_digits;
        found.digits = found.fixed || usual == 0 ? longest : usual;
    }
    flint_free(digits);
    return found;
}

typedef struct {
    qc_rounding widest; /* of the entries' own formats */
    bool suffixed, has_expression, has_hexadecimal;
} survey;

static survey take_survey(const qc_rule_table *table)
{
    survey found = {QC_DIGITS};
    for (slong i = 0; i < table->rows * table->columns; i++) {
        const qc_cell *entry = table->entries + i;
        found.has_expression = found.has_expression || entry->kind == QC_ENTRY_EXPRESSION;
        if (!qc_is_literal(entry) || (entry->kind != QC_ENTRY_HEXADECIMAL && entry->digits == 0))
            continue;
        found.widest = FLINT_MAX(found.widest, (qc_rounding)entry->format);
        found.suffixed =
            found.suffixed || entry->marks & QC_MARK_SUFFIX ||
            (entry->marks & QC_MARK_NARROWED && entry->digits >= full_digits[entry->format] - 2);
        found.has_hexadecimal = found.has_hexadecimal || entry->kind == QC_ENTRY_HEXADECIMAL;
    }
    return found;
}

/* Whether no decimal looks rounded: each is short, and stands beside fractions or is dyadic. */
static bool is_exact(const qc_rule_table *table, slong digits, const survey *found)
{
    if (digits > SHORT_DIGITS || found->has_hexadecimal)
        return false;
    bool exact = true;
    arb_t value;
    arb_init(value);
    for (slong i = 0; i < table->rows * table->columns && exact && !found->has_expression; i++) {
        qc_cell entry = table->entries[i];
        entry.format = QC_DIGITS;
        qc_entry_ball(value, &entry, FLINT_BITS);
        exact = entry.kind != QC_ENTRY_DECIMAL || arb_is_exact(value);
    }
    arb_clear(value);
    return exact;
}

static void set_formats(qc_rule_table *table, qc_rounding format)
{
    for (slong i = 0; i < table->rows * table->columns; i++)
        if (qc_is_literal(table->entries + i) &&
            (format == QC_DIGITS || table->entries[i].format == QC_DIGITS))
            table->entries[i].format = (uint8_t)format;
}

/* The widest format that over a quarter of the long literals need, so that a stray digit in a few
   does not set it. Short ones are of any format. */
static qc_rounding hexadecimal_format(const qc_rule_table *table)
{
    slong needing[QC_BINARY128 + 1] = {0}, count = 0;
    arb_t value;
    arb_init(value);
    for (slong i = 0; i < table->rows * table->columns; i++) {
        if (table->entries[i].kind != QC_ENTRY_HEXADECIMAL)
            continue;
        qc_entry_ball(value, table->entries + i, FLINT_BITS);
        slong beyond = SHORT_BITS;
        count += arb_bits(value) > beyond;
        for (qc_rounding format = QC_BINARY32; format <= QC_BINARY128; format++) {
            needing[format] += arb_bits(value) > beyond;
            beyond = qc_binary_format_of(format)->precision;
        }
    }
    arb_clear(value);
    qc_rounding format = QC_BINARY128;
    while (format > QC_BINARY32 && 4 * needing[format] <= count)
        format--;
    return count > 0 ? format : QC_BINARY64;
}

/* Settles `format`, `declared` and `via_double` for the whole table. */
static qc_written_precision find_format(qc_rule_table *table, qc_sheet *sheet, slong digits)
{

    const survey found = take_survey(table);
    const qc_statements *said = &sheet->said;
    if (found.widest == QC_DIGITS && said->has_rounding) {
        set_formats(table, said->rounding);
        return (qc_written_precision){.format = said->rounding, .declared = true};
    }
    if (found.widest != QC_DIGITS && (found.suffixed || found.has_hexadecimal ||
                                      said->has_rounding || digits >= full_digits[found.widest])) {
        if (!said->has_rounding)
            qc_sheet_note(sheet, "By their suffix or type, the literals are %s numbers.",
                          qc_binary_format_of(found.widest)->name);
        return (qc_written_precision){.format = found.widest, .declared = true};
    }
    if (found.has_hexadecimal)
        return (qc_written_precision){.format = hexadecimal_format(table), .declared = true};
    if (found.widest != QC_DIGITS)
        set_formats(table, QC_DIGITS);
    if (is_exact(table, digits, &found))
        return (qc_written_precision){.format = QC_EXACT};
    const qc_rounding printed = qc_find_printed_format(table, digits);
    if (printed == QC_BINARY64 && digits < full_digits[printed])
        return (qc_written_precision){.format = QC_DIGITS, .via_double = true};
    return (qc_written_precision){.format = printed};
}

/* Shortest round-trip text has 17 digits only here and there, so they may not be the usual count.
 */
static bool is_shortest_text(const qc_rule_table *table, slong digits)
{
    const slong full = full_digits[QC_BINARY64];
    for (slong i = 0; i < table->rows * table->columns && digits == full - 1; i++)
        if (table->entries[i].kind == QC_ENTRY_DECIMAL && table->entries[i].digits == full)
            return qc_find_printed_format(table, full) == QC_BINARY64;
    return false;
}

static void find_precisions(qc_rule_table *table, qc_sheet *sheet)
{
    qc_written_precision *columns = table->column_precision, finest = {.format = QC_DIGITS};
    for (slong column = 0; column < table->columns; column++) {
        if (is_judged(table, column))
            columns[column] = decimals_of(table, column);
        finest = columns[column].digits > finest.digits ? columns[column] : finest;
    }
    if (!finest.fixed && is_shortest_text(table, finest.digits))
        finest.digits++;
    const qc_written_precision whole = find_format(table, sheet, finest.digits);
    const bool binary = qc_binary_format_of(whole.format) != NULL;
    for (slong column = 0; column < table->columns; column++) {
        qc_written_precision *own = columns + column;
        const bool is_short =
            2 * FLINT_MAX(own->digits, own->fixed ? -own->last : 0) <= finest.digits;
        if (is_short || (binary && own->digits + 2 >= finest.digits) ||
            (finest.fixed && own->last == finest.last))
            *own = finest;
        own->format = whole.format;
        own->declared = whole.declared;
        own->via_double = whole.via_double;
        own->fixed = own->fixed && !whole.declared;
        if (column == 0 || own->digits < table->precision.digits)
            table->precision = *own;
    }
}

void qc_find_written_precision(qc_rule_table *table, qc_sheet *sheet)
{
    table->column_precision = flint_calloc((size_t)table->columns, sizeof(qc_written_precision));
    if (table->origins == NULL) {
        find_precisions(table, sheet);
        return;
    }
    qc_rule_table stored = {.rows = table->stored_count,
                            .columns = 1,
                            .entries = table->stored,
                            .index_column = -1,
                            .derivative_column = -1,
                            .column_precision = table->column_precision};
    find_precisions(&stored, sheet);
    table->precision = stored.precision;
    for (slong column = 0; column < table->columns; column++)
        table->column_precision[column] = stored.precision;
}

slong qc_written_last_place(const qc_written_precision *precision, const qc_cell *entry)
{
    if (precision->fixed)
        return precision->last;
    const bool has_size = entry->kind <= QC_ENTRY_INTEGER && entry->digits > 0;
    return (has_size ? entry->last + entry->digits : 0) - precision->digits;
}

void qc_written_unit(arb_t unit, const qc_written_precision *precision, const qc_cell *entry,
                     slong prec)
{
    arb_zero(unit);
    if (precision->format == QC_EXACT || entry->kind == QC_ENTRY_EXPRESSION)
        return;
    if (precision->format == QC_DIGITS || !precision->declared) {
        const qc_cell one = {
            .text = "1", .digits = 1, .last = (int32_t)qc_written_last_place(precision, entry)};
        qc_entry_ball(unit, &one, prec);
    }
    if (precision->format == QC_DIGITS && !precision->via_double)
        return;
    arb_t ulp;
    arb_init(ulp);
    qc_entry_ball(ulp, entry, 2L * FLINT_BITS);
    qc_format_ulp(arb_midref(ulp), arb_midref(ulp),
                  precision->via_double ? QC_BINARY64 : precision->format);
    mag_zero(arb_radref(ulp));
    if (arf_cmp(arb_midref(ulp), arb_midref(unit)) > 0)
        arb_swap(unit, ulp);
    arb_clear(ulp);
}
