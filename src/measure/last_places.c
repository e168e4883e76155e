#include "measure/last_places.h"

#include "base/limits.h"
#include "number/literal.h"

void qc_find_last_places(fmpq *units, const qc_table *table)
{
    slong longest = 0, longest_last = 0, digits = 0, last = 0;
    for (slong k = 0; k < table->length; k++) {
        if (qc_literal_places(&digits, &last, table->cells[k].text) && digits > longest) {
            longest = digits;
            longest_last = last;
        }
    }
    const fmpq ten = {10, 1};
    for (slong k = 0; k < table->length; k++) {
        if (!qc_literal_places(&digits, &last, table->cells[k].text))
            continue;
        const bool shortened = 2 * digits <= longest && last != longest_last;
        if (digits > 0 || (!shortened && FLINT_ABS(last) < QC_MAX_NUMBER_BITS))
            fmpq_pow_si(units + k, &ten, shortened ? last + digits - longest : last);
    }
}
