/* Finds the arrays of numbers in C, C++, Fortran, Python, Julia, Rust and MATLAB, and in what their
   programs print. It follows statements only far enough to learn each array's name and type. */
#include <stdlib.h>
#include <string.h>

#include "base/c_locale.h"
#include "base/limits.h"
#include "read/source_code.h"

/* With this many more numbers outside arrays than inside, the text is in columns. */
#define PLAIN_LEAD 1000
#define RECENT_ARRAYS 16

typedef struct {
    const char *name;
    size_t name_length;
    qc_declaration declared;
    slong subscript; /* the first integer in brackets after the name, or -1 */
    slong depth;     /* of brackets that hold no array */
    bool is_matrix;  /* it has a second subscript */
    bool has_loop;   /* as in DATA (x(i), i = 1, 5) */
    bool is_long, is_data, annotated, declares;
} statement;

typedef struct {
    qc_code code;
    qc_arrays *arrays;
    statement now;
    char previous; /* the last mark; 'a' for a name, 't' for a type, 'c' for R's c, '0' for a
                      number, or 0 */
    slong inside, outside;
    slong to_shape;  /* counts down the arrays of a Fortran reshape, whose second is the shape */
    slong open_line; /* of an array that never closes */
    slong disorder_line; /* of an assignment that skips an element */
} scanner;

static void restart(scanner *self)
{
    self->now = (statement){.name = "", .subscript = -1};
    self->previous = 0;
}

/* The array of this name that an assignment or a DATA statement continues, or NULL. */
static qc_named_array *find_continued(scanner *self)
{
    qc_arrays *arrays = self->arrays;
    for (slong i = arrays->count - 1; i >= FLINT_MAX(arrays->count - RECENT_ARRAYS, 0); i--) {
        qc_named_array *array = arrays->items + i;
        if (strlen(array->name) != self->now.name_length ||
            strncmp(array->name, self->now.name, self->now.name_length) != 0)
            continue;
        if (self->now.is_matrix)
            return array;
        if (self->now.subscript <= array->first_extent)
            return NULL;
        if (self->now.subscript != array->first_extent + array->rows.length &&
            self->disorder_line == 0)
            self->disorder_line = self->code.line;
        return array;
    }
    return NULL;
}

static qc_rounding dtype_after(const char *at)
{
    at += strspn(at, ", \r\n");
    if (strncmp(at, "dtype=", 6) != 0)
        return QC_DIGITS;
    at += strncmp(at + 6, "np.", 3) == 0 ? 9 : 6;
    return qc_is_one_of(at, strspn(at, QC_NAME_SET), "float32") ? QC_BINARY32 : QC_DIGITS;
}

static void read_array(scanner *self, char closer, bool single)
{
    statement *now = &self->now;
    qc_named_array *array = single || now->is_data ? find_continued(self) : NULL;
    if (array == NULL) {
        array = qc_arrays_add(self->arrays, self->code.sheet,
                              qc_store_copy(self->code.sheet->store, now->name, now->name_length),
                              self->code.line);
        array->first_extent = FLINT_MAX(now->subscript, 0);
    }
    const slong first = array->rows.length;
    if (!qc_code_elements(&self->code, &array->rows, closer, single))
        self->open_line = array->line;
    qc_declaration declared = now->declared;
    if (dtype_after(self->code.at) != QC_DIGITS)
        declared.type = QC_BINARY32;
    qc_code_apply_type(&self->code, &array->rows, first, declared);
    self->inside += array->rows.length - first;
    if (self->to_shape > 0 && --self->to_shape == 0 && first == 0)
        qc_arrays_truncate(self->arrays, array - self->arrays->items);
    const statement before = *now;
    restart(self);
    now->declared.type = before.declared.type;
    now->is_data = before.is_data;
    self->previous = ',';
}

/* After a name that defines a Fortran kind: wp = kind(1.d0), selected_real_kind(15, 307), real64.
 */
