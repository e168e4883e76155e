#include <string.h>

#include "write/format.h"
#include "write/page.h"

/* Quotes as RFC 4180 does. */
static void write_field(qc_text *line, slong column, const char *cell)
{
    qc_text_append(line, ",", column > 0);
    const size_t plain = strcspn(cell, ",\"\r\n");
    if (cell[plain] == '\0') {
        qc_text_append(line, cell, plain);
        return;
    }
    qc_text_append(line, "\"", 1);
    for (; *cell != '\0'; cell++) {
        qc_text_append(line, "\"", *cell == '"');
        qc_text_append(line, cell, 1);
    }
    qc_text_append(line, "\"", 1);
}

static void write_grid(qc_page *page, const qc_grid *grid)
{
    if (grid->heads != NULL) {
        for (slong column = 0; column < grid->columns; column++)
            write_field(&page->buffer, column, grid->heads[column]->label);
        qc_page_end_line(page);
    }
    for (slong row = 0; row < grid->rows; row++) {
        for (slong column = 0; column < grid->columns; column++)
            write_field(&page->buffer, column, qc_grid_at(grid, row, column));
        qc_page_end_line(page);
    }
}

static void write_csv(FILE *stream, const qc_report *report)
{
    qc_page page = {.stream = stream, .commented = true, .write_grid = write_grid};
    qc_page_write(&page, report);
}

const qc_format qc_csv_format = {
    {"csv", "csv", "a header and rows, after comment lines that start with #"}, write_csv, false};
