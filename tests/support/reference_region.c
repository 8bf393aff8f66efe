#include <stdlib.h>

#include "tests/support/property.h"
#include "tests/support/reference.h"
#include "tests/support/reference_heap.h"

static const ref_points no_goals = {NULL, 0};

tp_tiles_result ref_flood(const flat_map *flat, const tp_flood_options *options) {
    ref_ground ground =
        ref_ground_create(flat, &options->movement, (ref_points){&options->from, 1}, no_goals);
    tp_point *queue = zeroed_array(flat_area(flat), sizeof(tp_point));
    int32_t back = 0;
    if (ref_cost(&ground, options->from)) {
        ground.costs[flat_index(flat, options->from)] = 0;
        queue[back++] = options->from;
    }
    int32_t front = 0;
    for (; front < back && front < options->max_steps; front++) {
        for (int move = 0; move < 4; move++) {
            tp_point next = ref_add(queue[front], ref_move_order[move]);
            if (ref_cost(&ground, next)) {
                ground.costs[flat_index(flat, next)] = 0;
                queue[back++] = next;
            }
        }
    }
    ref_ground_free(&ground);
    return (tp_tiles_result){.status = front < back ? TP_STATUS_EXHAUSTED : TP_STATUS_COMPLETE,
                             .steps = front,
                             .count = (uint32_t)front,
                             .tiles = queue};
}

tp_field_result ref_field(const flat_map *flat, const tp_field_options *options) {
    ref_points sources = {options->sources, options->source_count};
    ref_ground ground = ref_ground_create(flat, &options->movement, sources, no_goals);
    int64_t *costs = ref_route_costs(&ground, sources, options->direction);
    ref_heap heap = {0};
    for (int32_t i = 0; i < (int32_t)flat_area(flat); i++) {
        if (costs[i] != REF_NO_ROUTE && costs[i] <= options->max_cost) {
            ref_heap_push(&heap, (ref_key){costs[i], 0, i});
        }
    }
    tp_field_tile *tiles = zeroed_array(heap.count, sizeof(tp_field_tile));
    int32_t count = 0;
    while (heap.count > 0 && count < options->max_steps) {
        ref_key key = ref_heap_pop(&heap);
        tp_point at = flat_point(flat, key.index);
        tp_point link = ref_link(&ground, costs, options->direction, at);
        tiles[count++] = (tp_field_tile){at, link, key.first};
    }
    free(heap.keys);
    free(costs);
    ref_ground_free(&ground);
    return (tp_field_result){.status = heap.count ? TP_STATUS_EXHAUSTED : TP_STATUS_COMPLETE,
                             .steps = count,
                             .count = (uint32_t)count,
                             .tiles = tiles};
}

static tp_reason fault_of_move(const ref_ground *ground, tp_point from, tp_point to) {
    if (!ref_cost(ground, to)) {
        return TP_REASON_BLOCKED;
    }
    if (abs(to.x - from.x) > 1 || abs(to.y - from.y) > 1) {
        return TP_REASON_NOT_ADJACENT;
    }
    return ref_move_cost(ground, from, to) ? TP_REASON_NONE : TP_REASON_DIAGONAL;
}

tp_verify_result ref_verify(const flat_map *flat, const tp_verify_options *options) {
    const tp_point *path = options->path;
    int32_t length = (int32_t)options->path_count;
    if (length > options->max_steps) {
        return (tp_verify_result){.status = TP_STATUS_EXHAUSTED, .needed = length};
    }
    ref_ground ground = ref_ground_create(flat, &options->movement, (ref_points){path, 1},
                                          (ref_points){&path[length - 1], 1});
    tp_verify_result result = {.status = TP_STATUS_VALID, .steps = length};
    for (uint32_t i = 0; i < options->path_count; i++) {
        tp_point before = path[i > 0 ? i - 1 : 0];
        result.reason = fault_of_move(&ground, before, path[i]);
        if (result.reason != TP_REASON_NONE) {
            result.status = TP_STATUS_INVALID;
            result.index = i;
            break;
        }
        result.cost += ref_same(before, path[i]) ? 0 : ref_move_cost(&ground, before, path[i]);
    }
    ref_ground_free(&ground);
    return result;
}
