/* Finds a stretch of roots by walking along the differential equation. */
#ifndef QC_ORTHO_CLASSICAL_WALK_H
#define QC_ORTHO_CLASSICAL_WALK_H

#include "ortho/classical/equation.h"
#include "ortho/classical/roots.h"

/* The working precision at which a walk over `count` roots keeps about `bits` bits. */
slong qc_walk_precision(const qc_equation *equation, slong count, slong bits);

/* As qc_classical_roots, at a working precision of at least 32 bits, for degree >= 2. */
bool qc_walk(qc_root_sink *sink, const qc_equation *equation, slong first, slong count,
             slong precision);

#endif
