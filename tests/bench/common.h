/* What the benchmark programs share. They print numbers, which bench.py makes into tables. */
#ifndef BENCH_COMMON_H
#define BENCH_COMMON_H

#include <tilepath.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct grid {
    int32_t width, height;
    tp_tile *tiles;
} grid;

/* The rows of a Moving AI scenario, as queries with the default options. */
typedef struct scenario {
    tp_path_options *trips;
    size_t count;
} scenario;

/* These end the program with a message when they fail. */
_Noreturn void give_up(const char *message, const char *subject);
void must(tp_error error);
void *allocate_zeroed(size_t count, size_t size);
int32_t parse_number(const char *text);
tp_scratch *new_scratch(void);

/* The caller frees `trips`. */
scenario read_scenario(const char *file);

/* Reads a Moving AI map, or one of "type costs", where each tile is a byte: its cost, or 0 for a
 * wall. The caller frees the `tiles` of a grid. */
grid read_grid(const char *file);
grid new_grid(int32_t side, tp_tile (*tile_at)(int32_t x, int32_t y));
grid repeat_grid(const grid *pattern, int32_t side);
tp_map *map_from_grid(const grid *source, const tp_allocator *allocator);
bool is_solid(const grid *source, tp_point at); /* true outside */

uint64_t scramble(uint64_t value);
int32_t random_below(uint64_t *seed, int32_t bound);
tp_point random_tile(uint64_t *seed, const grid *source, bool solid);

int64_t now_ns(void);

/* The thread's own time, for work that is long enough to be interrupted. */
int64_t thread_ns(void);

/* Lowers `*best`, for which 0 means no run yet, to the time since `start`. Taking the best of
 * several runs leaves out the times when another process had the core. */
void keep_best(int64_t *best, int64_t start);

#endif
