/* memory [MAP...]: prints, per kind of ground, the bytes that a map holds at 256, 1024 and 4096 a
 * side, and the nanoseconds taken to make the largest. */
#include "tests/bench/common.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void *allocate_counted(void *held, size_t size) {
    *(size_t *)held += size;
    return malloc(size);
}

static void release_counted(void *held, void *memory, size_t size) {
    *(size_t *)held -= size;
    free(memory);
}

static tp_tile open_ground(int32_t x, int32_t y) {
    (void)x, (void)y;
    return TP_TILE_OPEN;
}

static tp_tile noise(int32_t x, int32_t y) {
    return (tp_tile)(scramble((uint64_t)y << 16 | (uint64_t)x) % (4 * (uint64_t)TP_LIMIT_COST));
}

static void report(const char *name, grid pattern) {
    printf("%s", name);
    int64_t elapsed = 0;
    for (int32_t side = 256; side <= TP_LIMIT_SIDE; side *= 4) {
        size_t held = 0;
        tp_allocator counting = {allocate_counted, release_counted, &held};
        grid source = repeat_grid(&pattern, side);
        int64_t start = now_ns();
        tp_map *map = map_from_grid(&source, &counting);
        elapsed = now_ns() - start;
        printf("\t%zu", held);
        tp_map_release(map);
        free(source.tiles);
    }
    printf("\t%" PRId64 "\n", elapsed);
    free(pattern.tiles);
}

int main(int argc, char **argv) {
    report("empty", new_grid(1, open_ground));
    for (int i = 1; i < argc; i++) {
        report(argv[i], read_grid(argv[i]));
    }
    report("random walls, glass and costs", new_grid(TP_LIMIT_SIDE, noise));
    return 0;
}
