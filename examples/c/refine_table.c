/* From eight digits of a rule on the triangle to forty, with a proof that the rule exists. */
#include <quadcert/quadcert.h>

enum { SIZE = 6 };

int main(void)
{
    const double a = 0.44594849, b = 0.09157621, u = 0.11169079, v = 0.05497587;
    const double nodes[2 * SIZE] = {a, a, a, 1 - 2 * a, 1 - 2 * a, a,
                                    b, b, b, 1 - 2 * b, 1 - 2 * b, b};
    const double weights[SIZE] = {u, u, u, v, v, v};

    qc_error error;
    qc_measure *triangle = NULL;
    qc_refined *refined = NULL;
    qc_report *report = qc_report_new(NULL);
    const bool done =
        qc_measure_new(&triangle, "triangle", NULL, &error) == QC_OK &&
        qc_refine_doubles(&refined, nodes, weights, SIZE,
                          &(qc_check_options){.measure = triangle, .has_degree = true, .degree = 4},
                          NULL, &error) == QC_OK &&
        qc_report_refined(report, refined, &(qc_precision){QC_DIGITS, 40, 1}, &error) == QC_OK &&
        qc_report_write(stdout, report, "text", &error) == QC_OK;
    if (!done)
        (void)fprintf(stderr, "%s\n", error.message);

    qc_report_free(report);
    qc_refined_free(refined);
    qc_measure_free(triangle);
    return !done;
}
