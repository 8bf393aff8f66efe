/* Units that share a `to` cannot all stand on it. Their destination is a *gathering*: the positions
 * fewest moves from it, with room to spare. It depends on no unit's position, so a group that has
 * come to rest is still at rest in the next request. */
#include <string.h>

#include "lib/base/sort.h"
#include "lib/crowd/crowd.h"

/* Positions for each two tiles that the group covers. With fewer, the last to come may never get
 * in. Large units pack less well. */
enum { ROOM_FOR_SMALL = 3, ROOM_FOR_LARGE = 4 };

/* One unit pays for no more than this many positions, or tiles of a range looked at. */
enum { MOST_POSITIONS_A_UNIT = 2048, RANGE_TILES_A_POSITION = 8, POSITION_TICKS = 12 };

enum { NUMBER_BITS = 12, DEPTH_BITS = 64 - NUMBER_BITS - TP_PLACE_BITS };
_Static_assert(2 * TP_LIMIT_UNITS < 1 << NUMBER_BITS, "each unit may begin two gatherings");

typedef struct gathering {
    const tp_unit_class *class;
    tp_point center;
    int32_t within;
    uint32_t size;
} gathering;

typedef struct tp_gatherings {
    uint32_t count;
    gathering each[2 * TP_LIMIT_UNITS];
    uint64_t
        *table; /* a hash table of a gathering's number, a place and its depth; 0 where empty */
    uint32_t mask, used;
} tp_gatherings;

static uint64_t key_of(uint32_t number, tp_point at) {
    return (uint64_t)number << TP_PLACE_BITS | tp_place(at);
}

static uint64_t *find(const tp_gatherings *all, uint64_t key) {
    for (uint32_t slot = (uint32_t)(key * 0x9E3779B97F4A7C15 >> 36);; slot++) {
        uint64_t *entry = &all->table[slot & all->mask];
        if (!*entry || *entry >> DEPTH_BITS == key) {
            return entry;
        }
    }
}

int32_t tp_gathering_depth(const tp_crowd_query *crowd, const tp_agent *agent, tp_point at) {
    uint64_t entry = agent->gathering ? *find(crowd->gatherings, key_of(agent->gathering, at)) : 0;
    return entry ? (int32_t)(entry % (1U << DEPTH_BITS)) : -1;
}

static bool in_range(int32_t size, tp_point at, tp_point to, int32_t within) {
    if (within == 0) {
        return tp_same_point(at, to);
    }
    int64_t dx = to.x - tp_clamp(to.x, at.x, at.x + size - 1);
    int64_t dy = to.y - tp_clamp(to.y, at.y, at.y + size - 1);
    return dx * dx + dy * dy <= (int64_t)within * within;
}

bool tp_is_destination(const tp_crowd_query *crowd, const tp_agent *agent, tp_point at) {
    return agent->idle || in_range(agent->size, at, agent->to, agent->within) ||
           tp_gathering_depth(crowd, agent, at) >= 0;
}

/* Keeps the table at most half full. */
static bool make_room(tp_crowd_query *crowd, uint32_t more) {
    tp_gatherings *all = crowd->gatherings;
    if (2 * (all->used + more) <= all->mask) {
        return true;
    }
    size_t old_size = all->table ? (size_t)all->mask + 1 : 0;
    size_t size = (size_t)4 << tp_highest_bit(all->used + more);
    uint64_t *table =
        tp_scratch_buffer(crowd->scratch, TP_BUFFER_GATHERED, (size + old_size) * sizeof *table);
    if (!table) {
        return false;
    }
    const uint64_t *old = memmove(&table[size], table, old_size * sizeof *table);
    all->table = memset(table, 0, size * sizeof *table);
    all->mask = (uint32_t)size - 1;
    for (size_t i = 0; i < old_size; i++) {
        if (old[i]) {
            *find(all, old[i] >> DEPTH_BITS) = old[i];
        }
    }
    return true;
}

typedef struct spreading {
    tp_gatherings *all;
    tp_point *queue;
    uint32_t count, size;
} spreading;

static void add(spreading *work, tp_point at, uint64_t depth) {
    uint64_t key = key_of(work->all->count, at);
    uint64_t *entry = find(work->all, key);
    if (!*entry && work->count < work->size) {
        *entry = key << DEPTH_BITS | depth;
        work->queue[work->count++] = at;
    }
}

