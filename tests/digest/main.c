/* Prints the digests of each workload. With --each it also prints them after each call, so that
 * diff finds the first call on which two builds part. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "tests/digest/workload.h"

enum { ROUNDS = 8 };

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const tp_point sizes[] = {{1, 1},     {23, 17},   {64, 64},  {65, 129},
                                 {200, 150}, {300, 290}, {4096, 5}, {9, 1100}};

static const tp_point game_sizes[] = {{23, 17}, {65, 129}, {200, 150}, {9, 1100}};

/* What is asked after each edit. A list ends with a NULL name. */
typedef struct call {
    const char *name;
    void (*ask)(workload *work);
    int times;
} call;

static const call queries[] = {
    {"shortest", ask_shortest, 10},
    {"path", ask_textbook_path, 5},
    {"verify", ask_verify, 2},
    {"flood", ask_flood, 1},
    {"field", ask_field, 1},
    {"los", ask_los, 4},
    {"fov", ask_fov, 3},
    {"overlap", ask_overlap, 1},
    {"tile", ask_tile, 1},
    {0},
};

static const call game_calls[] = {
    {"game shortest", ask_game_shortest, 10},
    {"game path", ask_game_path, 3},
    {"game flood", ask_game_flood, 1},
    {"game field", ask_game_field, 2},
    {"game sight", ask_game_sight, 1},
    {"game edit", edit_kinds_and_portals, 1},
    {0},
};

static const call crowd_calls[] = {
    {"crowd", ask_crowd, 1},
    {"crowd edit", edit_kinds_and_portals, 1},
    {0},
};

static void show(const workload *work, const char *name, bool each) {
    if (each) {
        printf("%s %016" PRIx64 " %016" PRIx64 "\n", name, work->rules, work->engine);
    }
}

static void play_rounds(workload *work, const call *calls, bool each) {
    show(work, "map", each);
    for (int round = 0; round < ROUNDS; round++) {
        edit_map(work, round >= ROUNDS - 2);
        show(work, "edit", each);
        for (const call *next = calls; next->name; next++) {
            for (int time = 0; time < next->times; time++) {
                next->ask(work);
                show(work, next->name, each);
            }
        }
    }
}

static void play_first(workload *work, bool each) {
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (int32_t style = 0; style < STYLE_COUNT; style++) {
            make_map(work, sizes[i].x, sizes[i].y, style);
            play_rounds(work, queries, each);
        }
    }
    make_map(work, TP_LIMIT_SIDE, TP_LIMIT_SIDE, OPEN_GROUND);
    play_rounds(work, queries, each);
}

static void play_game_maps(workload *work, const call *calls, bool each) {
    for (size_t i = 0; i < COUNT_OF(game_sizes); i++) {
        for (int32_t style = 0; style < STYLE_COUNT; style++) {
            make_map(work, game_sizes[i].x, game_sizes[i].y, style);
            furnish_map(work);
            play_rounds(work, calls, each);
        }
    }
}

static void play_game(workload *work, bool each) {
    work->notes_goal_and_hops = true;
    play_game_maps(work, game_calls, each);
}

static void play_crowds(workload *work, bool each) {
    play_game_maps(work, crowd_calls, each);
}

/* Each starts afresh, so adding one changes no other's digests. */
static const struct {
    const char *prefix; /* of its rows */
    void (*play)(workload *work, bool each);
    bool has_rules_row;
} workloads[] = {
    {"", play_first, true}, {"game ", play_game, true}, {"crowd ", play_crowds, false}};

int main(int count, char **arguments) {
    static workload work;
    bool each = count == 2 && strcmp(arguments[1], "--each") == 0;
    if (count > 1 && !each) {
        fputs("usage: digest [--each]\n", stderr);
        return 2;
    }
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        memset(&work, 0, sizeof work);
        must(tp_scratch_create(NULL, &work.scratch));
        workloads[i].play(&work, each);
        tp_map_release(work.map);
        tp_scratch_destroy(work.scratch);
        if (workloads[i].has_rules_row) {
            printf("%srules %016" PRIx64 "\n", workloads[i].prefix, work.rules);
        }
        printf("%sengine %" PRId32 " %016" PRIx64 "\n", workloads[i].prefix, tp_engine(),
               work.engine);
    }
    return 0;
}
