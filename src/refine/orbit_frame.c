#include "refine/orbit_frame.h"

#include <math.h>

#include "measure/mixed.h"

static const nf_struct *nf_of(const qc_orbit_frame *frame)
{
    return frame->ansatz->field.nf;
}

static nf_elem_struct *form_of(const qc_orbit_frame *frame, slong member, slong coordinate)
{
    return qc_matrix_entry(&frame->forms, member * frame->width + coordinate, 0);
}

static void add_multiple(const qc_orbit_frame *frame, nf_elem_struct *sum, const nf_elem_t factor,
                         const nf_elem_struct *form)
{
    if (nf_elem_is_zero(factor, nf_of(frame)))
        return;
    nf_elem_t product;
    nf_elem_init(product, nf_of(frame));
    for (slong k = 0; k <= frame->live; k++) {
        nf_elem_mul(product, factor, form + k, nf_of(frame));
        nf_elem_add(sum + k, sum + k, product, nf_of(frame));
    }
    nf_elem_clear(product, nf_of(frame));
}

static void zero_form(const qc_orbit_frame *frame, nf_elem_struct *form)
{
    for (slong k = 0; k <= frame->live; k++)
        nf_elem_zero(form + k, nf_of(frame));
}

bool qc_orbit_frame_name(qc_orbit_frame *frame, slong index)
{
    slong pivot = 1 + index;
    while (pivot <= frame->live && nf_elem_is_zero(frame->form + pivot, nf_of(frame)))
        pivot++;
    if (pivot > frame->live)
        return false;
    nf_elem_t share;
    nf_elem_init(share, nf_of(frame));
    for (slong r = 0; r < frame->size * frame->width; r++) {
        nf_elem_struct *form = form_of(frame, 0, r);
        nf_elem_div(share, form + pivot, frame->form + pivot, nf_of(frame));
        nf_elem_neg(share, share, nf_of(frame));
        add_multiple(frame, form, share, frame->form);
        nf_elem_neg(form + pivot, share, nf_of(frame));
        nf_elem_swap(form + pivot, form + 1 + index, nf_of(frame));
    }
    nf_elem_clear(share, nf_of(frame));
    return true;
}

/* Makes `frame->form` zero, and is false if it is another constant. */
static bool impose(qc_orbit_frame *frame)
{
    if (!qc_orbit_frame_name(frame, 0))
        return nf_elem_is_zero(frame->form, nf_of(frame));
    for (slong r = 0; r < frame->size * frame->width; r++)
        nf_elem_swap(form_of(frame, 0, r) + 1, form_of(frame, 0, r) + frame->live, nf_of(frame));
    frame->live--;
    return true;
}

static void load_coordinate(qc_orbit_frame *frame, slong member, slong coordinate, bool negated)
{
    for (slong k = 0; k <= frame->live; k++)
        (negated ? nf_elem_neg : nf_elem_set)(frame->form + k,
                                              form_of(frame, member, coordinate) + k, nf_of(frame));
}

/* Sets `frame->form` to one coordinate of the image of a member. */
static void load_image(qc_orbit_frame *frame, slong generator, slong member, slong coordinate)
{
    const qc_symmetry *symmetry = &frame->ansatz->symmetry;
    const qc_isometry *map = symmetry->generators + generator;
    if (map->matrix == NULL) {
        load_coordinate(frame, member, map->from[coordinate], map->negated[coordinate]);
        return;
    }
    const slong turn = generator - (symmetry->count - symmetry->turns);
    const nf_elem_struct *row =
        frame->ansatz->turns + (turn * frame->width + coordinate) * frame->width;
    zero_form(frame, frame->form);
    for (slong k = 0; k < frame->width; k++)
        add_multiple(frame, frame->form, row + k, form_of(frame, member, k));
}

/* The image is a new member, or else must equal the one that is there. */
static bool follow(qc_orbit_frame *frame, slong *member_of, slong generator, slong member)
{
    const slong row = frame->ansatz->symmetry.generators[generator].image[frame->members[member]];
    const bool known = member_of[row] >= 0;
    if (!known) {
        member_of[row] = frame->size;
        frame->members[frame->size++] = row;
    }
    for (slong coordinate = 0; coordinate < frame->width; coordinate++) {
        nf_elem_struct *target = form_of(frame, member_of[row], coordinate);
        load_image(frame, generator, member, coordinate);
        for (slong k = 0; k <= frame->live; k++) {
            if (known)
                nf_elem_sub(frame->form + k, frame->form + k, target + k, nf_of(frame));
            else
                nf_elem_set(target + k, frame->form + k, nf_of(frame));
        }
        if (known && !impose(frame))
            return false;
    }
    return true;
}

static bool hold_at(qc_orbit_frame *frame, slong coordinate, const fmpq_t end, double centred,
                    double tolerance)
{
    fmpq_t offset;
    fmpq_init(offset);
    fmpq_sub(offset, end, frame->ansatz->symmetry.centre + coordinate);
    bool possible = true;
    if (fabs(centred - fmpq_get_d(offset)) <= tolerance) {
        frame->on_boundary = true;
        load_coordinate(frame, 0, coordinate, false);
        nf_elem_sub_fmpq(frame->form, frame->form, offset, nf_of(frame));
        possible = impose(frame);
    }
    fmpq_clear(offset);
    return possible;
}

