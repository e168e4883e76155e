/* Neither the number of threads nor the locale changes a certified byte. */
#include "base/text.h"
#include "quadcert/quadcert.h"
#include "support/command.h"
#include "support/suite.h"

#include <locale.h>

#include <flint/flint.h>

static const char *const commands[] = {
    "rule gauss:3001 --measure jacobi:1/4,0",
    "rule kronrod:201 --round binary64 --format c",
    "rule gauss:2..9 --measure log",
    "rule sparse:3 --dim 4",
    "bq halton:150 --dim 2 --kernel matern:3/2,ell=0.3 --exact-on degree:1 --integrand 'exp(x)'",
    "bq gauss:12 --kernel gaussian:ell=fit --integrand 'sin(3*x)' --grid 41",
    "bq sparse:2 --dim 5 --kernel gaussian:ell=1 --integrand x1^2",
    "kernel matern:5/2,ell=1 --nodes gauss:20",
    "poly -n 20 --measure beta:2,3",
    "check line --against gauss --format json",
    "check triangle --measure triangle --format json",
    "refine triangle --measure triangle --digits 50",
    "prove theorem-4 --nodes gauss:8 --variance",
};

START_TEST(threads_change_nothing)
{
    const run_result *result =
        shell("quadcert rule gauss:1000 --digits 14 -o line; quadcert rule conical:4 --measure "
              "triangle --digits 14 -o triangle; for n in 1 2 7; do quadcert %s --threads $n >$n "
              "|| exit; done; test -s 1 && cmp 1 2 && cmp 1 7",
              commands[_i]);
    ck_assert_msg(result->code == 0, "%s: %s%s", commands[_i], result->out, result->err);
}
END_TEST

/* Decimal commas, and the Turkish letters: the capital of i is not I, nor the small I an i. */
static const char locale_source[] =
    "LC_CTYPE\nupper <U0049>;<U0130>\nlower <U0069>;<U0131>\n"
    "toupper (<U0069>,<U0130>);(<U0131>,<U0049>)\ntolower (<U0130>,<U0069>);(<U0049>,<U0131>)\n"
    "END LC_CTYPE\nLC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
    "END LC_NUMERIC\n";

static void make_locale(void)
{
    qc_text map = {0};
    qc_text_printf(&map, "<code_set_name> ODD\n<escape_char> /\nCHARMAP\n");
    for (int c = 0; c < 128; c++)
        qc_text_printf(&map, "<U%04X> /x%02x\n", c, c);
    qc_text_printf(&map, "<U0130> /xdd\n<U0131> /xfd\nEND CHARMAP\n");
    write_file("map", map.data);
    flint_free(map.data);
    write_file("source", locale_source);
    ck_assert_int_eq(
        setenv(
            "LOCPATH",
            shell("localedef -c -f ./map -i ./source ./odd 2>/dev/null; printf %%s \"$PWD\"")->out,
            1),
        0);
}

static void write_rule(FILE *stream, const char *measure_name, const char *name, const char *format)
{
    qc_error error;
    qc_measure *measure = NULL;
    qc_nodes *nodes = NULL;
    qc_rule *rule = NULL;
    qc_report *report = qc_report_new(NULL);
    if (qc_measure_new(&measure, measure_name, NULL, &error) != QC_OK ||
        qc_nodes_new(&nodes, name, measure, &error) != QC_OK ||
        qc_rule_new(&rule, nodes, &error) != QC_OK ||
        qc_report_rule(report, rule, &(qc_precision){QC_BINARY64, 0, 2}, &error) != QC_OK ||
        qc_report_write(stream, report, format, &error) != QC_OK)
        (void)fprintf(stream, "failed: %s\n", error.message);
    qc_report_free(report);
    qc_rule_free(rule);
    qc_nodes_free(nodes);
    qc_measure_free(measure);
}

static void write_check(FILE *stream, const char *against)
{
    qc_check *check = NULL;
    const char *path = write_file("table", "WEIGHT x\n0.5555555555555556 -0.7745966692414834\n"
                                           "0.8888888888988889 0.0\n"
                                           "0.5555555555555556 0.7745966692414834\n");
    qc_measure *measure = NULL;
    ck_assert_int_eq(qc_measure_new(&measure, "legendre", NULL, NULL), QC_OK);
    const qc_check_options options = {.measure = measure, .against = against};
    ck_assert_int_eq(qc_check_file(&check, path, NULL, &options, NULL), QC_OK);
    qc_report *report = qc_report_new(NULL);
    qc_report_check(report, check);
    ck_assert_int_eq(qc_report_write(stream, report, "json", NULL), QC_OK);
    qc_report_free(report);
    qc_check_free(check);
    qc_measure_free(measure);
}

/* From malloc. */
static char *library_output(void)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    write_rule(stream, "JACOBI:0.5,1.5", "gauss:5", "c");
    write_rule(stream, "legendre", "LIST:-0.25,1e-3,COS(PI/7)", "rust");
    write_rule(stream, "weight:exp(-1.5*x)", "gauss:2", "json");
    write_rule(stream, "weight:x-0.25", "gauss:2", "text");
    write_check(stream, "gauss");
    write_check(stream, NULL);
    ck_assert_int_eq(fclose(stream), 0);
    return text;
}

START_TEST(the_locale_changes_nothing)
{
    if (!has_tool("localedef"))
        return;
    make_locale();
    char *plain = library_output();
    ck_assert_ptr_nonnull(strstr(plain, "LIST_3_WEIGHTS"));
    ck_assert_ptr_nonnull(strstr(plain, "negative at x = -0."));
    ck_assert(setlocale(LC_NUMERIC, "odd") != NULL && setlocale(LC_CTYPE, "odd") != NULL);
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    char *odd = library_output();
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "C"));
    write_file("plain", plain);
    write_file("other", odd);
    free(plain);
    free(odd);
    ck_assert_str_eq(shell("diff plain other | head -n 8")->out, "");
    ck_assert_int_eq(shell("for l in C odd; do LC_ALL=$l quadcert bq list:0.5,0.25 --kernel "
                           "gaussian:ell=0.3 --cross-check --max-ulps 1.5e9 >$l.out || exit; done; "
                           "cmp C.out odd.out")
                         ->code,
                     0);
}
END_TEST

void same_output_tests(TCase *tests);
void same_output_tests(TCase *tests)
{
    tcase_add_loop_test(tests, threads_change_nothing, 0, sizeof commands / sizeof *commands);
    tcase_add_test(tests, the_locale_changes_nothing);
}
