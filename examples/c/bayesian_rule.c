/* A Bayesian rule: its weights as doubles, and its variance as a fraction. */
#include <quadcert/quadcert.h>

enum { SIZE = 3 };

int main(void)
{
    qc_error error;
    qc_measure *measure = NULL;
    qc_nodes *nodes = NULL;
    qc_kernel *kernel = NULL;
    qc_bayes *bayes = NULL;
    double weights[SIZE];
    mpq_t variance;
    mpq_init(variance);

    const bool done = qc_measure_new(&measure, "uniform:0,1", NULL, &error) == QC_OK &&
                      qc_nodes_new(&nodes, "list:1/4,1/2,1", measure, &error) == QC_OK &&
                      qc_kernel_new(&kernel, "brownian", measure, &error) == QC_OK &&
                      qc_bayes_new(&bayes, kernel, nodes, &error) == QC_OK &&
                      qc_rule_get_double(NULL, weights, qc_bayes_rule(bayes), 1, &error) == QC_OK &&
                      qc_bayes_variance_mpq(variance, bayes, &error) == QC_OK;
    if (done)
        gmp_printf("weights %g %g %g, V = %Qd\n", weights[0], weights[1], weights[2], variance);
    else
        (void)fprintf(stderr, "%s\n", error.message);

    mpq_clear(variance);
    qc_bayes_free(bayes);
    qc_kernel_free(kernel);
    qc_nodes_free(nodes);
    qc_measure_free(measure);
    return !done;
}
