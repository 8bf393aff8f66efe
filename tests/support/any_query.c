#include "tests/support/any_query.h"

#include "tests/support/property.h"

enum { MOST_UNITS = 40 };

any_query random_any_query(rng *random, const flat_map *flat, query_lists *lists) {
    any_query query = {.kind = ANY_PATH};
    if (rng_chance(random, 55)) {
        query.kind = (any_kind)rng_between(random, ANY_FLOOD, ANY_CROWD);
    }
    switch (query.kind) {
    case ANY_PATH: {
        int32_t algorithm = rng_chance(random, 50) ? 0 : rng_between(random, 1, TP_ALGORITHM_BFS);
        query.path = rng_chance(random, 20)
                         ? random_plain_path_query(random, flat)
                         : random_path_query(random, flat, (tp_algorithm)algorithm, lists);
        break;
    }
    case ANY_FLOOD:
        query.flood = random_flood_query(random, flat, lists);
        break;
    case ANY_FIELD:
        query.field = random_field_query(random, flat, lists);
        break;
    case ANY_VERIFY:
        query.verify = random_verify_query(random, flat, lists);
        break;
    case ANY_LOS:
        query.los = random_los_query(random, flat, lists);
        break;
    case ANY_FOV:
        query.fov = random_fov_query(random, flat, lists);
        break;
    case ANY_OVERLAP:
        query.overlap = random_overlap_query(random, flat);
        break;
    case ANY_CROWD:
        query.crowd = random_crowd_query(random, flat, MOST_UNITS, lists);
        break;
    }
    return query;
}

static uint64_t add_pair(uint64_t digest, int64_t first, int64_t second) {
    return rng_mix(rng_mix(digest + (uint64_t)first) + (uint64_t)second);
}

/* Here and below, `world` is the map's facts if the answer is in world space, and else NULL. */
static tp_point tile_centred_on(const tp_map_facts *world, tp_point center) {
    int32_t size = world->tile_size;
    tp_point offset = {center.x - world->origin.x - size / 2,
                       center.y - world->origin.y - size / 2};
    EXPECT(offset.x % size == 0 && offset.y % size == 0);
    return (tp_point){offset.x / size, offset.y / size};
}

static uint64_t add_points(const tp_map_facts *world, uint64_t digest, const tp_point *points,
                           uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        tp_point tile = world ? tile_centred_on(world, points[i]) : points[i];
        digest = add_pair(digest, tile.x, tile.y);
    }
    return digest;
}

static uint64_t add_node(const tp_map_facts *world, uint64_t digest, const tp_trace_node *node) {
    return add_pair(add_points(world, digest, &node->at, 1), node->g, node->h);
}

static uint64_t add_runs(const tp_map_facts *world, uint64_t digest, const tp_runs *runs,
                         bool linked) {
    size_t place = 0;
    for (uint32_t i = 0; i < runs->run_count; i++) {
        digest = add_points(world, digest + (uint64_t)runs->runs[i].length, &runs->runs[i].at, 1);
        for (int32_t along = 0; linked && along < runs->runs[i].length; along++) {
            digest = rng_mix(digest + (uint64_t)runs->links[place++]);
        }
    }
    for (uint32_t i = 0; i < runs->exit_count; i++) {
        digest = add_points(world, digest, (tp_point[]){runs->exits[i].at, runs->exits[i].link}, 2);
    }
    return digest;
}

uint64_t path_digest(const tp_map_facts *world, const tp_path_result *result) {
    uint64_t digest = add_pair(result->status, result->reason, result->steps);
    if (result->path_count > 0) {
        digest = add_pair(digest + result->truncated, result->length, result->cost);
        digest = add_points(world, digest + (uint64_t)result->goal, &result->end, 1);
        digest = add_points(world, digest, result->path, result->path_count);
    }
    digest = add_points(world, digest, result->waypoints, result->waypoint_count);
    for (uint32_t i = 0; i < result->hop_count; i++) {
        digest = rng_mix(digest + result->hops[i]);
    }
    for (uint32_t i = 0; i < result->trace_count; i++) {
        digest = add_node(world, digest + result->trace[i].opened_count, &result->trace[i].node);
    }
    for (uint32_t i = 0; i < result->opened_count; i++) {
        digest = add_node(world, digest, &result->opened[i]);
    }
    return digest;
}

static uint64_t tiles_digest(const tp_map_facts *world, const tp_tiles_result *result,
                             bool listed) {
    uint64_t digest = add_pair(result->status, result->steps, result->needed) + result->count;
    return result->runs ? add_runs(world, digest, result->runs, false)
                        : add_points(world, digest, result->tiles, listed ? result->count : 0);
}

