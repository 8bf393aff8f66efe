/* Applies edits to drafts of the chunks they touch, then diffs and hashes each draft once. */
#include <string.h>

#include "lib/base/check.h"
#include "lib/map/chunk.h"
#include "lib/map/hash.h"
#include "lib/map/portals.h"
#include "lib/map/revision.h"
#include "lib/map/shape.h"
#include "lib/map/world.h"

typedef struct editor {
    const tp_map *map;
    uint32_t changed;
    tp_portal_draft *portals; /* NULL until an edit names one */
    uint64_t drafted[TP_MAX_CHUNKS_ACROSS];
    tp_draft *drafts[TP_MAX_CHUNKS_ACROSS][TP_MAX_CHUNKS_ACROSS]; /* where `drafted` */
} editor;

typedef struct brush {
    tp_paint solid, opaque;
    int32_t cost, kind; /* as in tp_edit */
} brush;

tp_edit tp_edit_defaults(void) {
    return (tp_edit){.op = TP_EDIT_CARVE};
}

static bool names_portal(const tp_edit *edit) {
    return edit->op == TP_EDIT_CONNECT || edit->op == TP_EDIT_DISCONNECT;
}

static bool valid_ends(const tp_map *map, const tp_edit *edit) {
    int32_t limit = tp_coordinate_limit(edit->space);
    return tp_point_within(edit->from, limit) && tp_point_within(edit->to, limit) &&
           tp_valid_portal_ends(map, tp_tile_in(&map->facts, edit->space, edit->from),
                                tp_tile_in(&map->facts, edit->space, edit->to));
}

static bool valid_edit(const tp_map *map, const tp_edit *edit) {
    bool paints =
        edit->solid || edit->opaque || edit->kind || (edit->cost && edit->op != TP_EDIT_CONNECT);
    return tp_within(edit->op, TP_EDIT_CARVE, TP_EDIT_DISCONNECT) &&
           tp_within(edit->space, TP_SPACE_TILES, TP_SPACE_WORLD) &&
           tp_within(edit->solid, TP_PAINT_KEEP, TP_PAINT_SET) &&
           tp_within(edit->opaque, TP_PAINT_KEEP, TP_PAINT_SET) &&
           tp_within(edit->cost, 0, TP_LIMIT_COST) &&
           (!edit->kind || tp_within(edit->kind, TP_PAINT_KIND(0), TP_PAINT_KIND(TP_LIMIT_KIND))) &&
           paints == (edit->op == TP_EDIT_PAINT) && TP_UNUSED(edit->reserved) &&
           (names_portal(edit) ? valid_ends(map, edit) : tp_valid_shape(edit));
}

uint32_t tp_edit_area(const tp_map *map, const tp_edit *edit) {
    if (!map || !edit || edit->shape == TP_SHAPE_TILES || names_portal(edit) ||
        !valid_edit(map, edit)) {
        return 0;
    }
    tp_shape_bounds bounds = tp_shape_measure(&map->facts, edit);
    return (uint32_t)((bounds.columns.last - bounds.columns.first + 1) *
                      (bounds.rows.last - bounds.rows.first + 1));
}

static tp_draft *draft_of(editor *work, int32_t chunk_x, int32_t chunk_y) {
    if (!tp_has_bit(work->drafted[chunk_y], chunk_x)) {
        const tp_allocator *allocator = &work->map->allocator;
        tp_draft *draft = allocator->allocate(allocator->context, sizeof *draft);
        if (!draft) {
            return NULL;
        }
        tp_draft_begin(draft, tp_map_chunk(work->map, chunk_x, chunk_y));
        work->drafts[chunk_y][chunk_x] = draft;
        work->drafted[chunk_y] |= tp_bit(chunk_x);
    }
    return work->drafts[chunk_y][chunk_x];
}

static uint64_t painted(uint64_t row, uint64_t tiles, tp_paint paint) {
    return paint == TP_PAINT_KEEP ? row : (row & ~tiles) | (paint == TP_PAINT_SET ? tiles : 0);
}

