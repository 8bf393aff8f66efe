#include "server/base/map_edits.h"

bool same_frame(const tp_map_facts *a, const tp_map_facts *b) {
    return a->width == b->width && a->height == b->height && a->tile_size == b->tile_size &&
           a->origin.x == b->origin.x && a->origin.y == b->origin.y;
}

tp_edit edit_to_set(tp_rect area, tp_tile tile, uint8_t kind) {
    tp_edit edit = tp_edit_defaults();
    edit.op = TP_EDIT_PAINT;
    edit.shape = TP_SHAPE_RECT;
    edit.rect = area;
    edit.solid = tile & TP_TILE_SOLID ? TP_PAINT_SET : TP_PAINT_CLEAR;
    edit.opaque = tile & TP_TILE_OPAQUE ? TP_PAINT_SET : TP_PAINT_CLEAR;
    edit.cost = TP_TILE_COST(tile);
    edit.kind = TP_PAINT_KIND(kind);
    return edit;
}

static tp_edit portal_edit(tp_edit_op op, const tp_portal *portal) {
    tp_edit edit = tp_edit_defaults();
    edit.op = op;
    edit.from = portal->from;
    edit.to = portal->to;
    edit.cost = op == TP_EDIT_CONNECT ? portal->cost : 0;
    return edit;
}

/* Rises in the order in which a map lists its portals. */
static uint64_t portal_key(const tp_portal *portal) {
    return (uint64_t)portal->from.y << 48 | (uint64_t)portal->from.x << 32 |
           (uint64_t)portal->to.y << 16 | (uint64_t)portal->to.x;
}

/* Adds an edit for each portal of `list` that `others` does not have at the same cost. */
static uint32_t edit_unmatched(tp_edit *edits, tp_edit_op op, const tp_portal *list, uint32_t count,
                               const tp_portal *others, uint32_t other_count) {
    uint32_t added = 0;
    for (uint32_t i = 0, other = 0; i < count; i++) {
        uint64_t key = portal_key(&list[i]);
        while (other < other_count && portal_key(&others[other]) < key) {
            other++;
        }
        if (other == other_count || portal_key(&others[other]) != key ||
            others[other].cost != list[i].cost) {
            edits[added++] = portal_edit(op, &list[i]);
        }
    }
    return added;
}

uint32_t edits_to_set_portals(const tp_map *map, const tp_portal *wanted, uint32_t wanted_count,
                              tp_edit edits[MOST_PORTAL_EDITS]) {
    uint32_t old_count = 0;
    const tp_portal *old = tp_map_portals(map, &old_count);
    uint32_t count =
        edit_unmatched(edits, TP_EDIT_DISCONNECT, old, old_count, wanted, wanted_count);
    return count +
           edit_unmatched(edits + count, TP_EDIT_CONNECT, wanted, wanted_count, old, old_count);
}
