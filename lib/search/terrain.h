/* The map as one query's unit finds it: its size, `blocked` and the opened tiles applied. A chunk
 * is worked out when a search first looks at it, and the map's own index serves where nothing
 * differs. */
#ifndef TP_SEARCH_TERRAIN_H
#define TP_SEARCH_TERRAIN_H

#include "lib/base/scratch.h"
#include "lib/map/jumps.h"

/* Tables with an entry a chunk have a border, so that a scan can step off the map. */
#define TP_SLOTS_ACROSS (TP_MAX_CHUNKS_ACROSS + 2)
#define TP_SLOT_COUNT ((size_t)TP_SLOTS_ACROSS * TP_SLOTS_ACROSS)

static inline int32_t tp_slot_index(int32_t x, int32_t y) {
    return ((y >> TP_CHUNK_SHIFT) + 1) * TP_SLOTS_ACROSS + (x >> TP_CHUNK_SHIFT) + 1;
}

typedef struct tp_terrain_slot {
    uint64_t stamp;
    const tp_chunk *chunk;
    const tp_jump_index *stored;
    uint64_t *closed; /* the query's own copy of `solid`, if it differs */
    const tp_window *window;
    const tp_cost_window *costs;
    uint64_t *marks;
    const uint64_t *region_tiles; /* for partial paths */
    uint32_t cost_lookups;
    bool altered; /* the stored index is not true for this query */
    bool queued;  /* for a flood by chunks */
} tp_terrain_slot;

typedef struct tp_terrain {
    const tp_map *map;
    tp_scratch *scratch;
    tp_terrain_slot *slots;
    const struct tp_blocked *blocked; /* NULL if there is none */
    uint64_t stamp;
    int32_t size;
    tp_diagonal diagonal;
    bool has_costs;
    bool altered;      /* some slot is */
    bool opened_solid; /* so the connectivity index may miss a route */
} tp_terrain;

typedef struct tp_points {
    const tp_point *points;
    uint32_t count;
} tp_points;

/* Stands for every chunk outside a map: nothing is open, and no gate or fan lets a scan in. */
extern const tp_jump_index tp_closed_index;

tp_movement tp_movement_defaults(void);
bool tp_valid_movement(const tp_movement *movement);

/* Starts a query on the scratch. Here and below, running out of memory is noted in the scratch, and
 * the ground concerned then reads as closed. */
bool tp_terrain_begin(tp_terrain *terrain, const tp_map *map, tp_scratch *scratch,
                      const tp_movement *movement, tp_points starts, tp_points goals);

/* The calls below take a position, which may be at most a chunk outside the map. */
void tp_terrain_load_slot(const tp_terrain *terrain, tp_terrain_slot *slot, tp_point at);
const tp_window *tp_terrain_load_window(const tp_terrain *terrain, tp_point at);
int32_t tp_terrain_large_cost(const tp_terrain *terrain, tp_point at);

/* Gives NULL when every cost in the chunk's window is 1. */
const tp_cost_window *tp_terrain_cost_window(const tp_terrain *terrain, tp_point at);

/* A bit for each position of the chunk, all clear at first, for the query's own use; or NULL. */
uint64_t *tp_terrain_marks(const tp_terrain *terrain, tp_point at);

static inline tp_terrain_slot *tp_terrain_slot_at(const tp_terrain *terrain, tp_point at) {
    tp_terrain_slot *slot = &terrain->slots[tp_slot_index(at.x, at.y)];
    if (TP_RARELY(slot->stamp != terrain->stamp)) {
        tp_terrain_load_slot(terrain, slot, at);
    }
    return slot;
}

static inline const tp_window *tp_terrain_window(const tp_terrain *terrain, tp_point at) {
    const tp_window *window = tp_terrain_slot_at(terrain, at)->window;
    return window ? window : tp_terrain_load_window(terrain, at);
}

TP_INLINE uint32_t tp_terrain_around(const tp_terrain *terrain, tp_point at) {
    return tp_window_around(tp_terrain_window(terrain, at), at.x, at.y);
}

/* Marks a position. False if it was marked already. */
static inline bool tp_terrain_mark_once(const tp_terrain *terrain, tp_point at) {
    uint64_t *marks = tp_terrain_slot_at(terrain, at)->marks;
    marks = marks ? marks : tp_terrain_marks(terrain, at);
    if (!marks || tp_has_bit(marks[at.y & 63], at.x)) {
        return false;
    }
    marks[at.y & 63] |= tp_bit(at.x);
    return true;
}

static inline bool tp_terrain_is_marked(const tp_terrain *terrain, tp_point at) {
    const uint64_t *marks = tp_terrain_slot_at(terrain, at)->marks;
    return marks && tp_has_bit(marks[at.y & 63], at.x);
}

/* Of a position that is not outside. */
static inline int32_t tp_terrain_cost(const tp_terrain *terrain, tp_point at) {
    if (!terrain->has_costs) {
        return 1;
    }
    return terrain->size == 1 ? tp_chunk_cost(tp_terrain_slot_at(terrain, at)->chunk, at.x, at.y)
                              : tp_terrain_large_cost(terrain, at);
}

/* The calls from here on take any position. */
static inline bool tp_terrain_inside(const tp_terrain *terrain, tp_point at) {
    return at.x >= 0 && at.y >= 0 && at.x + terrain->size <= terrain->map->facts.width &&
           at.y + terrain->size <= terrain->map->facts.height;
}

bool tp_terrain_footprint_open(const tp_terrain *terrain, tp_point at);

static inline bool tp_terrain_open(const tp_terrain *terrain, tp_point at) {
    if (!tp_terrain_inside(terrain, at)) {
        return false;
    }
    const tp_window *window = tp_terrain_slot_at(terrain, at)->window;
    return window ? tp_has_bit(window->open[(at.y & 63) + 1], at.x)
                  : tp_terrain_footprint_open(terrain, at);
}

#endif