static void read_kind(scanner *self, const char *word, size_t length)
{
    const char *argument = word + length + strspn(word + length, "( pP=");
    if (qc_is_one_of(word, length, "selected_real_kind")) {
        const long digits = strtol(argument, NULL, 10);
        self->code.kind = digits <= 6    ? QC_BINARY32
                          : digits <= 15 ? QC_BINARY64
                          : digits <= 18 ? QC_BINARY80
                                         : QC_BINARY128;
    } else if (qc_is_one_of(word, length, "kind") && qc_is_digit(*argument) &&
               word[length] == '(') {
        const char letter = (char)(argument[strspn(argument, QC_DIGIT_SET ".")] | 0x20);
        self->code.kind = letter == 'd' ? QC_BINARY64 : letter == 'q' ? QC_BINARY128 : QC_BINARY32;
    } else if (self->now.declared.assigned && qc_strncasecmp(word, "real", 4) == 0 && length > 4) {
        self->code.kind = qc_spell_type(word, length);
    }
}

static bool is_fortran_keyword(const scanner *self, const char *word, size_t length,
                               const char *after)
{
    if (qc_is_one_of(word, length, "real"))
        return self->previous == 0 && strchr("(*,:", *after) != NULL;
    return qc_is_one_of(word, length, "precision implicit") && self->now.depth == 0 &&
           *after != '=' && *after != '[' && (self->previous == 't' || self->previous == 0);
}

static void read_word(scanner *self)
{
    statement *now = &self->now;
    const char *word = self->code.at;
    const size_t length = strspn(word, QC_NAME_SET);
    const char *after = word + length + strspn(word + length, " ");
    const qc_rounding type = length > 2 ? qc_spell_type(word, length) : QC_DIGITS;
    read_kind(self, word, length);
    if (self->code.fortran && qc_is_one_of(word, length, "reshape"))
        self->to_shape = 2;
    if (self->previous == 0 && qc_is_one_of(word, length, "data") && *after != '=' &&
        *after != ':' && *after != '[') {
        now->is_data = self->code.fortran = true;
    } else if (is_fortran_keyword(self, word, length, after)) {
        self->code.fortran = true;
    } else if (type != QC_DIGITS) {
        now->declared.type = now->is_long && type == QC_BINARY64 ? QC_BINARY80 : type;
    } else if (now->is_data ? now->name_length == 0
                            : !now->declared.assigned && !now->annotated && now->depth == 0) {
        now->declares = self->previous != 0 && strchr("at:>", self->previous) != NULL;
        now->name = word;
        now->name_length = length;
        now->subscript = -1;
    }
    now->is_long = qc_is_one_of(word, length, "long");
    self->previous =
        (char)(type != QC_DIGITS || qc_is_one_of(word, length, "int bigfloat vec") ? 't'
               : qc_is_one_of(word, length, "c")                                   ? 'c'
                                                                                   : 'a');
    self->code.at += length;
}

static void read_number(scanner *self)
{
    statement *now = &self->now;
    const char *at = self->code.at;
    now->is_matrix =
        now->is_matrix || (now->depth == 1 && now->subscript >= 0 && !now->declared.assigned &&
                           (self->previous == '[' || self->previous == ',') && !now->has_loop);
    if (now->depth > 0 && now->subscript < 0 && !now->declared.assigned &&
        strspn(at, QC_DIGIT_SET) < 10)
        now->subscript = strtol(at, NULL, 10);
    if ((now->depth == 0 && !now->declared.assigned && self->previous != '*') ||
        self->previous == '"')
        self->outside++;
    self->code.at += strspn(at, QC_NAME_SET ".");
    self->previous = '0';
}

