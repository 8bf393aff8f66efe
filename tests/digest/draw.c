#include "tests/digest/workload.h"

uint64_t mix(uint64_t z) {
    z += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

int32_t draw(workload *work, int32_t lowest, int32_t highest) {
    uint64_t choices = (uint64_t)((int64_t)highest - lowest + 1);
    return (int32_t)(lowest + (int64_t)(mix(work->random++) % choices));
}

bool one_in(workload *work, int32_t times) {
    return draw(work, 1, times) == 1;
}

int32_t draw_amount(workload *work, int32_t highest) {
    int32_t bits = 0;
    while (highest >> bits > 1) {
        bits++;
    }
    int32_t halvings = draw(work, 0, bits);
    return draw(work, 1, highest >> halvings);
}

int32_t draw_budget(workload *work) {
    return one_in(work, 2) ? TP_MAX_STEPS : draw_amount(work, 1 << 15);
}

static int32_t draw_coordinate(workload *work, int32_t side) {
    int32_t anywhere = draw(work, 0, side - 1);
    return one_in(work, 5) ? anywhere / 64 * 64 + draw(work, -2, 1) : anywhere;
}

tp_point draw_tile(workload *work) {
    const tp_map_facts *facts = tp_map_describe(work->map);
    tp_point at = {0, 0};
    if (one_in(work, 100)) {
        return draw_near(work, at, TP_LIMIT_TILE_COORDINATE / 2);
    }
    tp_tile_result tile = {.solid = true};
    for (int32_t tries = one_in(work, 10) ? 1 : 20; tile.solid && tries > 0; tries--) {
        at.x = draw_coordinate(work, facts->width);
        at.y = draw_coordinate(work, facts->height);
        must(tp_tile_at(work->map, at, TP_SPACE_TILES, &tile));
    }
    return at;
}

tp_point draw_near(workload *work, tp_point center, int32_t reach) {
    center.x += draw(work, -reach, reach);
    center.y += draw(work, -reach, reach);
    return center;
}

static int32_t to_world(workload *work, int32_t tile, int32_t origin) {
    const int64_t limit = TP_LIMIT_WORLD_COORDINATE;
    int32_t size = tp_map_describe(work->map)->tile_size;
    int64_t point = origin + (int64_t)tile * size + draw(work, 0, size - 1);
    return (int32_t)(point < -limit ? -limit : point > limit ? limit : point);
}

tp_point draw_in_world(workload *work, tp_point tile) {
    tp_point origin = tp_map_describe(work->map)->origin;
    tile.x = to_world(work, tile.x, origin.x);
    tile.y = to_world(work, tile.y, origin.y);
    return tile;
}

uint32_t draw_blocked(workload *work, tp_point center) {
    uint32_t count = one_in(work, 4) ? (uint32_t)draw_amount(work, LONGEST_LIST) : 0;
    for (uint32_t i = 0; i < count; i++) {
        work->blocked[i] = i < 8 ? draw_near(work, center, 5) : draw_tile(work);
    }
    return count;
}

tp_movement draw_movement(workload *work, tp_movement defaults, tp_point center) {
    tp_movement movement = defaults;
    if (one_in(work, 3)) {
        return movement;
    }
    movement.diagonal = (tp_diagonal)draw(work, TP_DIAGONAL_STRICT, TP_DIAGONAL_NEVER);
    movement.size = one_in(work, 2) ? draw_amount(work, TP_LIMIT_UNIT_SIZE) : 1;
    movement.blocked = work->blocked;
    movement.blocked_count = draw_blocked(work, center);
    movement.allow_blocked_start = one_in(work, 3);
    movement.allow_blocked_goal = one_in(work, 3);
    return movement;
}
