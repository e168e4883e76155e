#include "number/expression.h"

#include <string.h>
#include <strings.h>

#include "base/limits.h"
#include "number/literal.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define TYPOGRAPHIC_MINUS "\xe2\x88\x92"

typedef struct {
    const char *next;
    int depth;
    qc_expression *expression;
    qc_error *error;
} parser;

static const struct {
    const char *word;
    qc_operation operation;
} words[] = {{"x", QC_STEP_X},       {"pi", QC_STEP_PI},     {"sqrt", QC_STEP_SQRT},
             {"cos", QC_STEP_COS},   {"sin", QC_STEP_SIN},   {"tan", QC_STEP_TAN},
             {"abs", QC_STEP_ABS},   {"exp", QC_STEP_EXP},   {"log", QC_STEP_LOG},
             {"ln", QC_STEP_LOG},    {"sinh", QC_STEP_SINH}, {"cosh", QC_STEP_COSH},
             {"tanh", QC_STEP_TANH}, {"atan", QC_STEP_ATAN}};

static qc_status parse_sum(parser *state);
static qc_status parse_signed(parser *state);

static bool take(parser *state, const char *symbol)
{
    state->next += strspn(state->next, " \t");
    const size_t length = strlen(symbol);
    if (strncmp(state->next, symbol, length) != 0)
        return false;
    state->next += length;
    return true;
}

static bool take_minus(parser *state)
{
    return take(state, "-") || take(state, TYPOGRAPHIC_MINUS);
}

static void emit(parser *state, qc_operation operation)
{
    state->expression->steps[state->expression->length++] = (qc_step){operation, state->next};
}

static qc_status expected(const parser *state, const char *what)
{
    if (*state->next == '\0')
        return qc_fail(state->error, QC_BAD_INPUT, "%s is missing at the end", what);
    return qc_fail(state->error, QC_BAD_INPUT, "expected %s at '%.20s'", what, state->next);
}

static qc_status parse_bracket(parser *state)
{
    if (!take(state, "("))
        return expected(state, "'('");
    const qc_status status = parse_sum(state);
    if (status != QC_OK)
        return status;
    return take(state, ")") ? QC_OK : expected(state, "')'");
}

static qc_status parse_word(parser *state, size_t length)
{
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strlen(words[i].word) != length || strncasecmp(words[i].word, state->next, length) != 0)
            continue;
        state->next += length;
        const qc_operation operation = words[i].operation;
        const qc_status status = qc_operation_arity(operation) == 1 ? parse_bracket(state) : QC_OK;
        emit(state, operation);
        return status;
    }
    return qc_fail(state->error, QC_BAD_INPUT,
                   "'%.*s' is not a number; expressions may use sqrt, cos, sin, tan and pi, "
                   "and a weight also abs, exp, log, sinh, cosh, tanh and atan",
                   (int)FLINT_MIN(length, 20), state->next);
}

static qc_status parse_atom(parser *state)
{
    state->next += strspn(state->next, " \t");
    const size_t literal = qc_literal_length(state->next);
    if (literal > 0) {
        emit(state, QC_STEP_LITERAL);
        state->next += literal;
        return QC_OK;
    }
    const size_t word = strspn(state->next, LETTERS);
    if (word > 0)
        return parse_word(state, word);
    return *state->next == '(' ? parse_bracket(state) : expected(state, "a number");
}

/* Powers bind to the right, and tighter than a sign: -2^3^2 is -(2^9). */
static qc_status parse_power(parser *state)
{
    qc_status status = parse_atom(state);
    if (status == QC_OK && (take(state, "^") || take(state, "**"))) {
        status = parse_signed(state);
        emit(state, QC_STEP_POWER);
    }
    return status;
}

/* Every recursion passes through here, so this bounds the stack. */
static qc_status parse_signed(parser *state)
{
    if (++state->depth > QC_MAX_NESTING)
        return qc_fail(state->error, QC_TOO_LARGE, "nested deeper than the limit of %d",
                       QC_MAX_NESTING);
    const bool negative = take_minus(state);
    const qc_status status =
        negative || take(state, "+") ? parse_signed(state) : parse_power(state);
    if (negative)
        emit(state, QC_STEP_NEGATE);
    state->depth--;
    return status;
}

static qc_status parse_product(parser *state)
{
    qc_status status = parse_signed(state);
    while (status == QC_OK) {
        const bool divide = take(state, "/");
        if (!divide && !take(state, "*"))
            break;
        status = parse_signed(state);
        emit(state, divide ? QC_STEP_DIVIDE : QC_STEP_MULTIPLY);
    }
    return status;
}

static qc_status parse_sum(parser *state)
{
    qc_status status = parse_product(state);
    while (status == QC_OK) {
        const bool subtract = take_minus(state);
        if (!subtract && !take(state, "+"))
            break;
        status = parse_product(state);
        emit(state, subtract ? QC_STEP_SUBTRACT : QC_STEP_ADD);
    }
    return status;
}

qc_status qc_expression_init(qc_expression *expression, const char *text, qc_error *error)
{
    const size_t length = strlen(text);
    if (length > QC_MAX_EXPRESSION_BYTES)
        return qc_fail(error, QC_TOO_LARGE, "longer than the limit of %ld characters",
                       QC_MAX_EXPRESSION_BYTES);

    /* Each step uses up at least one character. */
    *expression = (qc_expression){flint_malloc((length + 1) * sizeof(qc_step)), 0};
    parser state = {text, 0, expression, error};
    qc_status status = parse_sum(&state);
    if (status == QC_OK && *state.next != '\0')
        status = expected(&state, "an operator such as '*'");
    if (status != QC_OK)
        qc_expression_clear(expression);
    return status;
}

void qc_expression_clear(qc_expression *expression)
{
    flint_free(expression->steps);
}
