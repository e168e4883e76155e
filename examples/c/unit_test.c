/* A unit test of your own table: it passes, and a typo in it would be named. */
#include <quadcert/quadcert.h>

enum { SIZE = 4 };

static bool is_lobatto(const double *nodes, const double *weights)
{
    const qc_check_options options = {.against = "lobatto:4", .max_ulps = "1", .strict = true};
    qc_check *check = NULL;
    qc_error error;
    if (qc_check_doubles(&check, nodes, weights, SIZE, &options, &error) != QC_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return false;
    }
    const qc_fault *fault = NULL;
    for (long i = 0; (fault = qc_check_fault(check, i)) != NULL; i++)
        printf("%s %ld should be %s\n", fault->field, fault->line, fault->expected);
    const bool passed = qc_check_passed(check);
    qc_check_free(check);
    return passed;
}

int main(void)
{
    const double nodes[SIZE] = {-1, -0.44721359549995794, 0.44721359549995794, 1};
    const double weights[SIZE] = {1.0 / 6, 5.0 / 6, 5.0 / 6, 1.0 / 6};
    const double mistyped[SIZE] = {1.0 / 6, 5.0 / 6, 0.8333333383333334, 1.0 / 6};
    return is_lobatto(nodes, weights) && !is_lobatto(nodes, mistyped) ? 0 : 1;
}
