#include "rule/ball_weights.h"

#include <flint/arb_poly.h>

void qc_node_differences(arb_t product, arb_srcptr nodes, slong count, slong index, slong prec)
{
    arb_t difference;
    arb_init(difference);
    arb_one(product);
    for (slong j = 0; j < count; j++) {
        if (j == index)
            continue;
        arb_sub(difference, nodes + index, nodes + j, prec);
        arb_mul(product, product, difference, prec);
    }
    arb_clear(difference);
}

/* The weight is numerator/pi' at the node, as in qc_rule_new_functional. */
bool qc_ball_weights(arb_ptr weights, arb_srcptr nodes, slong count, const qc_measure *measure,
                     slong prec)
{
    arb_ptr moments = _arb_vec_init(3 * count + 2), numerator = moments + count;
    arb_ptr pi = numerator + count, slope = pi + count + 1;
    bool finite = qc_measure_enclose_moments(moments, measure, count, prec);
    _arb_poly_product_roots(pi, nodes, count, prec);
    for (slong i = 0; i < count && finite; i++)
        arb_dot(numerator + i, NULL, 0, pi + i + 1, 1, moments, 1, count - i, prec);
    for (slong i = 0; i < count && finite; i++) {
        _arb_poly_evaluate_rectangular(weights + i, numerator, count, nodes + i, prec);
        qc_node_differences(slope, nodes, count, i, prec);
        arb_div(weights + i, weights + i, slope, prec);
        finite = arb_is_finite(weights + i);
    }
    _arb_vec_clear(moments, 3 * count + 2);
    return finite;
}
