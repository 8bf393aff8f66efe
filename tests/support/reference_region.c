#include <stdlib.h>

#include "tests/support/property.h"
#include "tests/support/reference.h"
#include "tests/support/reference_heap.h"

static const ref_points no_goals = {NULL, 0};

bool *ref_listable(const flat_map *flat, const tp_listing *listing) {
    bool *listable = zeroed_array(flat_area(flat), sizeof(bool));
    bool has_only = listing && listing->has_only;
    for (size_t i = 0; i < flat_area(flat); i++) {
        listable[i] = !has_only;
    }
    for (uint32_t i = 0; has_only && i < listing->only_count; i++) {
        if (flat_has(flat, listing->only[i].x, listing->only[i].y)) {
            listable[flat_index(flat, listing->only[i])] = true;
        }
    }
    return listable;
}

/* How many open positions may be listed. Once they all are, there is nothing more to look for. */
static uint32_t count_wanted(const ref_ground *ground, const bool *listable) {
    uint32_t wanted = 0;
    for (size_t i = 0; i < flat_area(ground->flat); i++) {
        wanted += listable[i] && ground->costs[i];
    }
    return wanted;
}

typedef struct flood_queue {
    tp_point *at;
    bool *queued;
    int32_t back;
} flood_queue;

static void enqueue(flood_queue *queue, const ref_ground *ground, tp_point at) {
    if (ref_cost(ground, at) && !queue->queued[flat_index(ground->flat, at)]) {
        queue->queued[flat_index(ground->flat, at)] = true;
        queue->at[queue->back++] = at;
    }
}

tp_tiles_result ref_flood(const flat_map *flat, const tp_flood_options *options) {
    ref_ground ground =
        ref_ground_create(flat, &options->movement, (ref_points){&options->from, 1}, no_goals);
    bool *listable = ref_listable(flat, options->listing);
    uint32_t wanted = count_wanted(&ground, listable);
    flood_queue queue = {zeroed_array(flat_area(flat), sizeof(tp_point)),
                         zeroed_array(flat_area(flat), sizeof(bool)), 0};
    tp_point *tiles = zeroed_array(wanted, sizeof(tp_point));
    tp_tiles_result result = {.status = TP_STATUS_COMPLETE, .tiles = tiles};
    enqueue(&queue, &ground, options->from);
    while (result.steps < queue.back && result.count < wanted) {
        if (result.steps == options->max_steps) {
            result.status = TP_STATUS_EXHAUSTED;
            break;
        }
        tp_point at = queue.at[result.steps++];
        if (listable[flat_index(flat, at)]) {
            tiles[result.count++] = at;
        }
        for (int move = 0; move < 4; move++) {
            enqueue(&queue, &ground, ref_add(at, ref_move_order[move]));
        }
        for (ref_moves hops = {&ground, at, .direction = TP_DIRECTION_FROM};
             ref_next_portal(&hops);) {
            enqueue(&queue, &ground, hops.other);
        }
    }
    free(queue.at);
    free(queue.queued);
    free(listable);
    ref_ground_free(&ground);
    return result;
}

static bool starts_at(const tp_field_options *options, tp_point at, int64_t cost) {
    for (uint32_t i = 0; options->source_costs && i < options->source_count; i++) {
        if (options->source_costs[i] == cost && ref_same(options->sources[i], at)) {
            return true;
        }
    }
    return cost == 0;
}

tp_field_result ref_field(const flat_map *flat, const tp_field_options *options) {
    ref_points sources = {options->sources, options->source_count};
    ref_ground ground = ref_ground_create(flat, &options->movement, sources, no_goals);
    int64_t *costs = ref_route_costs(&ground, sources, options->source_costs, options->direction);
    ref_heap heap = {0};
    for (int32_t i = 0; i < (int32_t)flat_area(flat); i++) {
        if (costs[i] != REF_NO_ROUTE && costs[i] <= options->max_cost) {
            ref_heap_push(&heap, (ref_key){costs[i], 0, i});
        }
    }
    bool *listable = ref_listable(flat, options->listing);
    uint32_t wanted = count_wanted(&ground, listable);
    tp_field_tile *tiles = zeroed_array(wanted, sizeof(tp_field_tile));
    tp_field_result result = {.status = TP_STATUS_COMPLETE, .tiles = tiles};
    for (; heap.count > 0 && result.count < wanted; result.steps++) {
        if (result.steps == options->max_steps) {
            result.status = TP_STATUS_EXHAUSTED;
            break;
        }
        ref_key key = ref_heap_pop(&heap);
        if (listable[key.index]) {
            tp_point at = flat_point(flat, key.index);
            tp_point link = starts_at(options, at, key.first)
                                ? at
                                : ref_link(&ground, costs, options->direction, at);
            tiles[result.count++] = (tp_field_tile){at, link, key.first};
        }
    }
    free(listable);
    free(heap.keys);
    free(costs);
    ref_ground_free(&ground);
    return result;
}

static tp_reason fault_of_move(const ref_ground *ground, tp_point from, tp_point to) {
    if (!ref_cost(ground, to)) {
        return TP_REASON_BLOCKED;
    }
    if (abs(to.x - from.x) > 1 || abs(to.y - from.y) > 1) {
        return ref_move_cost(ground, from, to) ? TP_REASON_NONE : TP_REASON_NOT_ADJACENT;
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
