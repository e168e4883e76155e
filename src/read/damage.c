#include "read/damage.h"

#include <string.h>

#include "base/text.h"
#include "number/parse.h"
#include "read/spelling.h"
#include "read/store.h"

#define SAFE_POWER 38 /* no format overflows below ten to this power */

static bool overflows(const qc_cell *entry)
{
    if (entry->format == QC_DIGITS ||
        (entry->kind != QC_ENTRY_HEXADECIMAL && entry->last + entry->digits <= SAFE_POWER))
        return false;
    const char *power = strpbrk(entry->text, "pP");
    if (power != NULL && (power[1] == '-' || strlen(power) <= 3) &&
        strcspn(entry->text, ".pP") <= 4)
        return false;
    arb_t value;
    arb_init(value);
    qc_entry_ball(value, entry, FLINT_BITS);
    const bool finite = arb_is_finite(value);
    arb_clear(value);
    return !finite;
}

static bool evaluates(const char *text)
{
    qqbar_t value;
    qqbar_init(value);
    const qc_status status = qc_parse_algebraic(value, text, NULL);
    qqbar_clear(value);
    return status == QC_OK;
}

/* NULL for a sound entry; otherwise from flint_malloc. */
static char *cause_of(const qc_cell *entry)
{
    if (entry->kind == QC_ENTRY_DOUBLE)
        return NULL;
    if (qc_is_literal(entry))
        return overflows(entry) ? qc_string("it is too large for its type") : NULL;
    if (entry->marks & QC_MARK_RAGGED)
        return qc_string("the row has %d %s, and the others have %d", entry->digits,
                         entry->digits == 1 ? "entry" : "entries", entry->last);
    const char *word = entry->text + strspn(entry->text, "+-");
    if (*entry->text == '\0')
        return qc_string("it is missing");
    if (qc_is_one_of(word, strlen(word), "inf infinity"))
        return qc_string("it is infinite");
    if (qc_is_bracketed(entry->text))
        return qc_string("its brackets may mean a negative number");
    if (entry->kind == QC_ENTRY_DAMAGED || entry->marks & QC_MARK_WORD || !evaluates(entry->text))
        return qc_string("it is not a number");
    return NULL;
}

bool qc_is_sound(const qc_cell *entry)
{
    char *cause = cause_of(entry);
    const bool sound = cause == NULL;
    flint_free(cause);
    return sound;
}

void qc_find_damage(qc_rule_table *table)
{
    for (slong row = 0; row < table->rows; row++) {
        const slong before = table->damage_count;
        for (slong column = 0; column < table->columns; column++) {
            qc_cell *entry = table->entries + row * table->columns + column;
            char *cause = cause_of(entry);
            if (cause == NULL)
                continue;
            entry->kind = QC_ENTRY_DAMAGED;
            entry->digits = entry->last = 0;
            if (table->damage_count == before) {
                QC_MAKE_ROOM(table->damage, table->damage_count);
                table->damage[table->damage_count++] =
                    (qc_damage){row, column, qc_store_copy(table->store, cause, strlen(cause))};
            }
            flint_free(cause);
        }
    }
}