static bool paint_row(editor *work, brush paint, int32_t y, tp_span span) {
    for (int32_t x = span.first; x <= span.last; x = (x | 63) + 1) {
        tp_draft *draft = draft_of(work, x >> TP_CHUNK_SHIFT, y >> TP_CHUNK_SHIFT);
        if (!draft) {
            return false;
        }
        int32_t last = tp_min(x | 63, span.last);
        uint64_t tiles = tp_bits_from(x) & tp_bits_through(last);
        draft->solid[y & 63] = painted(draft->solid[y & 63], tiles, paint.solid);
        draft->opaque[y & 63] = painted(draft->opaque[y & 63], tiles, paint.opaque);
        const tp_allocator *allocator = &work->map->allocator;
        tp_point at = {x, y};
        if ((paint.cost &&
             !tp_draft_fill(&draft->costs, allocator, at, last - x + 1, (uint8_t)paint.cost)) ||
            (paint.kind && !tp_draft_fill(&draft->kinds, allocator, at, last - x + 1,
                                          (uint8_t)TP_PAINTED_KIND(paint.kind)))) {
            return false;
        }
    }
    return true;
}

static bool apply(editor *work, const tp_edit *edit) {
    const tp_map_facts *facts = &work->map->facts;
    brush paint = {edit->solid, edit->opaque, edit->cost, edit->kind};
    if (edit->op != TP_EDIT_PAINT) {
        paint.solid = paint.opaque = edit->op == TP_EDIT_FILL ? TP_PAINT_SET : TP_PAINT_CLEAR;
    }
    bool ok = true;
    if (edit->shape == TP_SHAPE_TILES) {
        for (uint32_t i = 0; ok && i < edit->tile_count; i++) {
            tp_point at = tp_tile_in(facts, edit->space, edit->tiles[i]);
            ok = !tp_map_has_tile(work->map, at.x, at.y) ||
                 paint_row(work, paint, at.y, (tp_span){at.x, at.x});
        }
        return ok;
    }
    tp_shape_bounds bounds = tp_shape_measure(facts, edit);
    if (bounds.columns.last < bounds.columns.first) {
        return true;
    }
    for (int32_t y = bounds.rows.first; ok && y <= bounds.rows.last; y++) {
        bool round = edit->shape == TP_SHAPE_CIRCLE;
        ok = paint_row(work, paint, y, round ? tp_circle_row(facts, edit, y) : bounds.columns);
    }
    return ok;
}

static tp_error apply_to_portals(editor *work, const tp_edit *edit) {
    const tp_map *map = work->map;
    if (!work->portals) {
        work->portals = map->allocator.allocate(map->allocator.context, sizeof *work->portals);
        if (!work->portals) {
            return TP_ERROR_MEMORY;
        }
        tp_portal_draft_begin(work->portals, map->portals);
    }
    tp_point from = tp_tile_in(&map->facts, edit->space, edit->from);
    tp_point to = tp_tile_in(&map->facts, edit->space, edit->to);
    if (edit->op == TP_EDIT_DISCONNECT) {
        tp_portal_draft_disconnect(work->portals, from, to);
        return TP_OK;
    }
    return tp_portal_draft_connect(work->portals, from, to, edit->cost) ? TP_OK
                                                                        : TP_ERROR_PORTAL_LIMIT;
}

/* Moves the hash from `old` to `new`, and returns how many tiles differ. */
static uint32_t account(tp_revision *revision, int32_t chunk_x, int32_t chunk_y,
                        const tp_chunk *old, const tp_chunk *new) {
    tp_map_facts *facts = &revision->map->facts;
    uint32_t changed = 0;
    uint64_t hash = facts->hash;
    for (int32_t row = 0; row < TP_CHUNK; row++) {
        int32_t y = chunk_y * TP_CHUNK + row;
        uint64_t tiles = tp_chunks_movement_difference(old, new, row);
        tp_revision_touch(revision, chunk_x, y, tiles);
        tiles |= (old->opaque[row] ^ new->opaque[row]) | tp_chunks_kind_difference(old, new, row);
        for (; tiles; tiles &= tiles - 1) {
            int32_t x = chunk_x * TP_CHUNK + tp_lowest_bit(tiles);
            hash += tp_hash_tile(y * facts->width + x, tp_chunk_tile(new, x, y)) -
                    tp_hash_tile(y * facts->width + x, tp_chunk_tile(old, x, y));
            hash += tp_hash_kind(y * facts->width + x, tp_chunk_kind(new, x, y)) -
                    tp_hash_kind(y * facts->width + x, tp_chunk_kind(old, x, y));
            changed++;
        }
    }
    facts->hash = hash;
    return changed;
}

