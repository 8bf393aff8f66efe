#include "lib/search/terrain.h"

#include <string.h>

#include "lib/base/check.h"

enum { PLANE_BYTES = TP_CHUNK * sizeof(uint64_t) };

/* A large unit's costs are read from the tiles until a chunk has been asked about this often. */
enum { LOOKUPS_BEFORE_COST_WINDOW = 40 };

enum {
    SLOT_WORK = 100,
    BLOCKED_WORK = 10,
    WINDOW_WORK = 500,
    COST_WINDOW_WORK = 3000,
    FOOTPRINT_ROW_WORK = 5
};

const tp_jump_index tp_closed_index = {.fans = {{{0}}}};

/* `blocked` is only sorted by chunk at first, as most of it may lie where the search never goes. */
typedef struct tp_blocked {
    struct {
        uint64_t stamp; /* the terrain's, if the chunk's index can see a blocked tile */
        uint16_t first; /* into `tiles`; 0 ends a list */
    } chunks[TP_SLOT_COUNT];
    struct {
        uint8_t x, y;
        uint16_t next;
    } tiles[TP_LIMIT_BLOCKED + 1];
} tp_blocked;

tp_movement tp_movement_defaults(void) {
    return (tp_movement){.size = 1};
}

bool tp_valid_movement(const tp_movement *movement) {
    return tp_within(movement->diagonal, TP_DIAGONAL_STRICT, TP_DIAGONAL_NEVER) &&
           tp_within(movement->size, 1, TP_LIMIT_UNIT_SIZE) &&
           tp_valid_tiles(movement->blocked, movement->blocked_count, TP_LIMIT_BLOCKED);
}

static bool own_closed_tiles(const tp_terrain *terrain, tp_terrain_slot *slot) {
    if (!slot->closed) {
        uint64_t *closed = tp_scratch_take(terrain->scratch, PLANE_BYTES);
        slot->closed = closed ? memcpy(closed, slot->chunk->solid, PLANE_BYTES) : NULL;
    }
    return slot->closed != NULL;
}

static void apply_blocked(const tp_terrain *terrain, tp_terrain_slot *slot) {
    const tp_blocked *blocked = terrain->blocked;
    ptrdiff_t index = slot - terrain->slots;
    if (blocked->chunks[index].stamp != terrain->stamp) {
        return;
    }
    slot->altered = true;
    for (uint16_t i = blocked->chunks[index].first; i && own_closed_tiles(terrain, slot);
         i = blocked->tiles[i].next) {
        slot->closed[blocked->tiles[i].y] |= tp_bit(blocked->tiles[i].x);
    }
}

void tp_terrain_load_slot(const tp_terrain *terrain, tp_terrain_slot *slot, tp_point at) {
    int32_t chunk_x = at.x >> TP_CHUNK_SHIFT;
    int32_t chunk_y = at.y >> TP_CHUNK_SHIFT;
    *slot = (tp_terrain_slot){
        .stamp = terrain->stamp, .chunk = &tp_rock_chunk, .stored = &tp_closed_index};
    if (tp_map_has_chunk(terrain->map, chunk_x, chunk_y)) {
        const tp_node *leaf = tp_map_leaf(terrain->map, chunk_x, chunk_y);
        slot->chunk = leaf->chunk;
        slot->stored = leaf->jumps;
        slot->altered = terrain->size > 1;
        if (terrain->blocked) {
            apply_blocked(terrain, slot);
        }
    }
    slot->window = slot->altered ? NULL : &slot->stored->lanes.ground.window;
    tp_scratch_spend(terrain->scratch, SLOT_WORK);
}

static const uint64_t *closed_tiles(const tp_terrain_slot *slot) {
    return slot->closed ? slot->closed : slot->chunk->solid;
}

/* The part of a rectangle of tiles that lies in one chunk. */
typedef struct patch {
    tp_terrain_slot *slot;
    int32_t left, top, right, bottom; /* the last two included */
} patch;

/* Splits the tiles of the map that a square covers by chunk, and returns the number of parts. */
static int split_footprint(const tp_terrain *terrain, tp_point at, int32_t size, patch patches[4]) {
    int32_t right = tp_min(at.x + size, terrain->map->facts.width) - 1;
    int32_t bottom = tp_min(at.y + size, terrain->map->facts.height) - 1;
    int count = 0;
    for (int32_t y = tp_max(at.y, 0); y <= bottom; y = (y | 63) + 1) {
        for (int32_t x = tp_max(at.x, 0); x <= right; x = (x | 63) + 1) {
            patches[count++] = (patch){tp_terrain_slot_at(terrain, (tp_point){x, y}), x, y,
                                       tp_min(x | 63, right), tp_min(y | 63, bottom)};
        }
    }
    tp_scratch_spend(terrain->scratch, (uint64_t)size * FOOTPRINT_ROW_WORK);
    return count;
}

