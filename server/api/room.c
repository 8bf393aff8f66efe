#include "server/api/room.h"

enum {
    /* A block with costs, kinds and every index, and its share of the tree above it. */
    MOST_BLOCK_BYTES = 32 * 1024,
    MARGIN_SHARE = 8 /* for malloc's overhead, portals, and the indexes that join strips */
};

bool room_may_be_made(const api_thread *thread) {
    const api_service *service = thread->service;
    return service->account && store_has_history(service->maps);
}

static bool make_room(api_thread *thread, size_t for_request, size_t for_maps) {
    const api_service *service = thread->service;
    size_t room = memory_room_for_maps(service->account, for_request);
    if (for_maps >= room || store_measure_newest(service->maps) > room - for_maps) {
        return false;
    }
    while (memory_used_by_finished_maps(service->account) > room - for_maps &&
           store_shed_history(service->maps)) {
    }
    return true;
}

/* Makes the map a strip at a time, each of which is small. SIZE_MAX when out of memory. */
static size_t measure_by_strips(const tp_map_options *options) {
    size_t total = 0;
    for (int32_t y = 0; y < options->height; y += TP_BLOCK_SIDE) {
        size_t first = (size_t)y * (size_t)options->width;
        tp_map_extras extras = options->extras ? *options->extras : (tp_map_extras){0};
        extras.kinds = extras.kinds ? extras.kinds + first : NULL;
        extras.portal_count = 0;
        tp_map_options strip = *options;
        strip.height = options->height - y < TP_BLOCK_SIDE ? options->height - y : TP_BLOCK_SIDE;
        strip.tiles = strip.tiles ? strip.tiles + first : NULL;
        strip.extras = &extras;
        tp_map *map = NULL;
        size_t bytes = 0;
        bool measured = tp_map_create(&strip, NULL, &map) == TP_OK &&
                        tp_map_memory(&(const tp_map *){map}, 1, NULL, &bytes) == TP_OK;
        tp_map_release(map);
        if (!measured) {
            return SIZE_MAX;
        }
        total += bytes + bytes / MARGIN_SHARE;
    }
    return total;
}

bool room_for_map(api_call *call, api_thread *thread, const tp_map_options *options) {
    return make_room(thread, call->memory.held, measure_by_strips(options));
}

bool room_for_blocks(api_call *call, api_thread *thread, int64_t blocks, uint32_t profiles) {
    /* A profile of size over 1 has two layers, and a layer has no kinds. */
    uint64_t bytes = (uint64_t)blocks * MOST_BLOCK_BYTES * (2 + 3 * profiles) / 2;
    return bytes < SIZE_MAX && make_room(thread, call->memory.held, (size_t)bytes);
}
