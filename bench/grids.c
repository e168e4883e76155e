/* Product rules, computed and printed. The peer multiplies out FLINT's Gauss-Legendre rule. It
   formats each coordinate once, and is spared the proof that its digits are correctly rounded. */
#include <gmp.h>
#include <flint/arb.h>
#include <flint/arb_hypgeom.h>

#include "bench.h"

#define MOST_AXES 3

typedef struct {
    bench_task task;
    long axes, side, digits;
} grid;

static void print_rows(const grid *self, char *const *nodes, arb_srcptr weights, slong prec)
{
    long place[MOST_AXES + 1] = {0};
    arb_ptr products = _arb_vec_init(MOST_AXES + 1);
    arb_one(products + self->axes);
    for (long changed = self->axes - 1; changed < self->axes;) {
        for (long axis = changed; axis >= 0; axis--)
            arb_mul(products + axis, products + axis + 1, weights + place[axis], prec);
        for (long axis = self->axes - 1; axis >= 0; axis--) {
            (void)fputs(nodes[place[axis]], bench_sink());
            (void)fputc(' ', bench_sink());
        }
        char *weight = arb_get_str(products, self->digits, ARB_STR_NO_RADIUS);
        (void)fprintf(bench_sink(), "%s\n", weight);
        flint_free(weight);
        for (changed = 0; ++place[changed] == self->side; changed++)
            place[changed] = 0;
    }
    _arb_vec_clear(products, MOST_AXES + 1);
}

static void run_peer(const bench_task *task)
{
    const grid *self = (const grid *)task;
    const slong prec = self->digits * 3322 / 1000 + 16;
    arb_ptr weights = _arb_vec_init(self->side + 1), node = weights + self->side;
    char **nodes = flint_malloc((size_t)self->side * sizeof *nodes);
    for (long k = 0; k < self->side; k++) {
        arb_hypgeom_legendre_p_ui_root(node, weights + k, (ulong)self->side, (ulong)k, prec);
        nodes[k] = arb_get_str(node, self->digits, ARB_STR_NO_RADIUS);
    }
    print_rows(self, nodes, weights, prec);
    for (long k = 0; k < self->side; k++)
        flint_free(nodes[k]);
    flint_free(nodes);
    _arb_vec_clear(weights, self->side + 1);
}

static void compare(long axes, long side, long digits, double target)
{
    const grid peer = {{run_peer}, axes, side, digits};
    const char *measure = axes == 2 ? "square" : "cube";
    char job[80];
    (void)snprintf(job, sizeof job, "gauss:%ld on the %s, %ld digits", side, measure, digits);
    const double ours = bench_table_seconds("gauss", measure, side, digits, 1);
    bench_row(job, ours, bench_seconds_within(&peer.task, 0.5), target);
}

void bench_grids(void)
{
    compare(3, 100, 30, 2);
    compare(3, 10, 17, 0);
    compare(3, 30, 300, 0);
    compare(2, 500, 34, 0);
}