/* Breadth first from the positions in range. Returns the ticks that it took. */
static int64_t spread(tp_crowd_query *crowd, gathering plan) {
    const tp_model *model = &plan.class->free;
    spreading work = {
        crowd->gatherings,
        tp_scratch_buffer(crowd->scratch, TP_BUFFER_QUEUE, plan.size * sizeof(tp_point)),
        .size = plan.size};
    if (!work.queue) {
        return 0;
    }
    int32_t before = plan.within ? plan.within + model->unit_size - 1 : 0;
    for (tp_point at = {0, plan.center.y - before}; at.y <= plan.center.y + plan.within; at.y++) {
        for (at.x = plan.center.x - before; at.x <= plan.center.x + plan.within; at.x++) {
            if (in_range(model->unit_size, at, plan.center, plan.within) &&
                tp_model_open(model, at)) {
                add(&work, at, 0);
            }
        }
    }
    for (uint32_t taken = 0; taken < work.count && work.count < plan.size; taken++) {
        tp_point at = work.queue[taken];
        uint64_t depth = *find(work.all, key_of(work.all->count, at)) % (1U << DEPTH_BITS);
        for (uint32_t moves = tp_model_exits(model, at).moves; moves; moves &= moves - 1) {
            add(&work, tp_offset(at, tp_moves[tp_lowest_bit(moves)]), depth + 1);
        }
    }
    work.all->used += work.count;
    return (int64_t)work.count * POSITION_TICKS + (before + plan.within) * (before + plan.within);
}

/* Gives the unit the gathering, and returns the ticks that it took to make, if it is new. */
static int64_t join(tp_crowd_query *crowd, tp_agent *agent, tp_point center, int32_t within) {
    tp_gatherings *all = crowd->gatherings;
    gathering plan = {agent->class, center, within, agent->gathering_size};
    int64_t side = 2 * (int64_t)within + agent->size;
    /* So wide a range has room for all. */
    if (within && side * side > (int64_t)plan.size * RANGE_TILES_A_POSITION) {
        return 0;
    }
    for (uint32_t i = all->count; i > 0; i--) {
        const gathering *known = &all->each[i - 1];
        if (known->class == plan.class && tp_same_point(known->center, center) &&
            known->within == within && known->size == plan.size) {
            agent->gathering = i;
            return 0;
        }
    }
    if (all->count == 2 * TP_LIMIT_UNITS || !make_room(crowd, plan.size)) {
        return 0;
    }
    all->each[all->count++] = plan;
    agent->gathering = all->count;
    return spread(crowd, plan);
}

void tp_gather_round(tp_crowd_query *crowd, tp_agent *agent, tp_point center) {
    if (agent->gathering_size) {
        tp_agent_work(crowd, agent, join(crowd, agent, center, 0));
    }
}

/* `members` are keys that end in the units' ids. */
static void gather_group(tp_crowd_query *crowd, const uint64_t *members, uint32_t count) {
    uint32_t tiles = 0;
    for (uint32_t i = 0; i < count; i++) {
        const tp_agent *agent = tp_agent_of(crowd, (uint16_t)members[i]);
        tiles += (uint32_t)(agent->size * agent->size);
    }
    uint32_t room = tiles * (tiles == count ? ROOM_FOR_SMALL : ROOM_FOR_LARGE) / 2;
    int64_t affordable = tp_ticks_for_gathering(crowd) / POSITION_TICKS;
    uint32_t most =
        affordable < MOST_POSITIONS_A_UNIT ? (uint32_t)affordable : MOST_POSITIONS_A_UNIT;
    int64_t ticks = 0;
    for (uint32_t i = 0; i < count && tp_scratch_proceed(crowd->scratch, count); i++) {
        tp_agent *agent = tp_agent_of(crowd, (uint16_t)members[i]);
        uint32_t alike = 0;
        for (uint32_t j = 0; j < count && alike * most < room; j++) {
            const tp_agent *other = tp_agent_of(crowd, (uint16_t)members[j]);
            alike += other->class == agent->class && other->within == agent->within;
        }
        agent->gathering_size = room < alike * most ? room : alike * most;
        int64_t taken = join(crowd, agent, agent->to, agent->within);
        tp_scratch_spend(crowd->scratch, (uint64_t)taken * TP_TICK_WORK);
        ticks += taken;
    }
    for (uint32_t i = 0; i < count; i++) {
        tp_agent_of(crowd, (uint16_t)members[i])->ticks += ticks / count;
    }
}

void tp_gatherings_begin(tp_crowd_query *crowd) {
    enum { ID_BITS = 16, COORDINATE_BITS = 24 };
    crowd->gatherings =
        tp_scratch_buffer(crowd->scratch, TP_BUFFER_GATHERINGS, sizeof(tp_gatherings));
    uint64_t *keys =
        tp_scratch_buffer(crowd->scratch, TP_BUFFER_SORTING, crowd->count * sizeof *keys);
    if (!crowd->gatherings || !keys) {
        return;
    }
    crowd->gatherings->table = NULL;
    crowd->gatherings->count = crowd->gatherings->mask = crowd->gatherings->used = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const tp_agent *agent = &crowd->agents[i];
        uint64_t to = (uint64_t)(agent->to.y + TP_LIMIT_TILE_COORDINATE) << COORDINATE_BITS |
                      (uint64_t)(agent->to.x + TP_LIMIT_TILE_COORDINATE);
        keys[count] = to << ID_BITS | agent->id;
        count += !agent->idle;
    }
    tp_sort_words(keys, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && keys[end] >> ID_BITS == keys[first] >> ID_BITS) {
            end++;
        }
        if (end - first > 1) {
            gather_group(crowd, &keys[first], end - first);
        }
    }
}
