#include "lib/sight/patches.h"

#include <string.h>

enum { WORK_PER_PATCH = 300, WORK_PER_BLOCKED = 4 };

void tp_patches_cover(tp_patches *patches, const tp_map *map, tp_rect area) {
    int32_t right = tp_min(area.x + area.width, map->facts.width) - 1;
    int32_t bottom = tp_min(area.y + area.height, map->facts.height) - 1;
    uint64_t columns = tp_bits_from(tp_max(area.x, 0) >> TP_CHUNK_SHIFT) &
                       tp_bits_through(right >> TP_CHUNK_SHIFT);
    for (int32_t y = tp_max(area.y, 0) >> TP_CHUNK_SHIFT; y <= bottom >> TP_CHUNK_SHIFT; y++) {
        patches->covered[y] |= columns;
    }
}

tp_error tp_patches_build(tp_patches *patches, const tp_map *map, tp_scratch *scratch,
                          const tp_sight *sight) {
    patches->places = tp_scratch_buffer(scratch, TP_BUFFER_PATCH_PLACES,
                                        (size_t)map->chunks_high * sizeof *patches->places);
    if (!patches->places) {
        return TP_ERROR_MEMORY;
    }
    uint16_t count = 0;
    for (int32_t y = 0; y < map->chunks_high; y++) {
        for (uint64_t left = patches->covered[y]; left; left &= left - 1) {
            patches->places[y][tp_lowest_bit(left)] = count++;
        }
    }
    if (!tp_scratch_spend(scratch, (uint64_t)count * WORK_PER_PATCH +
                                       (uint64_t)sight->blocked_count * WORK_PER_BLOCKED)) {
        return TP_ERROR_WORK_LIMIT;
    }
    patches->patches =
        tp_scratch_buffer(scratch, TP_BUFFER_PATCHES, count * sizeof(tp_sight_patch));
    if (!patches->patches) {
        return TP_ERROR_MEMORY;
    }
    memset(patches->patches, 0, count * sizeof(tp_sight_patch));
    for (uint32_t i = 0; i < sight->blocked_count; i++) {
        tp_point at = sight->blocked[i];
        tp_sight_patch *patch =
            tp_sight_patch_at(patches, at.x >> TP_CHUNK_SHIFT, at.y >> TP_CHUNK_SHIFT);
        if (patch) {
            patch->blocked[at.y & 63] |= tp_bit(at.x);
        }
    }
    return TP_OK;
}

static uint64_t blocked_word(const tp_patches *patches, int32_t chunk_x, int32_t y) {
    const tp_sight_patch *patch = tp_sight_patch_at(patches, chunk_x, y >> TP_CHUNK_SHIFT);
    return patch ? patch->blocked[y & 63] : 0;
}

void tp_patches_block_view(const tp_patches *patches, tp_view *view) {
    tp_rect area = view->area;
    uint64_t *stops = view->stops;
    for (int32_t word = 0; word < view->words; word++) {
        int32_t chunk_x = (area.x >> TP_CHUNK_SHIFT) + word;
        for (int32_t y = area.y; y < area.y + area.height; y++) {
            *stops++ |= tp_bits_across(blocked_word(patches, chunk_x, y),
                                       blocked_word(patches, chunk_x + 1, y), area.x);
        }
    }
}

static void add_seen_word(tp_patches *patches, int32_t chunk_x, int32_t y, uint64_t seen) {
    tp_sight_patch *patch = tp_sight_patch_at(patches, chunk_x, y >> TP_CHUNK_SHIFT);
    if (patch && seen) {
        patch->seen[y & 63] |= seen;
        patches->rows_seen[y >> TP_CHUNK_SHIFT] |= tp_bit(y);
    }
}

void tp_patches_add_seen(tp_patches *patches, const tp_view *view) {
    tp_rect area = view->area;
    const uint64_t *seen = view->seen;
    for (int32_t word = 0; word < view->words; word++) {
        int32_t chunk_x = (area.x >> TP_CHUNK_SHIFT) + word;
        for (int32_t y = area.y; y < area.y + area.height; y++, seen++) {
            add_seen_word(patches, chunk_x, y, *seen << (area.x & 63));
            add_seen_word(patches, chunk_x + 1, y, *seen >> 1 >> (~area.x & 63));
        }
    }
}