static uint64_t columns_of(patch part) {
    return tp_bits_from(part.left) & tp_bits_through(part.right);
}

static bool any_set(const uint64_t *plane, patch part) {
    uint64_t rows = 0;
    for (int32_t y = part.top & 63; y <= (part.bottom & 63); y++) {
        rows |= plane[y];
    }
    return rows & columns_of(part);
}

/* Gives the slot its own closed tiles, and notes each index that can see the patch. */
static bool make_writable(tp_terrain *terrain, patch part) {
    if (!own_closed_tiles(terrain, part.slot)) {
        return false;
    }
    for (int corner = 0; terrain->size == 1 && corner < 4; corner++) {
        tp_point at = {corner & 1 ? part.right + 1 : part.left - 1,
                       corner & 2 ? part.bottom + 1 : part.top - 1};
        tp_terrain_slot *seeing = tp_terrain_slot_at(terrain, at);
        if (seeing->stored != &tp_closed_index) {
            seeing->altered = true;
            seeing->window = NULL;
        }
    }
    terrain->altered = true;
    return true;
}

static void sort_blocked(tp_terrain *terrain, const tp_movement *movement) {
    tp_blocked *blocked = tp_scratch_buffer(terrain->scratch, TP_BUFFER_BLOCKED, sizeof *blocked);
    for (uint16_t i = 1; blocked && i <= movement->blocked_count; i++) {
        tp_point tile = movement->blocked[i - 1];
        if (!tp_map_has_tile(terrain->map, tile.x, tile.y)) {
            continue;
        }
        for (int corner = 0; corner < 4; corner++) {
            int32_t seeing =
                tp_slot_index(tile.x + (corner & 1 ? 1 : -1), tile.y + (corner & 2 ? 1 : -1));
            if (blocked->chunks[seeing].stamp != terrain->stamp) {
                blocked->chunks[seeing].stamp = terrain->stamp;
                blocked->chunks[seeing].first = 0;
            }
        }
        uint16_t *first = &blocked->chunks[tp_slot_index(tile.x, tile.y)].first;
        blocked->tiles[i].x = tile.x & 63;
        blocked->tiles[i].y = tile.y & 63;
        blocked->tiles[i].next = *first;
        *first = i;
        terrain->blocked = blocked;
        terrain->altered = true;
    }
    tp_scratch_spend(terrain->scratch, (uint64_t)movement->blocked_count * BLOCKED_WORK);
}

/* Drops `blocked` under a unit and, if asked, the walls too. */
static void clear_footprint(tp_terrain *terrain, tp_point at, bool walls_too) {
    patch parts[4];
    int count = split_footprint(terrain, at, terrain->size, parts);
    for (int i = 0; i < count; i++) {
        patch part = parts[i];
        if (!any_set(closed_tiles(part.slot), part) || !(walls_too || part.slot->closed) ||
            !make_writable(terrain, part)) {
            continue;
        }
        const uint64_t *solid = part.slot->chunk->solid;
        terrain->opened_solid |= walls_too && any_set(solid, part);
        for (int32_t y = part.top & 63; y <= (part.bottom & 63); y++) {
            part.slot->closed[y] &= ~columns_of(part) | (walls_too ? 0 : solid[y]);
        }
    }
}

bool tp_terrain_begin(tp_terrain *terrain, const tp_map *map, tp_scratch *scratch,
                      const tp_movement *movement, tp_points starts, tp_points goals) {
    scratch->out_of_memory = false;
    tp_scratch_reset_arena(scratch);
    *terrain = (tp_terrain){
        .map = map,
        .scratch = scratch,
        .slots =
            tp_scratch_buffer(scratch, TP_BUFFER_TERRAIN, TP_SLOT_COUNT * sizeof(tp_terrain_slot)),
        .stamp = ++scratch->stamp,
        .size = movement->size,
        .diagonal = movement->diagonal,
        .has_costs = map->costly_chunks > 0,
        .altered = movement->size > 1,
    };
    if (!terrain->slots) {
        return false;
    }
    if (movement->blocked_count) {
        sort_blocked(terrain, movement);
    }
    bool clears_starts = movement->blocked_count || movement->allow_blocked_start;
    for (uint32_t i = 0; clears_starts && i < starts.count; i++) {
        clear_footprint(terrain, starts.points[i], movement->allow_blocked_start);
    }
    for (uint32_t i = 0; movement->allow_blocked_goal && i < goals.count; i++) {
        clear_footprint(terrain, goals.points[i], true);
    }
    return tp_scratch_proceed(scratch, 0);
}

