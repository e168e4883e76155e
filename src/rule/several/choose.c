/* The smallest known rule of a degree. Each family that may serve offers a name, with a count that
   its size is not expected to fall below. Offers are tried from the least count up, and only while
   they can still win; none is accepted until its rule is made and meets the demand. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "measure/mixed.h"
#include "read/file.h"
#include "rule/several/families.h"
#include "rule/several/ladder.h"
#include "rule/several/weighted.h"

typedef struct {
    char *name;
    double count;
    slong rank; /* the order in which it was offered, which breaks ties */
} offer;

typedef struct {
    const qc_measure *measure;
    slong degree;
    offer *offers;
    slong count;
} market;

/* Takes over the name. */
static void add_offer(market *self, double count, char *name)
{
    self->offers = flint_realloc(self->offers, (size_t)(self->count + 1) * sizeof(offer));
    self->offers[self->count] = (offer){.count = count, .rank = self->count};
    self->offers[self->count].name = name;
    self->count++;
}

/* The first offer is positive and inside on every measure. */
static void offer_product_rule(market *self)
{
    const qc_measure *measure = self->measure;
    slong n = self->degree / 2 + 1;
    if (measure->domain == QC_DOMAIN_BALL || measure->domain == QC_DOMAIN_SPHERE) {
        add_offer(self, qc_spherical_size(measure, n), qc_string("spherical:%ld", n));
        return;
    }
    if (qc_measure_axis(measure, 0) != NULL)
        n = FLINT_MIN(n, qc_measure_axis(measure, 0)->atoms);
    add_offer(self, pow((double)n, (double)measure->dimension),
              qc_string("%s:%ld", measure->domain == QC_DOMAIN_SIMPLEX ? "conical" : "gauss", n));
}

/* No rule has fewer nodes than there are independent polynomials of half its degree. */
static void offer_shipped_rules(market *self)
{
    const slong dimension = self->measure->dimension - (self->measure->domain == QC_DOMAIN_SPHERE);
    const double least = (double)qc_monomial_count(dimension, self->degree / 2);
    for (const qc_shipped_file *file = qc_shipped_files; file->path != NULL; file++) {
        const char *name = qc_shipped_rule_name(file->path);
        if (name == NULL || strstr(name, "spoiled") != NULL)
            continue;
        char *full = qc_string("data:%.*s", (int)strcspn(name, "."), name);
        qc_nodes *nodes = NULL;
        if (qc_nodes_new(&nodes, full, self->measure, NULL) == QC_OK &&
            (double)nodes->size >= least)
            add_offer(self, (double)nodes->size, full);
        else
            flint_free(full);
        qc_nodes_free(nodes);
    }
}

static void offer_low_degrees(market *self)
{
    const slong dimension = self->measure->dimension;
    if (dimension == 2 && self->degree <= 5)
        add_offer(self, 7, qc_string("radon"));
    if (self->degree <= 3) {
        add_offer(self, 2 * (double)dimension + 1, qc_string("unscented"));
        add_offer(self, 2 * (double)dimension + 1, qc_string("unscented:kappa=1"));
    }
    const slong odd = FLINT_MAX(self->degree | 1, 3);
    if (odd <= 9)
        add_offer(self, qc_mcnamee_stenger_size(odd, dimension),
                  qc_string("mcnamee-stenger:%ld", odd));
}

/* The points of its outermost level are distinct. */
static void offer_on_simplex(market *self)
{
    const slong dimension = self->measure->dimension;
    if (self->measure->domain == QC_DOMAIN_SIMPLEX)
        add_offer(self, (double)qc_monomial_count(dimension, self->degree / 2),
                  qc_string("grundmann-moller:%ld", self->degree | 1));
}

static void offer_sparse_grids(market *self)
{
    const qc_node_family *const families[] = {&qc_gauss_nodes, &qc_patterson_nodes,
                                              &qc_clenshaw_curtis_nodes};
    const slong level = self->degree / 2;
    for (slong k = 0; k < 3 && self->measure->axes != NULL && level <= QC_MAX_SPARSE_LEVEL; k++) {
        const qc_sparse_plan plan = {level, families[k], k > 0};
        double count = 0;
        if (qc_sparse_count(&count, &plan, self->measure, NULL) == QC_OK)
            add_offer(self, count,
                      qc_string("sparse:%ld,%s%s", level, plan.family->entry.name,
                                plan.slow ? ",slow" : ""));
    }
}

