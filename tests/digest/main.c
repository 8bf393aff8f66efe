/* Prints the two digests. With --each it also prints them after each call, so that diff finds the
 * first call on which two builds part. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "tests/digest/workload.h"

enum { ROUNDS = 8 };

static const tp_point sizes[] = {{1, 1},     {23, 17},   {64, 64},  {65, 129},
                                 {200, 150}, {300, 290}, {4096, 5}, {9, 1100}};

/* What is asked after each edit. */
static const struct {
    const char *name;
    void (*ask)(workload *work);
    int times;
} queries[] = {
    {"shortest", ask_shortest, 10},
    {"path", ask_textbook_path, 5},
    {"verify", ask_verify, 2},
    {"flood", ask_flood, 1},
    {"field", ask_field, 1},
    {"los", ask_los, 4},
    {"fov", ask_fov, 3},
    {"overlap", ask_overlap, 1},
    {"tile", ask_tile, 1},
};

static void show(const workload *work, const char *call, bool each) {
    if (each) {
        printf("%s %016" PRIx64 " %016" PRIx64 "\n", call, work->rules, work->engine);
    }
}

static void play_round(workload *work, bool with_costs, bool each) {
    edit_map(work, with_costs);
    show(work, "edit", each);
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        for (int time = 0; time < queries[i].times; time++) {
            queries[i].ask(work);
            show(work, queries[i].name, each);
        }
    }
}

static void play_map(workload *work, tp_point size, int32_t style, bool each) {
    make_map(work, size.x, size.y, style);
    show(work, "map", each);
    for (int round = 0; round < ROUNDS; round++) {
        play_round(work, round >= ROUNDS - 2, each);
    }
}

int main(int count, char **arguments) {
    static workload work;
    bool each = count == 2 && strcmp(arguments[1], "--each") == 0;
    if (count > 1 && !each) {
        fputs("usage: digest [--each]\n", stderr);
        return 2;
    }
    must(tp_scratch_create(NULL, &work.scratch));
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        for (int32_t style = 0; style < STYLE_COUNT; style++) {
            play_map(&work, sizes[i], style, each);
        }
    }
    play_map(&work, (tp_point){TP_LIMIT_SIDE, TP_LIMIT_SIDE}, OPEN_GROUND, each);
    tp_map_release(work.map);
    tp_scratch_destroy(work.scratch);
    printf("rules %016" PRIx64 "\n", work.rules);
    printf("engine %" PRId32 " %016" PRIx64 "\n", tp_engine(), work.engine);
    return 0;
}
