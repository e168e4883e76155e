/* Products of measures on the line. */
#include "base/limits.h"
#include "base/text.h"
#include "measure/families.h"

static bool rational_mass(fmpq_t mass, const qc_measure *measure)
{
    fmpq_t axis_mass;
    fmpq_init(axis_mass);
    fmpq_one(mass);
    bool rational = true;
    for (slong axis = 0; axis < measure->dimension && rational; axis++) {
        rational = qc_measure_rational_mass(axis_mass, measure->axes[axis]);
        fmpq_mul(mass, mass, axis_mass);
    }
    fmpq_clear(axis_mass);
    return rational;
}

static void product_mass(arb_t mass, const qc_measure *measure, slong prec)
{
    arb_t axis_mass;
    arb_init(axis_mass);
    arb_one(mass);
    for (slong axis = 0; axis < measure->dimension; axis++) {
        qc_measure_mass(axis_mass, measure->axes[axis], prec);
        arb_mul(mass, mass, axis_mass, prec);
    }
    arb_clear(axis_mass);
}

static char *describe(const qc_measure *measure, slong distinct)
{
    qc_text text = {0};
    for (slong axis = 0; axis < distinct; axis++)
        qc_text_printf(&text, "%s%s", axis > 0 ? ", times " : "", measure->axes[axis]->density);
    if (distinct == 1)
        qc_text_printf(&text, ", on each of %ld axes", measure->dimension);
    return qc_text_take(&text);
}

qc_status qc_product_read(qc_measure *measure, const char *const *names, slong count,
                          const qc_measure_options *options, qc_error *error)
{
    static const qc_measure_methods methods = {.rational_mass = rational_mass,
                                               .mass = product_mass};
    const slong dimension = options->dimension > 0 ? options->dimension : count;
    if (dimension > QC_MAX_DIMENSION)
        return qc_fail(error, QC_TOO_LARGE, "%ld dimensions pass the limit of %ld", dimension,
                       QC_MAX_DIMENSION);
    if (count > 1 && dimension != count)
        return qc_fail(error, QC_BAD_INPUT, "%ld measures do not make %ld dimensions", count,
                       dimension);
    measure->methods = &methods;
    measure->domain = QC_DOMAIN_PRODUCT;
    measure->dimension = dimension;
    measure->axes = flint_calloc((size_t)dimension, sizeof(qc_measure *));

    /* Copies of one name share one measure, so that a file is read once. */
    const qc_measure_options on_line = {.interval = options->interval,
                                        .input_as = options->input_as};
    measure->unit_mass = true;
    for (slong axis = 0; axis < dimension; axis++) {
        if (axis >= count) {
            measure->axes[axis] = measure->axes[0];
            continue;
        }
        qc_status status = qc_measure_new(measure->axes + axis, names[axis], &on_line, error);
        if (status == QC_OK)
            status = qc_measure_require_line(measure->axes[axis], "an axis of a product", error);
        if (status != QC_OK)
            return status;
        measure->unit_mass = measure->unit_mass && measure->axes[axis]->unit_mass;
    }
    measure->density = describe(measure, count);
    return QC_OK;
}

static qc_status read_box(qc_measure *measure, const qc_name *name, const char *usage,
                          slong dimension, qc_error *error)
{
    const char *const axis = "legendre";
    const qc_measure_options options = {.dimension = dimension};
    const qc_status status = qc_name_check(name, 0, 0, NULL, usage, error);
    return status == QC_OK ? qc_product_read(measure, &axis, 1, &options, error) : status;
}

static qc_status read_square(qc_measure *measure, const qc_name *name, const char *usage,
                             qc_error *error)
{
    return read_box(measure, name, usage, 2, error);
}

static qc_status read_cube(qc_measure *measure, const qc_name *name, const char *usage,
                           qc_error *error)
{
    return read_box(measure, name, usage, 3, error);
}

const qc_measure_family qc_square_measure = {{"square", "square", "1 on [-1,1]^2"}, read_square};
const qc_measure_family qc_cube_measure = {{"cube", "cube", "1 on [-1,1]^3"}, read_cube};