static bool commit_draft(editor *work, tp_revision *revision, int32_t chunk_x, int32_t chunk_y) {
    const tp_allocator *allocator = &work->map->allocator;
    tp_chunk *chunk =
        tp_draft_freeze(work->drafts[chunk_y][chunk_x], allocator, revision->last_set);
    if (!chunk) {
        return false;
    }
    uint32_t changed =
        account(revision, chunk_x, chunk_y, tp_map_chunk(work->map, chunk_x, chunk_y), chunk);
    if (changed) {
        tp_revision_set(revision, chunk_x, chunk_y, chunk);
    } else {
        tp_chunk_release(allocator, chunk);
    }
    work->changed += changed;
    return true;
}

/* Frees every draft, committing each first for as long as `ok` holds. */
static bool drain_drafts(editor *work, tp_revision *revision, bool ok) {
    const tp_allocator *allocator = &work->map->allocator;
    for (int32_t y = 0; y < work->map->chunks_high; y++) {
        for (uint64_t row = work->drafted[y]; row; row &= row - 1) {
            int32_t x = tp_lowest_bit(row);
            ok = ok && commit_draft(work, revision, x, y);
            tp_draft_end(work->drafts[y][x], allocator);
            allocator->release(allocator->context, work->drafts[y][x], sizeof(tp_draft));
        }
    }
    return ok;
}

static tp_error edit_map(editor *work, tp_map *map, const tp_edit *edits, uint32_t count,
                         tp_map **made) {
    tp_revision *revision = tp_revision_begin(map, map);
    if (!revision) {
        return TP_ERROR_MEMORY;
    }
    tp_error error = TP_OK;
    for (uint32_t i = 0; error == TP_OK && i < count; i++) {
        if (names_portal(&edits[i])) {
            error = apply_to_portals(work, &edits[i]);
        } else if (!apply(work, &edits[i])) {
            error = TP_ERROR_MEMORY;
        }
    }
    bool ok = drain_drafts(work, revision, error == TP_OK);
    if (work->portals) {
        ok = ok && tp_portal_draft_commit(work->portals, revision->map, &work->changed);
        map->allocator.release(map->allocator.context, work->portals, sizeof *work->portals);
    }
    if (ok && work->changed) {
        *made = tp_revision_finish(revision);
    } else {
        tp_revision_abandon(revision);
        *made = ok ? tp_map_retain(map) : NULL;
    }
    return error == TP_OK && !*made ? TP_ERROR_MEMORY : error;
}

tp_error tp_map_edit(tp_map *map, const tp_edit *edits, uint32_t count, tp_map **edited,
                     uint32_t *changed) {
    bool valid = map && edited && (edits || count == 0);
    for (uint32_t i = 0; valid && i < count; i++) {
        valid = valid_edit(map, &edits[i]);
    }
    if (!valid) {
        return TP_ERROR_ARGUMENT;
    }
    editor *work = map->allocator.allocate(map->allocator.context, sizeof *work);
    if (!work) {
        return TP_ERROR_MEMORY;
    }
    memset(work, 0, offsetof(editor, drafts));
    work->map = map;
    tp_map *made = NULL;
    tp_error error = edit_map(work, map, edits, count, &made);
    if (made) {
        *edited = made;
        if (changed) {
            *changed = work->changed;
        }
    }
    map->allocator.release(map->allocator.context, work, sizeof *work);
    return error;
}
