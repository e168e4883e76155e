/* The Stieltjes polynomial E of psi_n: monic of degree n + 1, with psi_n E orthogonal to every
   polynomial of degree n. Its roots are the nodes that a Kronrod rule adds. */
#ifndef QC_ORTHO_STIELTJES_H
#define QC_ORTHO_STIELTJES_H

#include "measure/measure.h"

/* Both need 3n + 2 moments and more than n atoms. */
qc_status qc_stieltjes_exact(fmpq_poly_t stieltjes, fmpq_poly_t orthogonal,
                             const qc_measure *measure, slong n, qc_error *error);

/* The n + 2 coefficients of E, about the centre if the measure is symmetric. With `extra` more
   moments, errors[j] for j < extra is zero if the Kronrod rule is exact on degree 3n + 2 + j, and
   the first error that is not zero marks the first miss. False asks for more precision. */
bool qc_stieltjes_enclose(arb_ptr stieltjes, arb_ptr errors, slong extra, const qc_measure *measure,
                          slong n, slong prec);

#endif
