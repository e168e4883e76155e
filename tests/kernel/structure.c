#include "kernel/kernel.h"
#include "support/objects.h"
#include "support/suite.h"

/* Monomials are even or odd only about 0; orthogonal polynomials about any centre. */
static const struct {
    const char *measure, *kernel, *centre;
} mirrors[] = {{"uniform:0,1", "poly:3", "1/2"},
               {"uniform", "poly:3,basis=monomial", "0"},
               {"uniform:0,1", "poly:3,basis=monomial", NULL},
               {"laguerre", "poly:3", NULL}};

START_TEST(a_polynomial_kernel_reflects_where_its_terms_do)
{
    const setting made = setting_new(mirrors[_i].measure, true, "gauss:2", mirrors[_i].kernel);
    fmpq_t centre;
    fmpq_init(centre);
    ck_assert(qc_kernel_reflects(centre, made.kernel, 0) == (mirrors[_i].centre != NULL));
    if (mirrors[_i].centre != NULL)
        assert_fraction(centre, mirrors[_i].centre);
    fmpq_clear(centre);
    setting_free(made);
}
END_TEST

void kernel_structure_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_polynomial_kernel_reflects_where_its_terms_do, 0,
                        sizeof mirrors / sizeof *mirrors);
}
