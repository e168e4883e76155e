/* Hexadecimal literals, which every compiler reads exactly. */
#include <string.h>

#include "write/language.h"

/* Appends 0x1.HHHp+E with a leading 1, for subnormals too. */
static void append_hexadecimal(qc_text *line, const mpfr_t value, mpz_t significand)
{
    qc_text_append(line, "-", mpfr_signbit(value) != 0);
    if (mpfr_zero_p(value)) {
        qc_text_append(line, "0x0p+0", 6);
        return;
    }
    const mpfr_prec_t fraction_bits = mpfr_get_prec(value) - 1;
    mpfr_get_z_2exp(significand, value);
    mpz_abs(significand, significand);
    mpz_mul_2exp(significand, significand, (mp_bitcnt_t)(-fraction_bits & 3));
    char digits[32];
    mpz_get_str(digits, 16, significand);
    qc_text_printf(line, "0x1.%sp%+ld", digits + 1, mpfr_get_exp(value) - 1);
}

static void write_array(qc_page *page, const qc_array *array)
{
    static const char *const suffixes[] = {"f,", ",", "L,", "Q,"};
    const char *suffix = suffixes[array->rounding - QC_BINARY32];
    qc_page_line(page, "static const %s %s[%ld] = {", array->whole ? "int" : array->type,
                 array->name, array->length);
    mpfr_t value;
    mpfr_init2(value, qc_binary_format_of(array->rounding)->precision);
    mpz_t significand;
    mpz_init(significand);
    if (array->whole)
        qc_write_decimal_lines(page, array, 'e');
    for (slong row = 0; row < array->length && !array->whole; row++) {
        const char *cell = qc_series_at(array->series, row);
        mpfr_strtofr(value, cell, NULL, 10, MPFR_RNDN);
        qc_text_append(&page->buffer, "    ", 4);
        append_hexadecimal(&page->buffer, value, significand);
        qc_text_append(&page->buffer, suffix, strlen(suffix));
        qc_text_append(&page->buffer, " // ", 4);
        qc_text_append(&page->buffer, cell, strlen(cell));
        qc_page_end_line(page);
    }
    mpz_clear(significand);
    mpfr_clear(value);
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
