/* Two units of size 1 that must pass in a passage one tile wide. Pushing would only drive one into
 * a dead end, or past its goal and back. So the other backs away to a junction, and pulls it along.
 * This is the swap of LaCAM (Okumura, 2023). */
#include "lib/crowd/crowd.h"

/* Passages are followed no farther than this. */
enum { LONGEST_PASSAGE = 64, PASSAGE_TICKS = 3 };

/* A place in a passage, and the one before it. */
typedef struct walker {
    tp_point behind, at;
} walker;

/* Counts the ways on, and takes the way if there is just one. A niche in which a unit has come to
 * rest is no way. */
static int32_t walk_on(tp_crowd_query *crowd, tp_agent *agent, walker *walk) {
    const tp_model *model = crowd->has_held ? &agent->class->among_held : &agent->class->free;
    int32_t ways = 0;
    tp_point way = walk->at;
    for (uint32_t moves = tp_model_exits(model, walk->at).moves; moves && ways < 2;
         moves &= moves - 1) {
        tp_point to = tp_offset(walk->at, tp_moves[tp_lowest_bit(moves)]);
        const tp_agent *there = tp_agent_at(crowd, to);
        if (!tp_same_point(to, walk->behind) &&
            !(there && there->arrived && tp_count_bits(tp_model_exits(model, to).moves) == 1)) {
            way = to;
            ways++;
        }
    }
    *walk = ways == 1 ? (walker){walk->at, way} : *walk;
    tp_agent_work(crowd, agent, PASSAGE_TICKS);
    return ways;
}

bool tp_needs_swap(tp_crowd_query *crowd, tp_agent *behind, tp_agent *ahead, tp_point from,
                   tp_point to) {
    walker walk = {from, to};
    walker trial = walk;
    if (walk_on(crowd, behind, &trial) > 1) {
        return false;
    }
    bool gains = false;
    int32_t ways = 1;
    for (int32_t i = 0; ways == 1 && i < LONGEST_PASSAGE; i++) {
        gains = tp_distance(crowd, behind, walk.at) < tp_distance(crowd, behind, walk.behind);
        if (!gains) {
            break;
        }
        ways = walk_on(crowd, behind, &walk);
    }
    if (ways > 1 || !(gains || tp_distance(crowd, behind, walk.behind) == 0)) {
        return false;
    }
    if (ahead->idle) {
        for (int32_t i = 0; ways == 1 && i < LONGEST_PASSAGE; i++) {
            ways = walk_on(crowd, behind, &walk);
        }
        return ways == 0;
    }
    return tp_distance(crowd, ahead, walk.behind) < tp_distance(crowd, ahead, walk.at);
}

/* Whether there is a junction to back away to. */
static bool can_back_away(tp_crowd_query *crowd, tp_agent *agent, tp_point from) {
    walker walk = {from, agent->at};
    int32_t ways = 1;
    for (int32_t i = 0; ways == 1 && i < LONGEST_PASSAGE && !tp_same_point(walk.at, from); i++) {
        ways = walk_on(crowd, agent, &walk);
    }
    return ways > 1;
}

static bool can_swap(const tp_agent *other, const tp_agent *agent) {
    return other && other != agent && other->size == 1 && !other->held;
}

tp_agent *tp_find_swap_partner(tp_crowd_query *crowd, tp_agent *agent, tp_point wanted) {
    if (tp_same_point(wanted, agent->at) || tp_is_hop(agent->at, wanted) || agent->idle) {
        return NULL;
    }
    tp_agent *ahead = tp_agent_at(crowd, wanted);
    tp_agent *partner = NULL;
    if (can_swap(ahead, agent) && ahead->decision == TP_UNDECIDED &&
        tp_needs_swap(crowd, agent, ahead, agent->at, wanted)) {
        partner = ahead;
    }
    /* At a junction, it lets a neighbour in first that would otherwise come in behind it. */
    uint32_t moves = tp_model_exits(&agent->class->free, agent->at).moves;
    for (; moves && !partner; moves &= moves - 1) {
        tp_agent *other = tp_agent_at(crowd, tp_offset(agent->at, tp_moves[tp_lowest_bit(moves)]));
        if (can_swap(other, agent) && other != ahead && !other->idle &&
            tp_needs_swap(crowd, other, agent, agent->at, wanted)) {
            partner = other;
        }
    }
    return partner && can_back_away(crowd, agent, wanted) ? partner : NULL;
}