bool tp_terrain_footprint_open(const tp_terrain *terrain, tp_point at) {
    patch parts[4];
    int count = split_footprint(terrain, at, terrain->size, parts);
    for (int i = 0; i < count; i++) {
        if (any_set(closed_tiles(parts[i].slot), parts[i])) {
            return false;
        }
    }
    return true;
}

/* The chunk must be in the map. */
static void look_around(const tp_terrain *terrain, tp_point at, tp_surroundings *around) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const tp_terrain_slot *slot = tp_terrain_slot_at(
                terrain, (tp_point){at.x + (column - 1) * TP_CHUNK, at.y + (row - 1) * TP_CHUNK});
            around->closed[row][column] = closed_tiles(slot);
            around->costs[row][column] = slot->chunk->costs;
        }
    }
}

const tp_window *tp_terrain_load_window(const tp_terrain *terrain, tp_point at) {
    tp_window *window = tp_scratch_take(terrain->scratch, sizeof *window);
    if (!window) {
        return &tp_closed_index.lanes.ground.window;
    }
    tp_surroundings around;
    look_around(terrain, at, &around);
    tp_window_build(window, &around, terrain->size);
    tp_scratch_spend(terrain->scratch, WINDOW_WORK);
    tp_terrain_slot_at(terrain, at)->window = window;
    return window;
}

const tp_cost_window *tp_terrain_cost_window(const tp_terrain *terrain, tp_point at) {
    tp_terrain_slot *slot = tp_terrain_slot_at(terrain, at);
    if (slot->costs || !terrain->has_costs) {
        return slot->costs;
    }
    tp_surroundings around;
    look_around(terrain, at, &around);
    if (!tp_surroundings_have_costs(&around)) {
        return NULL;
    }
    tp_cost_window *costs = tp_scratch_take(terrain->scratch, sizeof *costs);
    if (costs) {
        tp_cost_window_build(costs, &around, terrain->size);
        tp_scratch_spend(terrain->scratch, COST_WINDOW_WORK);
    }
    slot->costs = costs;
    return costs;
}

static int32_t highest_cost(patch part) {
    const tp_costs *costs = part.slot->chunk->costs;
    if (!costs) {
        return 1;
    }
    /* Whole strips of a fixed width compile to vector instructions. */
    uint8_t strip[TP_LIMIT_UNIT_SIZE] = {0};
    int32_t first = tp_min(part.left & 63, TP_CHUNK - TP_LIMIT_UNIT_SIZE);
    for (int32_t y = part.top & 63; y <= (part.bottom & 63); y++) {
        for (int32_t i = 0; i < TP_LIMIT_UNIT_SIZE; i++) {
            uint8_t cost = costs->tiles[y][first + i];
            strip[i] = cost > strip[i] ? cost : strip[i];
        }
    }
    int32_t highest = 1;
    for (int32_t x = part.left & 63; x <= (part.right & 63); x++) {
        highest = tp_max(highest, strip[x - first]);
    }
    return highest;
}

int32_t tp_terrain_large_cost(const tp_terrain *terrain, tp_point at) {
    tp_terrain_slot *slot = tp_terrain_slot_at(terrain, at);
    if (slot->costs || (++slot->cost_lookups == LOOKUPS_BEFORE_COST_WINDOW &&
                        tp_terrain_cost_window(terrain, at))) {
        return slot->costs->costs[(at.y & 63) + 1][(at.x & 63) + 1];
    }
    if (slot->cost_lookups >= LOOKUPS_BEFORE_COST_WINDOW) {
        return 1; /* there was no window to build */
    }
    patch parts[4];
    int count = split_footprint(terrain, at, terrain->size, parts);
    int32_t highest = 1;
    for (int i = 0; i < count; i++) {
        highest = tp_max(highest, highest_cost(parts[i]));
    }
    return highest;
}

uint64_t *tp_terrain_marks(const tp_terrain *terrain, tp_point at) {
    tp_terrain_slot *slot = tp_terrain_slot_at(terrain, at);
    if (!slot->marks) {
        uint64_t *marks = tp_scratch_take(terrain->scratch, PLANE_BYTES);
        slot->marks = marks ? memset(marks, 0, PLANE_BYTES) : NULL;
    }
    return slot->marks;
}
