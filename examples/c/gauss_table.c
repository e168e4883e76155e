/* A Gauss table in one call: as doubles, and to 40 digits. */
#include <quadcert/quadcert.h>

enum { SIZE = 3, BITS = 160 };

int main(void)
{
    double nodes[SIZE], weights[SIZE];
    mpfr_t long_nodes[SIZE];
    for (int i = 0; i < SIZE; i++)
        mpfr_init2(long_nodes[i], BITS);

    qc_error error;
    qc_status status = qc_gauss_double(nodes, weights, "legendre", SIZE, &error);
    if (status == QC_OK)
        status = qc_gauss_mpfr(long_nodes, NULL, "legendre", SIZE, &error);
    if (status != QC_OK)
        (void)fprintf(stderr, "%s\n", error.message);

    for (int i = 0; i < SIZE; i++) {
        if (status == QC_OK)
            mpfr_printf("%+.17f %.17f %+.40Rf\n", nodes[i], weights[i], long_nodes[i]);
        mpfr_clear(long_nodes[i]);
    }
    return status != QC_OK;
}
