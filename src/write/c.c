/* Hexadecimal literals, which every compiler reads exactly. */
#include <string.h>

#include "write/language.h"

static void append_hexadecimal(qc_text *line, const qc_array *array, slong row)
{
    const qc_column *column = array->series->column;
    if (column != NULL) {
        const char *digits = column->hexadecimal(column, row);
        qc_text_append(line, digits, strlen(digits));
        return;
    }
    mpfr_t value;
    mpfr_init2(value, qc_binary_format_of(array->rounding)->precision);
    qc_read_printed(value, qc_series_at(array->series, row));
    qc_binary_hexadecimal(line, value);
    mpfr_clear(value);
}

static void write_array(qc_page *page, const qc_array *array)
{
    static const char *const suffixes[] = {"f, // ", ", // ", "L, // ", "Q, // "};
    const char *suffix = suffixes[array->rounding - QC_BINARY32];
    qc_page_line(page, "static const %s %s[%ld] = {", array->whole ? "int" : array->type,
                 array->name, array->length);
    if (array->whole)
        qc_write_decimal_lines(page, array, 'e');
    for (slong row = 0; row < array->length && !array->whole; row++) {
        const char *cell = qc_series_at(array->series, row);
        qc_text_append(&page->buffer, "    -", *cell == '-' ? 5 : 4);
        append_hexadecimal(&page->buffer, array, row);
        qc_text_append(&page->buffer, suffix, strlen(suffix));
        qc_text_append(&page->buffer, cell, strlen(cell));
        qc_page_end_line(page);
    }
    qc_page_line(page, "};");
}

static void open_file(qc_page *page, const qc_array *first)
{
    if (first->rounding == QC_BINARY80)
        qc_page_line(page, "#include <float.h>\n#if LDBL_MANT_DIG < 64 || LDBL_MAX_EXP < 16384\n"
                           "#error \"long double cannot hold binary80 here\"\n#endif\n");
}

static const qc_language language = {
    "// ", {"float", "double", "long double", "__float128"}, write_array, open_file, NULL};

static void write_c(FILE *stream, const qc_report *report)
{
    qc_language_write(stream, report, &language);
}

const qc_format qc_c_format = {
    .entry = {"c", "c", "arrays of exact hexadecimal literals, for C and C++"},
    .write = write_c,
    .scope = QC_FOR_TABLES,
    .language = &language};