/* Passes the opening of an array, if one is next, and returns the mark that will close it. */
static char take_opening(scanner *self)
{
    const char *at = self->code.at, before = self->previous;
    const bool after_mark = before == 0 || strchr("=(,:!", before) != NULL;
    qc_code inside = self->code;
    inside.at += strncmp(at, "(/", 2) == 0 ? 2 : 1;
    const bool tuple = *at == '(' &&
                       (before == '=' || (before == 'c' && self->now.declared.assigned)) &&
                       at[1 + strcspn(at + 1, "(),[\n")] != ')' &&
                       strchr("([", at[1 + strspn(at + 1, " \r\n")]) == NULL &&
                       at[1 + strcspn(at + 1, "(),[")] == ',';
    const bool opens =
        (*at == '[' && (after_mark || (before == 't' && self->now.declared.assigned))) ||
        (*at == '{' && (after_mark || before == ']' || (before == 'a' && self->now.declares))) ||
        inside.at == at + 2 || tuple || (*at == '/' && self->now.is_data && self->now.depth == 0);
    if (!opens || !qc_code_has_number(inside))
        return 0;
    self->now.declared.assigned = self->now.declared.assigned || (*at == '{' && !after_mark);
    self->code.fortran = self->code.fortran || inside.at == at + 2;
    self->code.at = inside.at;
    return *at == '/' ? '/' : ']';
}

static void read_mark(scanner *self)
{
    statement *now = &self->now;
    const char *at = self->code.at++;
    if (*at == '=' && at[1] != '=' && now->depth == 0 &&
        strchr("=<>!", self->previous == 0 ? '=' : self->previous) == NULL) {
        now->declared.assigned = true;
        const char *value = at + 1 + strspn(at + 1, " \t");
        if (now->subscript >= 0 && !now->declares && !now->annotated && *value != '\0' &&
            strchr("[{(&\r\n", *value) == NULL) {
            read_array(self, ';', true);
            return;
        }
    }
    now->has_loop = now->has_loop || (*at == '=' && now->depth > 0);
    now->annotated =
        now->annotated || (*at == ':' && now->depth == 0 && at[1] != ':' && self->previous != ':');
    now->depth = FLINT_MAX(now->depth + (*at == '(' || *at == '[') - (*at == ')' || *at == ']'), 0);
    self->previous = *at;
    if (*at == '{' || *at == '}' || (*at == ';' && now->depth == 0))
        restart(self);
}

static void scan(scanner *self)
{
    restart(self);
    while (self->outside <= self->inside + PLAIN_LEAD &&
           self->inside <= self->code.sheet->most_cells &&
           self->arrays->count <= QC_MAX_FILE_ARRAYS) {
        const bool waits = self->previous == '=' || self->previous == '(';
        if (qc_code_skip(&self->code) && !waits && *self->code.at != '=' &&
            (*self->code.at != '{' || self->previous != ']'))
            restart(self);
        const char c = *self->code.at;
        char closer = 0;
        if (c == '\0')
            break;
        if (qc_is_digit(c))
            read_number(self);
        else if (strchr(QC_NAME_SET, c) != NULL)
            read_word(self);
        else if ((closer = take_opening(self)) != 0)
            read_array(self, closer, false);
        else
            read_mark(self);
    }
}

qc_status qc_read_code(qc_arrays *arrays, qc_sheet *sheet, const char *text, qc_error *error)
{
    scanner self = {.code = {.at = text, .line = 1, .sheet = sheet}, .arrays = arrays};
    scan(&self);
    if (self.inside <= self.outside) {
        qc_arrays_truncate(arrays, 0);
        sheet->said = QC_NO_STATEMENTS;
        return QC_OK;
    }
    if (arrays->count > QC_MAX_FILE_ARRAYS)
        return qc_fail(error, QC_TOO_LARGE, "'%.200s' passes the limit of %ld arrays", sheet->path,
                       QC_MAX_FILE_ARRAYS);
    const qc_status status = qc_sheet_check_size(sheet, self.inside, error);
    if (status != QC_OK || self.open_line + self.disorder_line == 0)
        return status;
    return qc_fail(error, QC_BAD_INPUT, "%.150s, line %ld: %s", sheet->path,
                   self.open_line > 0 ? self.open_line : self.disorder_line,
                   self.open_line > 0 ? "this array is never closed"
                                      : "the elements of an array must be assigned in order");
}
