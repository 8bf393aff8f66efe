#include "tests/bench/common.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void give_up(const char *message, const char *subject) {
    fprintf(stderr, "%s: %s\n", message, subject);
    exit(2);
}

void must(tp_error error) {
    if (error != TP_OK) {
        give_up("a call failed", tp_error_text(error));
    }
}

void *allocate_zeroed(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (memory == NULL) {
        give_up("cannot allocate", "out of memory");
    }
    return memory;
}

int32_t parse_number(const char *text) {
    char *end = NULL;
    long value = strtol(text, &end, 10);
    if (end == text || *end != '\0' || value < 0 || value > INT32_MAX) {
        give_up("not a whole number", text);
    }
    return (int32_t)value;
}

tp_scratch *new_scratch(void) {
    tp_scratch *scratch = NULL;
    must(tp_scratch_create(NULL, &scratch));
    return scratch;
}

static grid blank_grid(int32_t width, int32_t height) {
    return (grid){width, height, allocate_zeroed((size_t)width * (size_t)height, sizeof(tp_tile))};
}

grid read_grid(const char *file) {
    FILE *stream = fopen(file, "r");
    char height[8];
    char width[8];
    if (stream == NULL || fscanf(stream, "%*s %*s height %7s width %7s map", height, width) != 2) {
        give_up("not a Moving AI map", file);
    }
    grid result = blank_grid(parse_number(width), parse_number(height));
    for (int32_t i = 0; i < result.width * result.height; i++) {
        char symbol = 0;
        if (fscanf(stream, " %c", &symbol) != 1) {
            give_up("the map ends early", file);
        }
        tp_tile wall = symbol == 'W' ? TP_TILE_SOLID : TP_TILE_ROCK;
        result.tiles[i] = strchr(".GS", symbol) ? TP_TILE_OPEN : wall;
    }
    fclose(stream);
    return result;
}

grid new_grid(int32_t side, tp_tile (*tile_at)(int32_t x, int32_t y)) {
    grid result = blank_grid(side, side);
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            result.tiles[y * side + x] = tile_at(x, y);
        }
    }
    return result;
}

grid repeat_grid(const grid *pattern, int32_t side) {
    grid result = blank_grid(side, side);
    for (int32_t y = 0; y < side; y++) {
        const tp_tile *row = pattern->tiles + y % pattern->height * pattern->width;
        for (int32_t x = 0; x < side; x++) {
            result.tiles[y * side + x] = row[x % pattern->width];
        }
    }
    return result;
}

tp_map *map_from_grid(const grid *source, const tp_allocator *allocator) {
    tp_map_options options = tp_map_defaults();
    options.width = source->width;
    options.height = source->height;
    options.tiles = source->tiles;
    tp_map *map = NULL;
    must(tp_map_create(&options, allocator, &map));
    return map;
}

bool is_solid(const grid *source, tp_point at) {
    return at.x < 0 || at.y < 0 || at.x >= source->width || at.y >= source->height ||
           (source->tiles[at.y * source->width + at.x] & TP_TILE_SOLID);
}

uint64_t scramble(uint64_t value) {
    value = (value + 1) * 0x9E3779B97F4A7C15U;
    value = (value ^ (value >> 32)) * 0xBF58476D1CE4E5B9U;
    return value ^ (value >> 29);
}

int32_t random_below(uint64_t *seed, int32_t bound) {
    return (int32_t)(scramble((*seed)++) % (uint64_t)bound);
}

tp_point random_tile(uint64_t *seed, const grid *source, bool solid) {
    for (int attempt = 0; attempt < 1000000; attempt++) {
        tp_point at;
        at.x = random_below(seed, source->width);
        at.y = random_below(seed, source->height);
        if (is_solid(source, at) == solid) {
            return at;
        }
    }
    give_up("the map has too few tiles that are", solid ? "solid" : "open");
}

int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void keep_best(int64_t *best, int64_t start) {
    int64_t elapsed = now_ns() - start;
    if (*best == 0 || elapsed < *best) {
        *best = elapsed;
    }
}
