/* /carve, /fill, /paint and /edits. */
#include "server/api/room.h"
#include "server/api/steps.h"

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* Roughly how many blocks an edit makes the library index again. */
static int64_t blocks_touched(const tp_edit *edit, const tp_map_facts *facts) {
    if (edit->op == TP_EDIT_CONNECT || edit->op == TP_EDIT_DISCONNECT) {
        return 1;
    }
    int64_t unit = edit->space == TP_SPACE_WORLD ? facts->tile_size : 1;
    if (edit->shape == TP_SHAPE_TILES) {
        int64_t side = unit * TP_BLOCK_SIDE;
        int64_t blocks = 1;
        for (uint32_t i = 1; i < edit->tile_count; i++) {
            blocks += edit->tiles[i].x / side != edit->tiles[i - 1].x / side ||
                      edit->tiles[i].y / side != edit->tiles[i - 1].y / side;
        }
        return blocks;
    }
    bool round = edit->shape == TP_SHAPE_CIRCLE;
    int64_t width = round ? 2 * (int64_t)edit->radius : edit->rect.width;
    int64_t height = round ? 2 * (int64_t)edit->radius : edit->rect.height;
    return blocks_covering(smaller(width / unit + 1, facts->width),
                           smaller(height / unit + 1, facts->height));
}

static int64_t all_blocks_touched(const wire_edits *edits, const tp_map *map) {
    const tp_map_facts *facts = tp_map_describe(map);
    int64_t blocks = 0;
    for (uint32_t i = 0; i < edits->count; i++) {
        blocks += blocks_touched(&edits->items[i], facts);
    }
    return smaller(blocks, blocks_covering(facts->width, facts->height));
}

static bool is_small(const wire_edits *edits, const tp_map *map, int64_t blocks) {
    return blocks <= LOOP_BLOCKS && edits->listed_tiles <= LOOP_BODY_BYTES &&
           wire_edits_area(edits, map) <= LOOP_TILES;
}

static uint32_t count_profiles(const tp_map *map) {
    uint32_t count = 0;
    (void)tp_map_profiles(map, &count);
    return count;
}

static bool is_quick(const wire_edits *edits, const tp_map *map, int64_t blocks) {
    uint32_t portals = 0;
    (void)tp_map_portals(map, &portals);
    for (uint32_t i = 0; i < edits->count; i++) {
        portals += edits->items[i].op == TP_EDIT_CONNECT;
    }
    return is_quick_to_index(blocks, count_profiles(map), portals);
}

static api_outcome commit_edits(api_call *call, api_thread *thread, tp_map *edited, bool small) {
    wire_buffer list;
    wire_buffer_init(&list, NULL);
    wire_write_edits(&list, call->decoded.edits.items, call->decoded.edits.count);
    call->reply.failed |= list.failed;
    store_change change = {.kind = STORE_EDIT,
                           .map = edited,
                           .edits = list.data,
                           .edits_size = list.length,
                           .small_step = small};
    api_outcome outcome = end_write(call, thread, &change, 200);
    wire_buffer_free(&list);
    return outcome;
}

static api_outcome apply_edits(api_call *call, api_thread *thread) {
    const wire_edits *edits = &call->decoded.edits;
    if (!check_preconditions(call)) {
        return refuse_write(call, thread);
    }
    const map_version *current = store_current(&call->turn);
    if (!current) {
        fail_no_such_map(&call->error, call->name);
        return refuse_write(call, thread);
    }
    if (!wire_check_edits(edits, current->map, current->number, &call->error)) {
        return refuse_write(call, thread);
    }
    int64_t blocks = all_blocks_touched(edits, current->map);
    bool small = is_small(edits, current->map, blocks);
    if (thread->on_event_loop && !(small && is_quick(edits, current->map, blocks))) {
        return API_NEEDS_TIME;
    }
    tp_map *edited = NULL;
    uint32_t changed = 0;
    tp_error failure = tp_map_edit(current->map, edits->items, edits->count, &edited, &changed);
    end_building(thread);
    if (failure == TP_ERROR_MEMORY && room_may_be_made(thread)) {
        if (thread->on_event_loop) {
            return API_NEEDS_TIME;
        }
        if (room_for_blocks(call, thread, blocks, count_profiles(current->map))) {
            failure = tp_map_edit(current->map, edits->items, edits->count, &edited, &changed);
            end_building(thread);
        }
    }
    if (failure != TP_OK) {
        wire_fail_library(&call->error, failure);
        return refuse_write(call, thread);
    }
    wire_write_edited(&call->reply, changed, current->number + (changed > 0),
                      tp_map_describe(edited)->hash);
    api_outcome outcome =
        changed > 0 ? commit_edits(call, thread, edited, small)
                    : end_write(call, thread, &(store_change){.kind = STORE_NO_CHANGE}, 200);
    tp_map_release(edited);
    return outcome;
}

static api_outcome decode_edit(api_call *call, api_thread *thread, tp_edit_op op) {
    if (!wire_decode_edit(&call->wire, op, &call->decoded.edits, &call->error)) {
        return refuse(call, thread);
    }
    return write_in_turn(call, thread, apply_edits);
}

static api_outcome decode_carve(api_call *call, api_thread *thread) {
    return decode_edit(call, thread, TP_EDIT_CARVE);
}

static api_outcome decode_fill(api_call *call, api_thread *thread) {
    return decode_edit(call, thread, TP_EDIT_FILL);
}

static api_outcome decode_paint(api_call *call, api_thread *thread) {
    return decode_edit(call, thread, TP_EDIT_PAINT);
}

static api_outcome decode_edits(api_call *call, api_thread *thread) {
    if (!wire_decode_edits(&call->wire, &call->decoded.edits, &call->error)) {
        return refuse(call, thread);
    }
    return write_in_turn(call, thread, apply_edits);
}

api_outcome post_carve(api_call *call, api_thread *thread) {
    return begin_write(call, thread, decode_carve);
}

api_outcome post_fill(api_call *call, api_thread *thread) {
    return begin_write(call, thread, decode_fill);
}

api_outcome post_paint(api_call *call, api_thread *thread) {
    return begin_write(call, thread, decode_paint);
}

api_outcome post_edits(api_call *call, api_thread *thread) {
    return begin_write(call, thread, decode_edits);
}
