/* Values computed with PARI/GP, independently of quadcert. */
#include <pthread.h>

#include "support/command.h"
#include "support/objects.h"

static const char *const reference[][4] = {
    {"gauss:4", "4", "0", NULL},
    {"gauss:4", "6", "0", NULL},
    {"gauss:4", "8", "0", NULL},
    {"gauss:4", "9", "11891347/20132847", NULL},
    {"gauss:4", "10", "11891347/20132847", NULL},
    {"gauss:4", "11", "932879233/1415698533", NULL},
    {"gauss:4", "9,basis=standard", "34947341/445886641", NULL},
    {"gauss:5", "11", "175308296189/295272797589", NULL},
    {"list:-1,0,1", "3", "0", "1/6 2/3 1/6"},
    {"list:-1,0,1", "4", "0", "1/6 2/3 1/6"},
    {"list:-1,0,1", "5", "7/10", "1/60 4/15 1/60"},
    {"list:0,1,-1", "6", "7/10", "4/15 1/60 1/60"},
    {"gauss:2", "5,basis=monomial", "32/4095", NULL},
    {"list:0", "3,basis=monomial", "1/9", "1"}};

START_TEST(reference_values_are_reproduced)
{
    yajl_val result =
        quadcert_json("bq --nodes %s --kernel poly:%s --exact", reference[_i][0], reference[_i][1]);
    ck_assert_str_eq(json_text(result, "variance"), reference[_i][2]);
    if (reference[_i][3] != NULL)
        ck_assert_str_eq(json_joined(result, "weights"), reference[_i][3]);
}
END_TEST

START_TEST(a_hundred_nodes_give_the_reference_variance_by_both_methods)
{
    ck_assert_str_eq(
        json_text(quadcert_json("bq --nodes gauss:100 --kernel poly:201 --digits 20"), "variance"),
        "0.60435297033956441117");
    const run_result *result =
        shell("quadcert bq --nodes gauss:100 --kernel poly:201 --exact --format json | grep "
              "'\"variance\"' | tr -d ' ,' >one && "
              "quadcert prove theorem-4 -n 100 -p 201 --variance --format json | grep "
              "'\"variance\"' | tr -d ' ,' | cmp - one && wc -c <one");
    ck_assert_int_eq(strtol(result->out, NULL, 10) / 100, 89);
}
END_TEST

/* Doubling the measure doubles the weights. V grows with it once for the orthonormal kernel, which
   halves, and twice for one that stays. */
START_TEST(mass_and_amplitude_scale_the_result)
{
    yajl_val result = quadcert_json(
        "bq --measure legendre --nodes list:-1,0,1 --kernel poly:5,amplitude=3 --exact");
    ck_assert_str_eq(json_joined(result, "weights"), "1/30 8/15 1/30");
    ck_assert_str_eq(json_text(result, "variance"), "21/5");
    ck_assert_str_eq(json_text(result, "initial_variance"), "6");
    ck_assert_str_eq(json_joined(result, "kernel_mean"), "3 3 3");
    result = quadcert_json(
        "bq --measure legendre --nodes gauss:2 --kernel poly:5,basis=monomial --exact");
    ck_assert_str_eq(json_text(result, "variance"), "128/4095");
    assert_refused("bq --measure hermite --nodes gauss:2 --kernel poly:5 --exact", 2,
                   "--normalize");
    assert_refused("bq --nodes gauss:4 --kernel poly:3", 1, "K is singular, of rank 3");
}
END_TEST

typedef struct {
    const setting *shared;
    bool right;
} errand;

static void *solve_in_a_thread(void *argument)
{
    errand *self = argument;
    qc_bayes *bayes = NULL;
    mpq_t variance;
    mpq_init(variance);
    mpfr_t *weights = floats_new(4, 200);
    self->right =
        qc_bayes_new(&bayes, self->shared->kernel, self->shared->nodes, NULL) == QC_OK &&
        qc_bayes_variance_mpq(variance, bayes, NULL) == QC_OK &&
        mpq_cmp_si(variance, 11891347, 20132847) == 0 &&
        qc_rule_get_mpfr(NULL, weights, qc_bayes_rule(bayes), MPFR_RNDN, 2, NULL) == QC_OK &&
        mpfr_equal_p(weights[0], weights[3]);
    floats_free(weights, 4);
    mpq_clear(variance);
    qc_bayes_free(bayes);
    flint_cleanup();
    return NULL;
}

START_TEST(threads_may_share_objects)
{
    const setting made = setting_new("uniform", false, "gauss:4", "poly:9");
    pthread_t threads[8];
    errand errands[8];
    for (int i = 0; i < 8; i++) {
        errands[i] = (errand){&made, false};
        ck_assert_int_eq(pthread_create(threads + i, NULL, solve_in_a_thread, errands + i), 0);
    }
    for (int i = 0; i < 8; i++)
        ck_assert(pthread_join(threads[i], NULL) == 0 && errands[i].right);
    setting_free(made);
}
END_TEST

void bayes_reference_tests(TCase *tests);
void bayes_reference_tests(TCase *tests)
{
    tcase_add_loop_test(tests, reference_values_are_reproduced, 0,
                        sizeof reference / sizeof *reference);
    tcase_add_test(tests, a_hundred_nodes_give_the_reference_variance_by_both_methods);
    tcase_add_test(tests, mass_and_amplitude_scale_the_result);
    tcase_add_test(tests, threads_may_share_objects);
}
