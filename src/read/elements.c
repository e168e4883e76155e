/* The inside of an array in source code. */
#include <string.h>

#include "base/text.h"
#include "read/source_code.h"
#include "read/split.h"

static bool starts_comment(const char *at)
{
    return *at == '#' || *at == '%' || (*at == '!' && at[1] != '[' && at[1] != '=') ||
           (*at == '/' && (at[1] == '/' || at[1] == '*'));
}

static bool ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static void skip_comment(qc_code *code)
{
    if (strncmp(code->at, "/*", 2) == 0) {
        for (code->at += 2; *code->at != '\0' && strncmp(code->at, "*/", 2) != 0; code->at++)
            code->line += ends_line(code->at);
        code->at += *code->at != '\0' ? 2 : 0;
        return;
    }
    const size_t length = strcspn(code->at, "\r\n"), marks = strspn(code->at, "#%!/ ");
    if (code->sheet != NULL && memchr(code->at, ':', length) != NULL)
        qc_state_line(&code->sheet->said, code->sheet->store,
                      qc_store_copy(code->sheet->store, code->at + marks, length - marks));
    code->at += length;
}

bool qc_code_skip(qc_code *code)
{
    bool ended = false, continued = false;
    for (;;) {
        const char *at = code->at;
        if (ends_line(at)) {
            code->line++;
            code->at = ++at;
            /* Fixed-form Fortran marks a comment in column 1, and a continuation in column 6. */
            const bool marked = code->fortran && strspn(at, " ") == 5 && at[5] != '\0' &&
                                (strchr("&*$", at[5]) != NULL ||
                                 (strchr("+123456789", at[5]) != NULL && at[6] == ' '));
            ended = !continued && !marked;
            code->at += marked ? 6 : 0;
            if (code->fortran &&
                (*at == '*' || ((*at | 0x20) == 'c' && strchr(" \r\n", at[1]) != NULL)))
                code->at += strcspn(at, "\r\n");
        } else if (starts_comment(at)) {
            skip_comment(code);
        } else if (*at == ' ' || *at == '\t' || *at == '\r' || *at == '&' ||
                   (*at == '\\' && strchr("\r\n", at[1]) != NULL)) {
            continued = continued || *at == '&' || *at == '\\';
            code->at++;
        } else {
            return ended;
        }
    }
}

bool qc_code_has_number(qc_code code)
{
    code.sheet = NULL;
    for (int depth = 0; depth < 8; depth++) {
        qc_code_skip(&code);
        const char *at = code.at + strspn(code.at, "+-'\" ");
        const size_t name = strspn(at, QC_NAME_SET ".:");
        if (qc_is_digit(*at) || (*at == '.' && qc_is_digit(at[1])) ||
            strncmp(at, "\u2212", 3) == 0 ||
            qc_is_one_of(at, name, "nan inf infinity np.nan np.inf"))
            return true;
        if (*at == '(' && qc_spell_type(at + 1, strcspn(at + 1, ")\n")) != QC_DIGITS)
            return true;
        if (at[name] == '\0' || strchr(name > 0 ? "(" : "([{", at[name]) == NULL)
            return false;
        code.at = at + name + 1;
    }
    return false;
}

/* Whether the bracket at `at` holds a row, as in [(x, w), (x, w)], and not an expression. */
static bool opens_tuple(const char *at)
{
    slong depth = 0;
    for (; *at != '\0'; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 0 || (depth == 1 && (*at == ',' || *at == '[')))
            return depth == 1;
    }
    return false;
}

/* Leaves the number of T(0.5), mpf('0.5'), real(0.5, wp) or (double)0.5. Sets `*exact` if no
   language would round it. */
static char *unwrap(char *text, bool *exact)
{
    const size_t cast = *text == '(' ? strcspn(text + 1, ")") : 0;
    if (cast > 0 && text[cast + 1] == ')' && qc_spell_type(text + 1, cast) != QC_DIGITS)
        return qc_trim(text + cast + 2);
    for (char *space = text; (space = strstr(space, "sqrt")) != NULL; space++) {
        char *start = space;
        while (start > text && strchr(QC_LETTER_SET ".:", start[-1]) != NULL)
            start--;
        memmove(start, space, strlen(space) + 1); /* std::sqrt, np.sqrt, dsqrt */
        space = start;
    }
    const size_t sign = *text == '-', name = strspn(text + sign, QC_NAME_SET ".:"),
                 length = strlen(text);
    char *inner = text + sign + name;
    if (name > 0 && !qc_is_digit(text[sign]) && *inner == '(' &&
        strchr(inner, ')') == text + length - 1 &&
        !qc_is_one_of(text + sign, name, "sqrt cos sin tan exp log") &&
        qc_is_digit(inner[1 + strspn(inner + 1, "+-.'\" ")]) && strstr(text, "cos") == NULL &&
        strstr(text, "sin") == NULL) {
        *exact = qc_spell_type(text + sign, name) == QC_DIGITS;
        inner[strcspn(inner, ",)")] = '\0';
        text = qc_unquote(qc_trim(inner + 1));
        text -= sign;
        if (sign)
            *text = '-';
    }
    *exact = *exact || *text == '"' || *text == '\'';
    return text;
}

