/* The nodes of a planar rule, sized by weight, as a script for gnuplot. */
#ifndef QC_WRITE_PLANE_PLOT_H
#define QC_WRITE_PLANE_PLOT_H

#include "measure/measure.h"

/* Fails unless a rule, or a family of rules, on this measure can be drawn. */
qc_status qc_plot_check_table(const qc_measure *measure, bool family, qc_error *error);

/* Draws the one table of `report`, whose measure has two dimensions. */
void qc_write_plane_plot(FILE *script, const qc_report *report, const qc_measure *measure,
                         bool png);

#endif