static uint64_t field_digest(const tp_map_facts *world, const tp_field_result *result) {
    uint64_t digest = add_pair(result->status, result->steps, result->count);
    if (result->runs) {
        return add_runs(world, digest, result->runs, true);
    }
    for (uint32_t i = 0; i < result->count; i++) {
        const tp_field_tile *tile = &result->tiles[i];
        digest = add_points(world, digest + (uint64_t)tile->cost, &tile->at, 1);
        digest = add_points(world, digest, &tile->link, 1);
    }
    return digest;
}

static uint64_t verify_digest(const tp_verify_result *result) {
    uint64_t digest = add_pair(result->status, result->steps, result->needed);
    return add_pair(digest + (uint64_t)result->cost, result->index, result->reason);
}

static uint64_t los_digest(const tp_map_facts *world, const tp_los_result *result) {
    uint64_t digest = add_pair(result->status, result->steps, result->needed) + result->visible;
    digest = add_points(world, digest, &result->hit, !result->visible && !result->needed);
    return add_points(world, digest, result->tiles, result->count);
}

static uint64_t overlap_digest(const tp_overlap_result *result, bool listed) {
    uint64_t digest = add_pair(result->status, result->steps, result->needed) + result->count;
    for (uint32_t i = 0; listed && i < result->count; i++) {
        digest = add_points(NULL, digest, &result->tiles[i].at, 1);
    }
    return digest;
}

static uint64_t crowd_digest(const tp_map_facts *world, const tp_crowd_result *result,
                             int32_t ticks) {
    uint64_t digest = add_pair(result->status, result->steps, result->unit_count);
    for (uint32_t i = 0; i < result->unit_count; i++) {
        const tp_unit_result *unit = &result->units[i];
        digest = add_pair(digest, unit->status, (int64_t)unit->memory);
        digest = add_points(world, digest, unit->path, (uint32_t)ticks + 1);
    }
    return digest;
}

static const tp_map_facts *world_of(const tp_map *map, tp_space space) {
    return space == TP_SPACE_WORLD ? tp_map_describe(map) : NULL;
}

tp_error any_query_run(const tp_map *map, tp_scratch *scratch, const any_query *query,
                       uint64_t *digest) {
    union {
        tp_path_result path;
        tp_tiles_result tiles;
        tp_field_result field;
        tp_verify_result verify;
        tp_los_result los;
        tp_overlap_result overlap;
        tp_crowd_result crowd;
    } result;
    tp_error error = TP_OK;
    switch (query->kind) {
    case ANY_PATH:
        error = tp_path(map, scratch, &query->path, &result.path);
        *digest = error ? 0 : path_digest(world_of(map, query->path.space), &result.path);
        break;
    case ANY_FLOOD:
        error = tp_flood(map, scratch, &query->flood, &result.tiles);
        *digest = error ? 0
                        : tiles_digest(world_of(map, query->flood.space), &result.tiles,
                                       query->flood.list);
        break;
    case ANY_FIELD:
        error = tp_field(map, scratch, &query->field, &result.field);
        *digest = error ? 0 : field_digest(world_of(map, query->field.space), &result.field);
        break;
    case ANY_VERIFY:
        error = tp_verify(map, scratch, &query->verify, &result.verify);
        *digest = error ? 0 : verify_digest(&result.verify);
        break;
    case ANY_LOS:
        error = tp_los(map, scratch, &query->los, &result.los);
        *digest = error ? 0 : los_digest(world_of(map, query->los.space), &result.los);
        break;
    case ANY_FOV:
        error = tp_fov(map, scratch, &query->fov, &result.tiles);
        *digest =
            error ? 0
                  : tiles_digest(world_of(map, query->fov.space), &result.tiles, query->fov.list);
        break;
    case ANY_OVERLAP:
        error = tp_overlap(map, scratch, &query->overlap, &result.overlap);
        *digest = error ? 0 : overlap_digest(&result.overlap, query->overlap.list);
        break;
    case ANY_CROWD:
        error = tp_crowd(map, scratch, &query->crowd, &result.crowd);
        *digest = error ? 0
                        : crowd_digest(world_of(map, query->crowd.space), &result.crowd,
                                       query->crowd.ticks);
        break;
    }
    return error;
}

uint64_t any_query_digest(const tp_map *map, tp_scratch *scratch, const any_query *query) {
    uint64_t digest = 0;
    EXPECT_OK(any_query_run(map, scratch, query, &digest));
    return digest;
}
