#include <string.h>

#include "write/format.h"
#include "write/page.h"

/* A column of fractions can hold one that is far longer than the rest. */
#define WIDEST_PADDING 120

typedef struct {
    size_t width;
    bool signs; /* non-negative numbers are indented to line up with negative ones */
} column_layout;

static bool is_negative(const char *cell)
{
    return cell[0] == '-' && cell[1] != '\0';
}

static column_layout measure_column(const qc_grid *grid, slong column, size_t heading)
{
    size_t widths[2] = {0, 0};
    for (slong row = 0; row < grid->rows; row++) {
        const char *cell = qc_grid_at(grid, row, column);
        widths[is_negative(cell)] = FLINT_MAX(widths[is_negative(cell)], strlen(cell));
    }
    const bool signs = widths[1] > 0;
    const size_t width = FLINT_MAX(widths[0] + signs, widths[1]);
    return (column_layout){FLINT_MAX(width <= WIDEST_PADDING ? width : 0, heading), signs};
}

static void write_cell(qc_text *line, const char *prefix, const char *cell, size_t width)
{
    const size_t start = line->length;
    qc_text_append(line, prefix, strlen(prefix));
    qc_text_append(line, cell, strlen(cell));
    const size_t used = line->length - start, padding = 2 + (used < width ? width - used : 0);
    memset(qc_text_reserve(line, padding), ' ', padding);
    line->length += padding;
}

static void end_row(qc_page *page)
{
    while (page->buffer.length > 0 && page->buffer.data[page->buffer.length - 1] == ' ')
        page->buffer.length--;
    qc_page_end_line(page);
}

static void write_grid(qc_page *page, const qc_grid *grid)
{
    column_layout *layouts = flint_calloc((size_t)grid->columns + 1, sizeof *layouts);
    for (slong column = 0; column < grid->columns; column++) {
        const char *prefix = page->comment != NULL && column == 0 ? page->comment : "";
        const char *heading = grid->heads != NULL ? grid->heads[column]->label : NULL;
        layouts[column] =
            measure_column(grid, column, heading != NULL ? strlen(prefix) + strlen(heading) : 0);
        if (heading != NULL)
            write_cell(&page->buffer, prefix, heading, layouts[column].width);
    }
    if (grid->heads != NULL)
        end_row(page);

    for (slong row = 0; row < grid->rows; row++) {
        for (slong column = 0; column < grid->columns; column++) {
            const char *cell = qc_grid_at(grid, row, column);
            write_cell(&page->buffer, layouts[column].signs && !is_negative(cell) ? " " : "", cell,
                       layouts[column].width);
        }
        end_row(page);
    }
    if (qc_report_find(page->report, "tables") != NULL)
        qc_page_end_line(page);
    flint_free(layouts);
}

static void write_text(FILE *stream, const qc_report *report)
{
    qc_page page = {
        .stream = stream, .comment = report->commented ? "# " : NULL, .write_grid = write_grid};
    qc_page_write(&page, report);
}

const qc_format qc_text_format = {
    {"text", "text", "for people; the default"}, write_text, QC_FOR_ALL, NULL};
