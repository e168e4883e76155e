#include "read/table.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "number/literal.h"
#include "read/file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static void add_cell(qc_table *table, const char *text, slong line)
{
    const size_t length = (size_t)table->length;
    if ((length & (length - 1)) == 0) /* full at zero and at each power of two */
        table->cells = flint_realloc(table->cells, (2 * length + 1) * sizeof(qc_cell));
    table->cells[table->length++] = (qc_cell){text, line};
}

/* A spreadsheet's #N/A, #DIV/0! or #NAME? stands for a value, and must not pass for a comment. */
static bool is_spreadsheet_error(const char *hash)
{
    const size_t length = strspn(hash + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return strncmp(hash, "#N/A", 4) == 0 ||
           (length > 2 && (hash[length + 1] == '!' || hash[length + 1] == '?'));
}

/* Cuts the line that starts at `*next` off the text, without its comment. */
static char *take_line(char **next)
{
    char *line = *next;
    char *end = line + strcspn(line, "\r\n");
    *next = *end == '\0' ? NULL : end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
    *end = '\0';
    char *hash = strchr(line, '#');
    if (hash != NULL && !is_spreadsheet_error(hash))
        *hash = '\0';
    for (char *space = line; (space = strstr(space, NO_BREAK_SPACE)) != NULL;)
        space[0] = space[1] = ' ';
    return qc_trim(line);
}

/* The first of `separators` outside brackets and quotes, or NULL. */
static char *find_separator(char *text, const char *separators)
{
    slong depth = 0;
    bool quoted = false;
    for (; *text != '\0'; text++) {
        depth += (*text == '(') - (*text == ')');
        quoted ^= *text == '"';
        if (depth <= 0 && !quoted && strchr(separators, *text) != NULL)
            return text;
    }
    return NULL;
}

static char *unquote(char *cell)
{
    const size_t length = strlen(cell);
    if (length < 2 || cell[0] != '"' || cell[length - 1] != '"')
        return cell;
    cell[length - 1] = '\0';
    return qc_trim(cell + 1);
}

/* Blanks around an operator belong to an expression, as in "1 - sqrt(2)"; "1 -2" is two cells. */
static char *find_blank_separator(char *text)
{
    for (char *blank = text; (blank = find_separator(blank, " ")) != NULL;) {
        char *after = blank + strspn(blank, " ");
        const bool sign_alone = strchr("+-", after[0]) != NULL && after[1] == ' ';
        if (strchr("+-*/^", blank[-1]) == NULL && strchr("*/^", *after) == NULL && !sign_alone)
            return blank;
        blank = after;
    }
    return NULL;
}

/* The strongest separator in a line is its only one. Empty cells after separators at its end are
   padding. */
static void split_line(qc_table *table, char *line, slong number)
{
    static const char *const marks[] = {";", "|", ",", "\t"};
    const char *mark = NULL;
    for (size_t i = 0; i < sizeof marks / sizeof *marks && mark == NULL; i++)
        if (find_separator(line, marks[i]) != NULL)
            mark = marks[i];

    const slong first = table->length;
    while (line != NULL) {
        line += strspn(line, " \t");
        char *end = mark != NULL ? find_separator(line, mark) : find_blank_separator(line);
        if (end != NULL)
            *end++ = '\0';
        char *cell = unquote(qc_trim(line));
        for (char *comma = cell; mark == marks[0] && (comma = strchr(comma, ',')) != NULL;)
            *comma = '.';
        add_cell(table, cell, number);
        line = end;
    }
    while (mark != NULL && table->length > first && *table->cells[table->length - 1].text == '\0')
        table->length--;
}

/* A word that could not be a mistyped number, so that skipping it loses no data. */
static bool is_word(const char *cell)
{
    static const char *const numeric[] = {"sqrt",     "cos", "sin",  "tan",  "pi",  "nan", "inf",
                                          "infinity", "na",  "null", "none", "exp", "e"};
    const size_t letters = strspn(cell, LETTERS);
    for (size_t i = 0; i < sizeof numeric / sizeof *numeric; i++)
        if (letters == strlen(numeric[i]) && strncasecmp(cell, numeric[i], letters) == 0)
            return false;
    const bool misread_digit = letters == 1 && strchr("OolI", *cell) != NULL && cell[1] != '\0';
    return letters > 0 && !misread_digit && strpbrk(cell, "./*+") == NULL;
}

static bool is_heading(const qc_table *table)
{
    for (slong i = 0; i < table->length; i++)
        if (!is_word(table->cells[i].text))
            return false;
    return true;
}

/* Spreadsheets can write -0.5 as (0.5), which as an expression is +0.5. */
static qc_status check_brackets(const qc_table *table, qc_error *error)
{
    for (slong i = 0; i < table->length; i++) {
        const char *cell = table->cells[i].text;
        if (*cell != '(' || qc_literal_length(cell + 1) == 0 ||
            strcmp(cell + 1 + qc_literal_length(cell + 1), ")") != 0)
            continue;
        qc_error_set(error,
                     "%.40s may mean a negative number; write it with its sign and no brackets",
                     cell);
        return qc_table_place(table, i, QC_BAD_INPUT, error);
    }
    return QC_OK;
}

static qc_status check_rows(const qc_table *table, qc_shape shape, qc_error *error)
{
    if (table->length == 0)
        return qc_fail(error, QC_BAD_INPUT, "'%.200s' has no %s", table->path, shape.what);
    const bool one_row = table->cells[0].line == table->cells[table->length - 1].line;
    if (shape.columns == 0 || (shape.columns == 1 && one_row))
        return QC_OK;

    for (slong first = 0, end = 0; first < table->length; first = end) {
        while (end < table->length && table->cells[end].line == table->cells[first].line)
            end++;
        if (end - first == shape.columns)
            continue;
        qc_error_set(error,
                     "the row has %ld entries, but %s need %ld (write decimals with a point, and "
                     "start a comment with #)",
                     end - first, shape.what, shape.columns);
        return qc_table_place(table, first, QC_BAD_INPUT, error);
    }
    return QC_OK;
}

static qc_status split(qc_table *table, qc_shape shape, qc_error *error)
{
    char *next = table->storage;
    if (strncmp(next, BYTE_ORDER_MARK, 3) == 0)
        next += 3;
    bool in_heading = true;
    for (slong number = 1; next != NULL; number++) {
        char *line = take_line(&next);
        if (*line == '\0')
            continue;
        if (shape.columns == 0) {
            add_cell(table, unquote(line), number);
        } else {
            split_line(table, line, number);
            in_heading = in_heading && is_heading(table);
            if (in_heading && table->length == shape.columns)
                table->first_heading = table->cells[0].text;
            if (in_heading)
                table->length = 0;
        }
        if (table->length > shape.most_rows * FLINT_MAX(shape.columns, 1))
            return qc_fail(error, QC_TOO_LARGE, "'%.200s' passes the limit of %ld %s", table->path,
                           shape.most_rows, shape.what);
    }
    const qc_status status = check_rows(table, shape, error);
    return status == QC_OK ? check_brackets(table, error) : status;
}

static qc_status adopt(qc_table *table, char *text, const char *path, qc_shape shape,
                       qc_error *error)
{
    *table = (qc_table){.path = qc_string("%s", path)};
    table->storage = text;
    const qc_status status = split(table, shape, error);
    if (status != QC_OK)
        qc_table_clear(table);
    return status;
}

qc_status qc_table_read(qc_table *table, const char *path, qc_shape shape, qc_error *error)
{
    char *text = NULL;
    const qc_status status = qc_read_file(&text, path, error);
    return status == QC_OK ? adopt(table, text, path, shape, error) : status;
}

qc_status qc_table_parse(qc_table *table, const char *text, const char *path, qc_shape shape,
                         qc_error *error)
{
    return adopt(table, qc_string("%s", text), path, shape, error);
}

void qc_table_clear(qc_table *table)
{
    flint_free(table->path);
    flint_free(table->storage);
    flint_free(table->cells);
}

qc_status qc_table_place(const qc_table *table, slong cell, qc_status status, qc_error *error)
{
    if (status != QC_OK)
        qc_error_place(error, "%.150s, line %ld", table->path, table->cells[cell].line);
    return status;
}
