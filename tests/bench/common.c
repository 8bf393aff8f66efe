#include "tests/bench/common.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_TRIPS = 65536 };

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

scenario read_scenario(const char *file) {
    FILE *stream = fopen(file, "r");
    if (stream == NULL) {
        give_up("cannot read", file);
    }
    scenario rows = {allocate_zeroed(MAX_TRIPS, sizeof(tp_path_options)), 0};
    char line[1024];
    char ends[4][8];
    while (rows.count < MAX_TRIPS && fgets(line, sizeof line, stream)) {
        if (sscanf(line, "%*s %*s %*s %*s %7s %7s %7s %7s", ends[0], ends[1], ends[2], ends[3]) ==
            4) {
            tp_path_options options = tp_path_defaults();
            options.from = (tp_point){parse_number(ends[0]), parse_number(ends[1])};
            options.to = (tp_point){parse_number(ends[2]), parse_number(ends[3])};
            rows.trips[rows.count++] = options;
        }
    }
    fclose(stream);
    return rows;
}

static grid blank_grid(int32_t width, int32_t height) {
    return (grid){width, height, allocate_zeroed((size_t)width * (size_t)height, sizeof(tp_tile))};
}

static tp_tile tile_of_symbol(int symbol) {
    tp_tile wall = symbol == 'W' ? TP_TILE_SOLID : TP_TILE_ROCK;
    return strchr(".GS", symbol) ? TP_TILE_OPEN : wall;
}

static tp_tile tile_of_cost(int cost) {
    return cost ? TP_TILE(false, false, cost) : TP_TILE_ROCK;
}

grid read_grid(const char *file) {
    FILE *stream = fopen(file, "rb");
    char type[16];
    char height[8];
    char width[8];
    if (stream == NULL ||
        fscanf(stream, "%*s %15s height %7s width %7s map%*c", type, height, width) != 3) {
        give_up("not a Moving AI map", file);
    }
    bool has_costs = strcmp(type, "costs") == 0;
    grid result = blank_grid(parse_number(width), parse_number(height));
    for (int32_t i = 0; i < result.width * result.height;) {
        int byte = getc(stream);
        if (byte == EOF) {
            give_up("the map ends early", file);
        }
        if (has_costs || !isspace(byte)) {
            result.tiles[i++] = has_costs ? tile_of_cost(byte) : tile_of_symbol(byte);
        }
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

int64_t thread_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void keep_best(int64_t *best, int64_t start) {
    int64_t elapsed = now_ns() - start;
    if (*best == 0 || elapsed < *best) {
        *best = elapsed;
    }
}
