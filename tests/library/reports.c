/* What a program can ask of families and plots, and the command never does. */
#include <stdio.h>

#include "support/objects.h"

typedef struct {
    qc_progress progress;
    double last;
} watcher;

static void update(qc_progress *progress, double share)
{
    watcher *self = (watcher *)progress;
    ck_assert(share >= self->last - 1e-9 && share <= 1 + 1e-9);
    self->last = share;
}

START_TEST(a_family_tells_its_progress_and_its_errors)
{
    const setting made = setting_new("legendre", false, "gauss:1", NULL);
    const qc_table_options options = {.precision = {QC_DIGITS, 20, 1}, .cross_check = true};
    watcher seen = {{update}, 0};
    qc_report *report = qc_report_new(NULL);
    qc_report_watch(report, &seen.progress);
    qc_family *family = NULL;
    ck_assert_int_eq(
        qc_report_family(&family, report, "gauss:60..62", made.measure, &options, NULL), QC_OK);
    ck_assert_double_gt(seen.last, 0.66);
    ck_assert(qc_family_cross_check(family, 2)->finished);
    ck_assert_ptr_null(qc_family_cross_check(family, 3));
    qc_report_free(report);
    qc_family_free(family);
    setting_free(made);
}
END_TEST

static const struct {
    const char *name;
    qc_table_options options;
} bad_families[] = {{"gauss:3", {.precision = {QC_DIGITS, 9, 1}}},
                    {"gauss:1..3", {.precision = {QC_DIGITS, 0, 1}}},
                    {"gauss:1..3", {{QC_DIGITS, 9, 1}, QC_WEIGHTS_LOG, true, false}}};

START_TEST(a_bad_family_is_refused)
{
    const setting made = setting_new("legendre", false, "gauss:1", NULL);
    qc_report *report = qc_report_new(NULL);
    qc_family *family = NULL;
    ck_assert_int_eq(qc_report_family(&family, report, bad_families[_i].name, made.measure,
                                      &bad_families[_i].options, NULL),
                     QC_BAD_INPUT);
    qc_report_free(report);
    qc_family_free(family);
    setting_free(made);
}
END_TEST

START_TEST(a_plot_needs_something_to_draw)
{
    const setting made =
        setting_new(_i == 0 ? "uniform" : "square", false, "gauss:2", "matern:3/2,ell=1");
    qc_bayes *bayes = NULL;
    qc_posterior *posterior = NULL;
    mpq_t *values = fractions_new(4);
    ck_assert_int_eq(qc_bayes_new(&bayes, made.kernel, made.nodes, NULL), QC_OK);
    ck_assert_int_eq(qc_posterior_new(&posterior, bayes, values, NULL), QC_OK);
    qc_report *report = qc_report_new(NULL);
    FILE *full = fopen("/dev/full", "w");
    ck_assert_int_eq(qc_plot_table(full, QC_SVG, report, made.measure, NULL), QC_BAD_INPUT);
    ck_assert_int_eq(qc_plot_matrix(full, QC_SVG, report, NULL), QC_BAD_INPUT);
    ck_assert_int_eq(qc_plot_posterior(full, QC_SVG, report, posterior, NULL, NULL), QC_BAD_INPUT);

    ck_assert_int_eq(qc_report_bayes(report, bayes, &(qc_precision){QC_DIGITS, 9, 1}, NULL), QC_OK);
    ck_assert_int_eq(qc_plot_table(full, QC_PNG, report, made.measure, NULL), QC_WRITE_FAILED);
    qc_nodes *grid = NULL;
    ck_assert_int_eq(qc_grid_new_spanning(&grid, made.nodes, 5, NULL),
                     _i == 0 ? QC_OK : QC_BAD_INPUT);
    qc_nodes_free(grid);
    (void)fclose(full);
    qc_report_free(report);
    qc_posterior_free(posterior);
    qc_bayes_free(bayes);
    fractions_free(values, 4);
    setting_free(made);
}
END_TEST

void library_reports_tests(TCase *tests);
void library_reports_tests(TCase *tests)
{
    tcase_add_test(tests, a_family_tells_its_progress_and_its_errors);
    tcase_add_loop_test(tests, a_bad_family_is_refused, 0,
                        sizeof bad_families / sizeof *bad_families);
    tcase_add_loop_test(tests, a_plot_needs_something_to_draw, 0, 2);
}
