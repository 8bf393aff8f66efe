/* Sets a crowd up: its agents, a movement model for each class, and the tiles they cover. */
#include "lib/crowd/crowd.h"
#include "lib/map/profiles.h"
#include "lib/map/world.h"
#include "lib/movement/blocked.h"
#include "lib/query/world.h"

enum { AGENT_TICKS = 32 };

/* The number, from 1, of each class that the request has: by profile, the first being none, and
 * size. */
typedef uint16_t class_numbers[TP_LIMIT_PROFILES + 1][TP_LIMIT_UNIT_SIZE + 1];

static int32_t profile_of(const tp_map *map, const tp_unit *unit) {
    return unit->profile ? tp_find_profile(map, unit->profile) : -1;
}

static uint32_t number_classes(const tp_crowd_query *crowd, const tp_map *map,
                               class_numbers numbers) {
    uint16_t count = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const tp_unit *unit = &crowd->options->units[i];
        uint16_t *number = &numbers[profile_of(map, unit) + 1][tp_unit_size(map, unit)];
        *number = *number ? *number : ++count;
    }
    return count;
}

static void make_agents(tp_crowd_query *crowd, const tp_map *map, const tp_unit_class *classes,
                        class_numbers numbers) {
    const tp_crowd_options *options = crowd->options;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const tp_unit *unit = &options->units[i];
        tp_agent *agent = &crowd->agents[i];
        int32_t size = tp_unit_size(map, unit);
        *agent = (tp_agent){
            .at = tp_tile_in(&map->facts, options->space, unit->at),
            .size = size,
            .id = (uint16_t)(i + 1),
            .idle = !unit->has_to,
            .held = unit->hold,
            .within = unit->within,
            .memory = tp_unpack_memory(unit->memory),
            .class = &classes[numbers[profile_of(map, unit) + 1][size] - 1],
            .route = tp_scratch_keep(crowd->scratch, sizeof(tp_unit_route)),
        };
        agent->to = agent->idle ? agent->at : tp_tile_in(&map->facts, options->space, unit->to);
        agent->start_blocked = !tp_model_open(&agent->class->free, agent->at);
        agent->held |= agent->start_blocked;
        crowd->has_held |= agent->held;
        tp_occupy(&crowd->occupancy, agent->at, size, agent->id);
        tp_agent_work(crowd, agent, AGENT_TICKS + size * size / 2);
    }
}

static void hold_agents(tp_crowd_query *crowd, const tp_model *ground, const tp_movement *movement,
                        tp_unit_class *classes, uint32_t class_count) {
    struct tp_blocked *walls = tp_blocked_list(ground, TP_BUFFER_HELD, movement);
    for (uint32_t i = 0; walls && i < crowd->count; i++) {
        tp_agent *agent = &crowd->agents[i];
        if (agent->held) {
            tp_blocked_add(walls, ground->map, agent->at, agent->size);
            tp_reserve(&crowd->occupancy, agent->at, agent->size, agent->id);
            agent->next = agent->at;
            agent->decision = TP_DECIDED;
        }
    }
    for (uint32_t i = 0; walls && i < class_count; i++) {
        tp_model like = classes[i].free;
        like.blocked = walls;
        classes[i].among_held =
            tp_model_vary(&like, 1 + class_count + i, like.profile, like.unit_size);
    }
}

tp_error tp_crowd_begin(tp_crowd_query *crowd, const tp_map *map) {
    const tp_crowd_options *options = crowd->options;
    tp_scratch *scratch = crowd->scratch;
    tp_movement_extras extras = {.avoid = options->avoid, .avoid_count = options->avoid_count};
    tp_movement movement = {.diagonal = options->diagonal,
                            .size = 1,
                            .blocked = options->blocked,
                            .blocked_count = options->blocked_count,
                            .extras = &extras};
    if (options->space == TP_SPACE_WORLD) {
        tp_converter converter = tp_converter_begin(map, scratch, 0);
        tp_convert_points(&converter, &movement.blocked, movement.blocked_count);
        if (converter.error) {
            return converter.error;
        }
    }
    class_numbers numbers = {{0}};
    uint32_t class_count = number_classes(crowd, map, numbers);
    tp_unit_class *classes =
        tp_scratch_buffer(scratch, TP_BUFFER_CLASSES, class_count * sizeof *classes);
    crowd->agents = tp_scratch_buffer(scratch, TP_BUFFER_AGENTS, crowd->count * sizeof(tp_agent));
    if (!classes || !crowd->agents || !tp_model_reserve(map, scratch, 1 + 2 * class_count)) {
        return TP_ERROR_MEMORY;
    }
    const tp_points none = {NULL, 0};
    tp_model ground;
    if (!tp_model_begin(&ground, map, scratch, &movement, options->space, none, none) ||
        !tp_occupancy_begin(&crowd->occupancy, map, scratch)) {
        return tp_scratch_error(scratch);
    }
    for (int32_t profile = -1; profile < TP_LIMIT_PROFILES; profile++) {
        for (int32_t size = 1; size <= TP_LIMIT_UNIT_SIZE; size++) {
            uint32_t number = numbers[profile + 1][size];
            if (number) {
                classes[number - 1].free = tp_model_vary(&ground, number, profile, size);
            }
        }
    }
    make_agents(crowd, map, classes, numbers);
    if (crowd->has_held) {
        hold_agents(crowd, &ground, &movement, classes, class_count);
    }
    return tp_scratch_error(scratch);
}
