/* The workloads behind the digests of docs/determinism.md. Any change to what one asks would change
 * a digest that never changes, so they share no code with the other tests.
 *
 * C leaves the order of arguments and initializers to the compiler: draw once to a statement. */
#ifndef TESTS_DIGEST_WORKLOAD_H
#define TESTS_DIGEST_WORKLOAD_H

#include <tilepath.h>

enum { LONGEST_LIST = 1024 };

typedef struct workload {
    uint64_t random;
    uint64_t rules;  /* the digest of what the rules fix for good */
    uint64_t engine; /* the digest of every answer */
    bool engine_only;
    bool notes_goal_and_hops; /* which the first workload is older than */
    tp_map *map;
    tp_scratch *scratch;
    tp_point blocked[LONGEST_LIST], points[LONGEST_LIST];
} workload;

/* ---- draw.c: requests ---- */

uint64_t mix(uint64_t z);

/* Both ends are included. */
int32_t draw(workload *work, int32_t lowest, int32_t highest);
bool one_in(workload *work, int32_t times);

/* 1 to `highest`, each order of magnitude about as often. */
int32_t draw_amount(workload *work, int32_t highest);
int32_t draw_budget(workload *work);

/* Mostly open; often beside a chunk's border; now and then solid, or outside the map. */
tp_point draw_tile(workload *work);
tp_point draw_near(workload *work, tp_point center, int32_t reach);
tp_point draw_in_world(workload *work, tp_point tile);

/* Fills `work->blocked`, mostly with nothing. */
uint32_t draw_blocked(workload *work, tp_point center);
tp_movement draw_movement(workload *work, tp_movement defaults, tp_point center);

/* ---- note.c: answers ---- */

/* Ends the program unless the call succeeded. */
void must(tp_error error);

void note(workload *work, int64_t value);
void note_point(workload *work, tp_point point);
void note_points(workload *work, const tp_point *points, uint32_t count);
void note_box(workload *work, tp_box box);

/* False if the query was priced out, which leaves nothing more to note. */
bool note_outcome(workload *work, tp_status status, int32_t steps, int32_t needed);

/* ---- Calls. Each draws a request, makes it, and notes the answer. ---- */

void make_map(workload *work, int32_t width, int32_t height, int32_t style);
void edit_map(workload *work, bool with_costs);

void ask_shortest(workload *work);
void ask_textbook_path(workload *work);
void ask_verify(workload *work);
void ask_flood(workload *work);
void ask_field(workload *work);

void ask_los(workload *work);
void ask_fov(workload *work);
void ask_overlap(workload *work);
void ask_tile(workload *work);

/* Parts of those, for other workloads to build on. */
void note_hash(workload *work);
void draw_shape(workload *work, tp_edit *edit, tp_point *list);
uint32_t draw_goals(workload *work, tp_point from);
tp_path_options draw_trip(workload *work);
void note_whole_answer(workload *work, const tp_path_options *trip);
void note_shortest(workload *work, const tp_path_options *trip);
tp_sight draw_sight(workload *work, tp_sight sight, tp_point center);

/* ---- The game workload: kinds, profiles, portals, orders, listings and world space ---- */

/* Draws profiles, kinds and portals onto the map that make_map() made. */
void furnish_map(workload *work);
void edit_kinds_and_portals(workload *work);

void ask_game_shortest(workload *work);
void ask_game_path(workload *work);
void ask_game_flood(workload *work);
void ask_game_field(workload *work);
void ask_game_sight(workload *work);

/* ---- The crowd workload, on the same kind of map ---- */

void ask_crowd(workload *work);

enum { OPEN_GROUND, SCATTERED, ROOMS, CAVES, PATCHES_OF_MUD, EVERY_KIND, STYLE_COUNT };

#endif
