/* The movement model: the map as one query's unit finds it. It is the only source of what is open,
 * what it costs, which moves there are, and how little a move can cost.
 *
 * A chunk is worked out when a search first looks at it, and the map's own index serves wherever
 * the query changes nothing. Running out of memory is noted in the scratch, and the ground
 * concerned then reads as closed. */
#ifndef TP_MOVEMENT_MODEL_H
#define TP_MOVEMENT_MODEL_H

#include "lib/base/scratch.h"
#include "lib/map/jumps.h"
#include "lib/movement/moves.h"

/* Tables with an entry a chunk have a border, so that a scan can step off the map. */
#define TP_SLOTS_ACROSS (TP_MAX_CHUNKS_ACROSS + 2)
#define TP_SLOT_COUNT ((size_t)TP_SLOTS_ACROSS * TP_SLOTS_ACROSS)

static inline int32_t tp_slot_index(int32_t x, int32_t y) {
    return ((y >> TP_CHUNK_SHIFT) + 1) * TP_SLOTS_ACROSS + (x >> TP_CHUNK_SHIFT) + 1;
}

typedef struct tp_model_slot {
    uint64_t stamp;
    const tp_node *leaf;
    const tp_window *window;
    const tp_costs *costs; /* see tp_slot_costs() */
    uint64_t *closed;      /* the query's own copy of the solid tiles, if it differs */
    const tp_cost_window *footprint_costs;
    uint32_t cost_lookups;
    bool to_avoid; /* `avoid` has yet to be added to `costs` */
    bool altered;  /* the map's own index is not true for this query */
} tp_model_slot;

typedef struct tp_model {
    const tp_map *base;       /* the map that was asked */
    const tp_map *map;        /* that, or a layer of the profile's: see map/layers.h */
    const tp_map *region_map; /* the one whose connectivity index says the most */
    tp_scratch *scratch;
    tp_model_slot *slots;
    const struct tp_blocked *blocked; /* NULL if there is none */
    const struct tp_avoided *avoided; /* likewise */
    uint64_t stamp;
    int32_t profile; /* its place in the map's list, or -1 */
    int32_t unit_size;
    int32_t size;        /* as it counts on `map`: 1 if that is a layer of positions */
    int32_t region_size; /* the size of unit for which `region_map` is exact */
    tp_diagonal diagonal;
    int32_t lowest_cost; /* no open position costs less */
    bool altered;        /* some slot is */
    bool opened_solid;   /* so the connectivity index may miss a route */
} tp_model;

typedef struct tp_points {
    const tp_point *points;
    uint32_t count;
} tp_points;

/* Stands for every chunk outside a map: nothing is open, and no scan can enter. */
extern const tp_jump_index tp_closed_index;

tp_movement tp_movement_defaults(void);
bool tp_valid_movement(const tp_map *map, const tp_movement *movement, tp_space space);

static inline bool tp_avoids(const tp_movement *movement) {
    return movement->extras && movement->extras->avoid_count > 0;
}

/* Starts a query on the scratch. Only `avoid` is still in `space`. */
bool tp_model_begin(tp_model *model, const tp_map *map, tp_scratch *scratch,
                    const tp_movement *movement, tp_space space, tp_points starts, tp_points goals);

/* For a query with several models. Call the first before tp_model_begin(), which makes number 0; it
 * returns false without memory. The second gives a model like one that opens no tile, for another
 * unit. */
bool tp_model_reserve(const tp_map *map, tp_scratch *scratch, uint32_t count);
tp_model tp_model_vary(const tp_model *like, uint32_t number, int32_t profile, int32_t size);

/* The distance that never overestimates a route, once it is multiplied by `lowest_cost`. */
static inline tp_heuristic tp_model_metric(const tp_model *model) {
    return model->diagonal == TP_DIAGONAL_NEVER ? TP_HEURISTIC_MANHATTAN : TP_HEURISTIC_OCTILE;
}

/* ---- These take a position that is at most a chunk outside the map. ---- */