/* They mean nothing in a number of fixed-form Fortran: 0.1294849661 6886969327 d0. A second point
   shows that a comma is missing instead. */
static void drop_blanks(char *text)
{
    if (strchr(text, '.') != strrchr(text, '.'))
        return;
    char *out = text;
    for (; *text != '\0'; text++)
        if (*text != ' ')
            *out++ = *text;
    *out = '\0';
}

/* Passes the text up to the next comma, bracket, comment or line end. */
static void read_run(qc_code *code, qc_rows *rows, char closer)
{
    const char *end = code->at;
    for (slong depth = 0; *end != '\0' && *end != '\n' && *end != '\r'; end++) {
        if (qc_is_digit(*end))
            continue;
        if (depth == 0 && end > code->at &&
            (strchr(closer == ';' ? ";&" : ",;[]{})&", *end) != NULL || starts_comment(end) ||
             (*end == '/' && (closer == '/' || end[1] == ')'))))
            break;
        depth += (*end == '(') - (*end == ')' && depth > 0);
    }
    char *run = qc_trim(qc_store_copy(code->sheet->store, code->at, (size_t)(end - code->at)));
    code->at = end;
    if (code->fortran && qc_is_digit(run[*run == '-']))
        drop_blanks(run);
    while (run != NULL && *run != '\0') {
        char *rest = closer == ';' || strchr(run, ' ') == NULL || *run == '('
                         ? NULL
                         : qc_find_blank_separator(run);
        if (rest != NULL)
            *rest++ = '\0';
        bool exact = false;
        qc_cell cell = qc_split_cell(
            qc_is_digit(run[*run == '-']) && strchr(run, '(') == NULL ? run : unwrap(run, &exact),
            code->line);
        cell.marks |= exact ? QC_MARK_EXACT : 0;
        qc_rows_add(rows, cell);
        run = rest != NULL ? rest + strspn(rest, " \t") : NULL;
    }
}

bool qc_code_elements(qc_code *code, qc_rows *rows, char closer, bool single)
{
    if (single) {
        qc_code_skip(code);
        read_run(code, rows, ';');
        return true;
    }
    slong depth = 1;
    bool after_comma = false;
    for (qc_code_skip(code); *code->at != '\0' && rows->length <= code->sheet->most_cells;
         qc_code_skip(code)) {
        const char c = *code->at;
        if (c == '[' || c == '{' || (c == '(' && opens_tuple(code->at))) {
            depth++;
        } else if (c == ']' || c == '}' || c == ')' ||
                   (c == '/' && (closer == '/' || code->at[1] == ')'))) {
            code->at += c == '/' && closer != '/';
            if (--depth == 1 || (depth == 0 && rows->count > 0))
                qc_rows_end(rows);
        } else if (c == ';') {
            qc_rows_end(rows);
        } else if (c == ',' && after_comma) {
            qc_rows_add(rows, qc_missing_entry(code->line));
        } else if (c != ',') {
            read_run(code, rows, closer);
            after_comma = false;
            continue;
        }
        after_comma = c == ',';
        code->at++;
        if (depth == 0)
            return true;
    }
    return false;
}

void qc_code_apply_type(const qc_code *code, qc_rows *rows, slong first, qc_declaration declared)
{
    for (slong i = first; i < rows->length; i++) {
        qc_cell *cell = rows->cells + i;
        if (!qc_is_literal(cell) || cell->kind == QC_ENTRY_INTEGER || cell->marks & QC_MARK_EXACT)
            continue;
        qc_rounding format = cell->format;
        if (format == QC_DIGITS && cell->marks & QC_MARK_KIND)
            format = code->kind;
        else if (format == QC_DIGITS && code->fortran)
            format = cell->marks & QC_MARK_D_EXPONENT ? QC_BINARY64 : QC_BINARY32;
        else if (format == QC_DIGITS && (declared.assigned || declared.type != QC_DIGITS))
            format = QC_BINARY64;
        if (declared.type != QC_DIGITS && format != QC_DIGITS)
            format = FLINT_MIN(format, declared.type);
        cell->format = (uint8_t)format;
        /* Such a literal loses digits that its array was meant to hold, so its type must count. */
        if (format != QC_DIGITS && (format < declared.type ||
                                    (code->fortran && format == QC_BINARY32 && cell->digits > 9)))
            cell->marks |= QC_MARK_NARROWED;
    }
}
