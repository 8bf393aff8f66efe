/* Every table of fields, for whatever describes the API or holds a description against it. A
 * query's own table is in its wire_query_type, and a file format's in its wire_format. */
#ifndef WIRE_TABLES_H
#define WIRE_TABLES_H

#include "proto/codec/fields.h"

extern const wire_table wire_budget_table;     /* every query */
extern const wire_table wire_snapshot_table;   /* a lone query, or a batch */
extern const wire_table wire_batch_table;      /* a batch */
extern const wire_table wire_batch_item_table; /* a query in a batch */
extern const wire_table wire_observer_table;   /* one of `observers` */
extern const wire_table wire_unit_table;       /* one of `units` */
extern const wire_table wire_avoid_table;      /* one of `avoid` */

extern const wire_table wire_shape_table;     /* a carve, a fill or a paint */
extern const wire_table wire_paint_table;     /* a paint */
extern const wire_table wire_ends_table;      /* a connect or a disconnect */
extern const wire_table wire_connect_table;   /* a connect */
extern const wire_table wire_condition_table; /* a lone edit, or /edits */
extern const wire_table wire_edits_table;     /* /edits */
extern const wire_table wire_edit_item_table; /* an edit in /edits */

/* What wire_paint_table decodes to, and its fields. */
typedef struct wire_paint {
    bool solid, opaque;
    int32_t cost, kind;
} wire_paint;
enum { WIRE_PAINT_SOLID, WIRE_PAINT_OPAQUE, WIRE_PAINT_COST, WIRE_PAINT_KIND, WIRE_PAINT_FIELDS };

extern const wire_table wire_put_table;       /* a PUT body */
extern const wire_table wire_legend_table;    /* an entry of `legend` */
extern const wire_table wire_extras_table;    /* a PUT body's `profiles` and `portals` */
extern const wire_table wire_profile_table;   /* one of `profiles` */
extern const wire_table wire_portal_table;    /* one of `portals` */
extern const wire_table wire_expiry_table;    /* a PUT body, or the URL of a file */
extern const wire_table wire_placement_table; /* a PUT body, or the URL of a file */
enum { WIRE_TILE_SIZE, WIRE_ORIGIN };         /* its fields */

extern const wire_table wire_list_table, wire_export_table, wire_changes_table;

#endif
