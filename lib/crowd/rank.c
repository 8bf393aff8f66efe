/* Puts a unit's choices for one tick in order. */
#include "lib/crowd/crowd.h"
#include "lib/map/hash.h"

enum { RANK_TICKS = 24 };

/* A jammed unit moves by chance on one tick in this many. */
enum { SHAKE_ODDS = 4 };

/* What it costs a unit that gives way to stay where it would be driven into a dead end. */
enum { TRAP_COST = 1 << 20 };

typedef struct choice {
    tp_point to;
    int64_t distance; /* from there */
    int64_t cost;     /* of getting there, and on */
    int32_t hindrance;
    uint32_t chance;
} choice;

typedef struct ranking {
    tp_crowd_query *crowd;
    tp_agent *agent;
    choice each[TP_MOST_CHOICES];
    int32_t count;
} ranking;

static void add(ranking *work, tp_point to, int64_t cost, int64_t distance) {
    const tp_agent *agent = work->agent;
    uint64_t chance = tp_mix(tp_pack_memory(agent->memory) ^ (uint64_t)tp_place(to) << 40 ^
                             (uint64_t)tp_place(agent->at) << 28);
    work->each[work->count++] =
        (choice){to, distance, cost + distance, 0, (uint32_t)(chance >> 32)};
}

static void list_choices(ranking *work) {
    tp_agent *agent = work->agent;
    const tp_model *model = &agent->class->free;
    tp_exits exits = tp_model_exits(model, agent->at);
    add(work, agent->at, tp_model_move_cost(model, exits, TP_UP, agent->at),
        tp_distance(work->crowd, agent, agent->at));
    for (uint32_t moves = exits.moves; moves; moves &= moves - 1) {
        int32_t move = tp_lowest_bit(moves);
        tp_point to = tp_offset(agent->at, tp_moves[move]);
        add(work, to, tp_model_move_cost(model, exits, move, to),
            tp_distance(work->crowd, agent, to));
    }
    const tp_point *next = tp_next_on_route(agent);
    if (next && tp_is_hop(agent->at, *next)) {
        const int64_t *left = &agent->route->left[agent->route->place];
        add(work, *next, left[0] - left[1], left[1]);
    }
}

/* How much each choice is in the way: of the neighbours that are going there, and of a unit that
 * has arrived there. A unit that is at rest itself would rather push nobody. */
static void measure_hindrance(ranking *work) {
    tp_crowd_query *crowd = work->crowd;
    tp_agent *agent = work->agent;
    for (int32_t i = 0; i < work->count; i++) {
        choice *each = &work->each[i];
        const tp_agent *there = tp_agent_at(crowd, each->to);
        each->hindrance += there && there != agent
                               ? there->arrived + 2 * (agent->distance == 0 && each->distance == 0)
                               : 0;
    }
    uint32_t moves = tp_model_exits(&agent->class->free, agent->at).moves;
    for (; moves; moves &= moves - 1) {
        tp_agent *other = tp_agent_at(crowd, tp_offset(agent->at, tp_moves[tp_lowest_bit(moves)]));
        if (!other || other->size > 1 || other->held || other->distance == 0) {
            continue;
        }
        int64_t from_there = tp_distance(crowd, other, other->at);
        for (int32_t i = 0; i < work->count; i++) {
            choice *each = &work->each[i];
            bool tied = false;
            for (int32_t j = 0; j < work->count; j++) {
                tied |= j != i && work->each[j].cost == each->cost;
            }
            each->hindrance += 2 * (tied && !tp_same_point(each->to, other->at) &&
                                    tp_distance(crowd, other, each->to) < from_there);
        }
    }
}

/* From the position that it has reserved, the leader means to go down its distances. */
static void look_ahead(tp_crowd_query *crowd, tp_leader *leader) {
    tp_agent *agent = leader->agent;
    const tp_model *model = &agent->class->free;
    tp_point at = agent->next;
    leader->ahead[0] = at;
    for (leader->count = 1; leader->count < TP_LOOKAHEAD; leader->count++) {
        int64_t here = tp_distance(crowd, agent, at);
        int64_t best = TP_FAR_AWAY;
        tp_point next = at;
        tp_exits exits = tp_model_exits(model, at);
        for (uint32_t moves = exits.moves; moves; moves &= moves - 1) {
            tp_point to = tp_offset(at, tp_moves[tp_lowest_bit(moves)]);
            int64_t distance = tp_distance(crowd, agent, to);
            int64_t cost = distance + tp_model_move_cost(model, exits, tp_lowest_bit(moves), to);
            next = distance < here && cost < best ? to : next;
            best = distance < here && cost < best ? cost : best;
        }
        if (tp_same_point(next, at)) {
            return;
        }
        leader->ahead[leader->count] = at = next;
    }
}

