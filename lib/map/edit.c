/* Applies edits to drafts of the chunks they touch, then diffs and hashes each draft once. */
#include <string.h>

#include "lib/base/check.h"
#include "lib/map/chunk.h"
#include "lib/map/hash.h"
#include "lib/map/revision.h"
#include "lib/map/shape.h"
#include "lib/map/world.h"

typedef struct editor {
    const tp_map *map;
    uint32_t changed;
    uint64_t drafted[TP_MAX_CHUNKS_ACROSS];
    tp_draft *drafts[TP_MAX_CHUNKS_ACROSS][TP_MAX_CHUNKS_ACROSS]; /* where `drafted` */
} editor;

typedef struct brush {
    tp_paint solid, opaque;
    int32_t cost;
} brush;

tp_edit tp_edit_defaults(void) {
    return (tp_edit){.op = TP_EDIT_CARVE};
}

static bool valid_shape(const tp_edit *edit) {
    int32_t limit = tp_coordinate_limit(edit->space);
    switch (edit->shape) {
    case TP_SHAPE_CIRCLE:
        return tp_point_within(edit->center, limit) && tp_within(edit->radius, 0, limit);
    case TP_SHAPE_RECT:
        return tp_point_within((tp_point){edit->rect.x, edit->rect.y}, limit) &&
               tp_within(edit->rect.width, 0, limit) && tp_within(edit->rect.height, 0, limit);
    case TP_SHAPE_TILES:
        return tp_points_within(edit->tiles, edit->tile_count, limit);
    }
    return false;
}

static bool valid_edit(const tp_edit *edit) {
    bool paints = edit->solid || edit->opaque || edit->cost;
    return tp_within(edit->op, TP_EDIT_CARVE, TP_EDIT_PAINT) &&
           tp_within(edit->space, TP_SPACE_TILES, TP_SPACE_WORLD) &&
           tp_within(edit->solid, TP_PAINT_KEEP, TP_PAINT_SET) &&
           tp_within(edit->opaque, TP_PAINT_KEEP, TP_PAINT_SET) &&
           tp_within(edit->cost, 0, TP_LIMIT_COST) && paints == (edit->op == TP_EDIT_PAINT) &&
           valid_shape(edit) && TP_UNUSED(edit->reserved);
}

uint32_t tp_edit_area(const tp_map *map, const tp_edit *edit) {
    if (!map || !edit || edit->shape == TP_SHAPE_TILES || !valid_edit(edit)) {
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
        if (paint.cost > 1 || (paint.cost == 1 && draft->costs)) {
            if (!tp_draft_own_costs(draft, &work->map->allocator)) {
                return false;
            }
            memset(&draft->costs->tiles[y & 63][x & 63], paint.cost, (size_t)(last - x) + 1);
        }
    }
    return true;
}

static bool apply(editor *work, const tp_edit *edit) {
    const tp_map_facts *facts = &work->map->facts;
    brush paint = {edit->solid, edit->opaque, edit->cost};
    if (edit->op != TP_EDIT_PAINT) {
        paint.solid = paint.opaque = edit->op == TP_EDIT_FILL ? TP_PAINT_SET : TP_PAINT_CLEAR;
    }
    bool ok = true;
    if (edit->shape == TP_SHAPE_TILES) {
        for (uint32_t i = 0; ok && i < edit->tile_count; i++) {
            tp_point at = edit->tiles[i];
            at = edit->space == TP_SPACE_WORLD ? tp_world_to_tile(facts, at.x, at.y) : at;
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

/* Moves the hash from `old` to `new`, and returns how many tiles differ. */
static uint32_t account(tp_revision *revision, int32_t chunk_x, int32_t chunk_y,
                        const tp_chunk *old, const tp_chunk *new) {
    tp_map_facts *facts = &revision->map->facts;
    uint32_t changed = 0;
    uint64_t hash = facts->hash;
    for (int32_t row = 0; row < TP_CHUNK; row++) {
        int32_t y = chunk_y * TP_CHUNK + row;
        uint64_t tiles = old->solid[row] ^ new->solid[row];
        if (old->costs != new->costs) {
            tiles |= tp_chunks_cost_difference(old, new, row);
        }
        tp_revision_touch(revision, chunk_x, y, tiles);
        for (tiles |= old->opaque[row] ^ new->opaque[row]; tiles; tiles &= tiles - 1) {
            int32_t x = chunk_x * TP_CHUNK + tp_lowest_bit(tiles);
            hash += tp_hash_tile(y * facts->width + x, tp_chunk_tile(new, x, y)) -
                    tp_hash_tile(y * facts->width + x, tp_chunk_tile(old, x, y));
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
            tp_shared_release(allocator, work->drafts[y][x]->costs);
            allocator->release(allocator->context, work->drafts[y][x], sizeof(tp_draft));
        }
    }
    return ok;
}

static tp_map *edit_map(editor *work, tp_map *map, const tp_edit *edits, uint32_t count) {
    tp_revision *revision = tp_revision_begin(map, map);
    if (!revision) {
        return NULL;
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = apply(work, &edits[i]);
    }
    ok = drain_drafts(work, revision, ok);
    if (ok && work->changed) {
        return tp_revision_finish(revision);
    }
    tp_revision_abandon(revision);
    return ok ? tp_map_retain(map) : NULL;
}

tp_error tp_map_edit(tp_map *map, const tp_edit *edits, uint32_t count, tp_map **edited,
                     uint32_t *changed) {
    bool valid = map && edited && (edits || count == 0);
    for (uint32_t i = 0; valid && i < count; i++) {
        valid = valid_edit(&edits[i]);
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
    tp_map *made = edit_map(work, map, edits, count);
    if (made) {
        *edited = made;
        if (changed) {
            *changed = work->changed;
        }
    }
    map->allocator.release(map->allocator.context, work, sizeof *work);
    return made ? TP_OK : TP_ERROR_MEMORY;
}
