/* Lists a field whose costs a sweep has settled. */
#ifndef TP_SEARCH_FIELD_SWEPT_H
#define TP_SEARCH_FIELD_SWEPT_H

#include "lib/search/field/field.h"
#include "lib/search/sweep/sweep.h"

/* The positions whose costs are exact: all of those up to `highest`. They are the whole field, or
 * hold all of `only`, or are more than the budget. */
typedef struct tp_certain {
    uint32_t count;
    int32_t highest;
} tp_certain;

/* False, with the result untouched, if sorting them would not pay. */
bool tp_list_swept(tp_field_query *query, tp_sweep *sweep, tp_certain certain);

#endif