void tp_model_load_slot(const tp_model *model, tp_model_slot *slot, tp_point at);
const tp_window *tp_model_load_window(const tp_model *model, tp_point at);
void tp_model_add_avoided(const tp_model *model, tp_model_slot *slot);
int32_t tp_model_footprint_cost(const tp_model *model, tp_point at);

/* Gives NULL when every cost in the chunk's window is 1. */
const tp_cost_window *tp_model_cost_window(const tp_model *model, tp_point at);

static inline tp_model_slot *tp_model_slot_at(const tp_model *model, tp_point at) {
    tp_model_slot *slot = &model->slots[tp_slot_index(at.x, at.y)];
    if (TP_RARELY(slot->stamp != model->stamp)) {
        tp_model_load_slot(model, slot, at);
    }
    return slot;
}

static inline const uint64_t *tp_closed_tiles(const tp_model_slot *slot) {
    return slot->closed ? slot->closed : slot->leaf->chunk->solid;
}

/* The costs of the slot's tiles, or NULL when all are 1. */
static inline const tp_costs *tp_slot_costs(const tp_model *model, tp_model_slot *slot) {
    if (TP_RARELY(slot->to_avoid)) {
        tp_model_add_avoided(model, slot);
    }
    return slot->costs;
}

static inline const tp_window *tp_model_window(const tp_model *model, tp_point at) {
    const tp_window *window = tp_model_slot_at(model, at)->window;
    return window ? window : tp_model_load_window(model, at);
}

/* The map's leaf at a position of the map, if its jump index is true for the query; else NULL. */
static inline const tp_node *tp_model_indexed_leaf(const tp_model *model, tp_point at) {
    if (!model->altered) {
        return tp_map_leaf(model->map, at.x >> TP_CHUNK_SHIFT, at.y >> TP_CHUNK_SHIFT);
    }
    const tp_model_slot *slot = tp_model_slot_at(model, at);
    return slot->altered ? NULL : slot->leaf;
}

/* The jump search takes more steps in a chunk of this density than the budget allows for long. */
enum { TP_DENSE_CHUNK = 1500 };

/* Of the chunk of a position of the map: see tp_jump_index. */
int32_t tp_model_density(const tp_model *model, tp_point at);

/* Of a position that is not outside. */
static inline int32_t tp_model_cost(const tp_model *model, tp_point at) {
    if (model->size > 1) {
        return tp_model_footprint_cost(model, at);
    }
    const tp_costs *costs = tp_slot_costs(model, tp_model_slot_at(model, at));
    return costs ? costs->tiles[at.y & 63][at.x & 63] : 1;
}

/* The ways out of a position. */
typedef struct tp_exits {
    uint32_t moves; /* a bit for each that is allowed */
    bool even;      /* the position and its neighbours all cost 1 */
} tp_exits;

TP_INLINE tp_exits tp_model_exits(const tp_model *model, tp_point at) {
    const tp_window *window = tp_model_window(model, at);
    return (tp_exits){tp_allowed_moves(tp_window_around(window, at.x, at.y), model->diagonal),
                      window->even};
}

/* The cost of one of `exits`, given the position that it enters. */
TP_INLINE int32_t tp_model_move_cost(const tp_model *model, tp_exits exits, int32_t move,
                                     tp_point entered) {
    return exits.even ? tp_move_cost(move) : tp_move_cost(move) * tp_model_cost(model, entered);
}

/* ---- These take any position. ---- */

static inline bool tp_model_inside(const tp_model *model, tp_point at) {
    return at.x >= 0 && at.y >= 0 && at.x + model->unit_size <= model->map->facts.width &&
           at.y + model->unit_size <= model->map->facts.height;
}

bool tp_model_footprint_open(const tp_model *model, tp_point at);

static inline bool tp_model_open(const tp_model *model, tp_point at) {
    if (!tp_model_inside(model, at)) {
        return false;
    }
    if (!model->altered) {
        return !tp_map_is_solid(model->map, at);
    }
    const tp_window *window = tp_model_slot_at(model, at)->window;
    return window ? tp_window_open(window, at) : tp_model_footprint_open(model, at);
}

#endif