static bool hold_on_axis(qc_orbit_frame *frame, slong axis, const double *centred)
{
    const qc_draft *draft = frame->ansatz->draft;
    const qc_measure *line = qc_measure_axis(draft->measure, axis);
    const bool bounded = line->lower.finite && line->upper.finite;
    const double lower = fmpq_get_d(line->lower.at), upper = fmpq_get_d(line->upper.at);
    const double reach =
        bounded ? fmax(fabs(lower), fabs(upper)) : fabs(line->lower.finite ? lower : upper);
    const double tolerance = draft->rounding * reach;
    return (!line->lower.finite ||
            hold_at(frame, axis, line->lower.at, centred[axis], tolerance)) &&
           (!line->upper.finite || hold_at(frame, axis, line->upper.at, centred[axis], tolerance));
}

static bool hold_on_simplex(qc_orbit_frame *frame, const double *centred)
{
    for (slong k = 0; k <= frame->width; k++)
        nf_elem_set_si(frame->form + k, k > 0 ? 1 : -1, nf_of(frame));
    bool possible = impose(frame);
    for (slong k = 0; k < frame->width && possible; k++)
        possible = hold_at(frame, k, frame->ansatz->symmetry.centre + k, centred[k],
                           (double)frame->width * frame->ansatz->draft->rounding);
    return possible;
}

static bool hold_on_boundary(qc_orbit_frame *frame)
{
    const qc_draft *draft = frame->ansatz->draft;
    const qc_domain domain = draft->measure->domain;
    double *centred = flint_malloc((size_t)frame->width * sizeof *centred), square = 0;
    qc_symmetry_centre_point(centred, &frame->ansatz->symmetry,
                             draft->nodes + frame->members[0] * draft->measure->dimension,
                             draft->measure->dimension);
    bool possible = domain != QC_DOMAIN_SIMPLEX || hold_on_simplex(frame, centred);
    for (slong k = 0; k < frame->width && possible; k++) {
        square += centred[k] * centred[k];
        possible = qc_measure_axis(draft->measure, k) == NULL || hold_on_axis(frame, k, centred);
    }
    flint_free(centred);
    frame->on_sphere =
        domain == QC_DOMAIN_SPHERE ||
        (domain == QC_DOMAIN_BALL && fabs(square - 1) <= (double)frame->width * draft->rounding);
    frame->on_boundary |= frame->on_sphere && domain == QC_DOMAIN_BALL;
    return possible;
}

bool qc_orbit_frame_init(qc_orbit_frame *frame, const qc_ansatz *ansatz, slong first, slong size,
                         slong *member_of)
{
    const slong width = ansatz->symmetry.width;
    *frame = (qc_orbit_frame){.ansatz = ansatz,
                              .width = width,
                              .live = width,
                              .members = flint_malloc((size_t)size * sizeof(slong)),
                              .size = 1,
                              .form = qc_elements_new(width + 1, &ansatz->field),
                              .member_of = member_of};
    qc_matrix_init(&frame->forms, size * width, width + 1, &ansatz->field);
    frame->members[0] = first;
    member_of[first] = 0;
    for (slong k = 0; k < width; k++)
        nf_elem_one(form_of(frame, 0, k) + 1 + k, nf_of(frame));
    bool possible = hold_on_boundary(frame);
    for (slong member = 0; member < frame->size; member++)
        for (slong g = 0; g < ansatz->symmetry.count && possible; g++)
            possible = follow(frame, member_of, g, member);
    return possible;
}

void qc_orbit_frame_clear(qc_orbit_frame *frame)
{
    qc_elements_free(frame->form, frame->width + 1, &frame->ansatz->field);
    qc_matrix_clear(&frame->forms);
    flint_free(frame->members);
}

void qc_orbit_frame_load_entry(qc_orbit_frame *frame, qc_draft_cell cell)
{
    const qc_ansatz *ansatz = frame->ansatz;
    const slong dimension = ansatz->draft->measure->dimension;
    const nf_elem_struct *view = ansatz->view + cell.column * (dimension + 1);
    nf_elem_struct *constant = frame->form;
    nf_elem_t shift;
    nf_elem_init(shift, nf_of(frame));
    zero_form(frame, frame->form);
    nf_elem_set(constant, view + dimension, nf_of(frame));
    for (slong k = 0; k < dimension; k++) {
        add_multiple(frame, frame->form, view + k, form_of(frame, frame->member_of[cell.row], k));
        nf_elem_scalar_mul_fmpq(shift, view + k, ansatz->symmetry.centre + k, nf_of(frame));
        nf_elem_add(constant, constant, shift, nf_of(frame));
    }
    nf_elem_clear(shift, nf_of(frame));
}