/* One step does not get a unit out of a large one's way, so it pays for how deep it stays in it. */
static void charge_for_blocking(ranking *work, tp_leader *leader) {
    if (leader->count < 0) {
        look_ahead(work->crowd, leader);
    }
    int32_t size = work->agent->size;
    int32_t leader_size = leader->agent->size;
    int32_t scale = TP_ORTHOGONAL_COST * tp_model_cost(&work->agent->class->free, work->agent->at);
    for (int32_t i = 0; i < work->count; i++) {
        tp_point to = work->each[i].to;
        for (int32_t ahead = 0; ahead < leader->count; ahead++) {
            tp_point there = leader->ahead[ahead];
            /* How far it would have to move to get clear, on each axis. */
            int32_t x = tp_min(to.x + size - there.x, there.x + leader_size - to.x);
            int32_t y = tp_min(to.y + size - there.y, there.y + leader_size - to.y);
            work->each[i].cost += (int64_t)scale * tp_max(x, 0) * tp_max(y, 0);
        }
    }
}

/* A unit that could rest anywhere near keeps out of dead ends, and makes for the middle of its
 * gathering, which leaves the edge to those still coming. */
static void give_way(ranking *work, tp_agent *pusher) {
    tp_agent *agent = work->agent;
    for (int32_t i = 1; i < work->count; i++) {
        choice *each = &work->each[i];
        if (each->distance > 0) {
            continue;
        }
        each->cost = TP_ORTHOGONAL_COST;
        if (agent->size == 1 && pusher->size == 1 && pusher->distance > 0 &&
            !tp_same_point(each->to, pusher->at) &&
            tp_needs_swap(work->crowd, pusher, agent, agent->at, each->to)) {
            each->cost = TRAP_COST;
        }
        int32_t depth = tp_gathering_depth(work->crowd, agent, each->to);
        each->chance = each->chance >> 8 | (uint32_t)tp_clamp(depth, 0, UINT8_MAX) << 24;
    }
}

/* Whether it has stalled against another unit. Large ones cannot swap, so count sooner. */
static bool is_jammed(const tp_crowd_query *crowd, const tp_agent *agent) {
    uint32_t stall = agent->memory.stall;
    for (int32_t y = -1; stall >= TP_STALLED && y <= agent->size; y++) {
        bool whole_row = y < 0 || y == agent->size;
        for (int32_t x = -1; x <= agent->size; x += whole_row ? 1 : agent->size + 1) {
            const tp_agent *other = tp_agent_at(crowd, tp_offset(agent->at, (tp_point){x, y}));
            if (other &&
                (agent->size > 1 || other->size > 1 || (stall >= TP_JAMMED && !other->held))) {
                return true;
            }
        }
    }
    return false;
}

static bool comes_before(const choice *a, const choice *b) {
    return a->cost != b->cost             ? a->cost < b->cost
           : a->hindrance != b->hindrance ? a->hindrance < b->hindrance
                                          : a->chance < b->chance;
}

static void sort(ranking *work) {
    for (int32_t i = 1; i < work->count; i++) {
        choice moving = work->each[i];
        int32_t hole = i;
        for (; hole > 0 && comes_before(&moving, &work->each[hole - 1]); hole--) {
            work->each[hole] = work->each[hole - 1];
        }
        work->each[hole] = moving;
    }
}

/* Ranks afresh: the farthest from its destination first or, if not `backing`, by chance alone. */
static void rerank(ranking *work, bool backing) {
    for (int32_t i = 0; i < work->count; i++) {
        choice *each = &work->each[i];
        each->cost = each->distance == TP_FAR_AWAY ? 1 : backing ? -each->distance : 0;
        each->hindrance = 0;
    }
    sort(work);
}

void tp_rank_choices(tp_crowd_query *crowd, tp_agent *agent, tp_agent *pusher, tp_leader *leader,
                     tp_choices *choices) {
    ranking work;
    work.crowd = crowd;
    work.agent = agent;
    work.count = 0;
    list_choices(&work);
    if (pusher && agent->distance == 0) {
        give_way(&work, pusher);
    }
    if (pusher && (agent->size > 1 || leader->agent->size > 1)) {
        charge_for_blocking(&work, leader);
    }
    if (agent->size == 1) {
        measure_hindrance(&work);
    }
    sort(&work);
    choices->pulled = agent->size == 1 ? tp_find_swap_partner(crowd, agent, work.each[0].to) : NULL;
    if (work.each[0].chance % SHAKE_ODDS == 0 && is_jammed(crowd, agent)) {
        choices->pulled = NULL;
        rerank(&work, false);
    } else if (choices->pulled) {
        rerank(&work, true);
    }
    choices->count = work.count;
    for (int32_t i = 0; i < work.count; i++) {
        choices->each[i] = work.each[i].to;
    }
    tp_agent_work(crowd, agent, RANK_TICKS + work.count * 2);
}