/* Whether both axes have the weight (1 - t^2)^(sign/2). */
static bool is_chebyshev(const qc_measure *measure, slong sign)
{
    bool all = measure->dimension == 2 && measure->axes != NULL;
    for (slong axis = 0; axis < 2 && all; axis++) {
        const qc_measure *line = measure->axes[axis];
        all = line->is_classical && line->classical.kind == QC_JACOBI &&
              qc_classical_is_even(&line->classical) &&
              fmpq_equal(line->classical.alpha, &(fmpq){sign, 2});
    }
    return all;
}

static void offer_morrow_patterson(market *self)
{
    const slong m = (self->degree + 1) / 2;
    if (is_chebyshev(self->measure, 1))
        add_offer(self, (double)qc_monomial_count(2, m), qc_string("morrow-patterson:%ld", m));
}

static void offer_padua(market *self)
{
    const slong m = self->degree / 2 + 1;
    if (is_chebyshev(self->measure, -1))
        add_offer(self, (double)qc_monomial_count(2, m), qc_string("padua:%ld", m));
}

static int compare_offers(const void *left, const void *right)
{
    const offer *a = left, *b = right;
    if (a->count != b->count)
        return a->count < b->count ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* A rule on all the points of a discrete measure is exact in every degree. */
static bool covers_support(const qc_nodes *nodes)
{
    const qc_nodes *line = nodes->axes != NULL ? nodes->axes[0] : nodes;
    bool all = line->family == &qc_gauss_nodes;
    for (slong axis = 0; axis < nodes->measure->dimension && all; axis++)
        all = qc_measure_axis(nodes->measure, axis)->atoms == line->size;
    return all;
}

static qc_status try_nodes(const qc_nodes *nodes, const qc_demand *demand, qc_error *error)
{
    qc_rule *rule = NULL;
    const qc_status status = qc_rule_new(&rule, nodes, error);
    if (status != QC_OK)
        return status;
    bool positive = true, inside = true;
    const bool must_be_inside = demand->inside || nodes->measure->domain == QC_DOMAIN_SPHERE;
    const bool reaches = rule->degree >= demand->degree || covers_support(nodes);
    if (reaches && (demand->positive || must_be_inside))
        qc_rule_judge(&positive, &inside, rule);
    qc_rule_free(rule);
    if (reaches && (positive || !demand->positive) && (inside || !must_be_inside))
        return QC_OK;
    return qc_fail(error, QC_NO_SUCH_RULE, "%.60s does not meet the demand", nodes->name);
}

static void gather_offers(market *self)
{
    static void (*const sellers[])(market *) = {offer_shipped_rules,    offer_low_degrees,
                                                offer_on_simplex,       offer_sparse_grids,
                                                offer_morrow_patterson, offer_padua};
    offer_product_rule(self);
    for (size_t k = 0; k < sizeof sellers / sizeof *sellers && self->measure->dimension > 1; k++)
        sellers[k](self);
    qsort(self->offers, (size_t)self->count, sizeof(offer), compare_offers);
}

qc_status qc_nodes_new_smallest(qc_nodes **nodes, const qc_demand *demand,
                                const qc_measure *measure, qc_error *error)
{
    *nodes = NULL;
    if (demand->degree < 0 || demand->degree > 2 * QC_MAX_NODES)
        return qc_fail(error, demand->degree < 0 ? QC_BAD_INPUT : QC_TOO_LARGE,
                       "the degree must be from 0 to %ld", 2 * QC_MAX_NODES);
    market self = {.measure = measure, .degree = demand->degree};
    gather_offers(&self);
    qc_status first_status = QC_OK;
    for (const offer *at = self.offers; at < self.offers + self.count; at++) {
        qc_error *heard = at->rank == 0 ? error : NULL;
        qc_nodes *tried = NULL;
        qc_status status = *nodes == NULL || at->count < (double)(*nodes)->size
                               ? qc_nodes_new(&tried, at->name, measure, heard)
                               : QC_TOO_LARGE;
        if (status == QC_OK)
            status = *nodes == NULL || tried->size < (*nodes)->size
                         ? try_nodes(tried, demand, heard)
                         : QC_TOO_LARGE;
        qc_nodes_free(status == QC_OK ? *nodes : tried);
        *nodes = status == QC_OK ? tried : *nodes;
        first_status = at->rank == 0 ? status : first_status;
        flint_free(at->name);
    }
    flint_free(self.offers);
    if (*nodes != NULL)
        return QC_OK;
    qc_error_place(error, "no known rule of degree %ld will do", demand->degree);
    return first_status;
}
