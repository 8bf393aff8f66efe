/* Priority inheritance with backtracking: PIBT (Okumura, Machida, Défago and Tamura, 2019). A unit
 * reserves its best choice, and each undecided unit that stands there must then decide at once. One
 * that finds no way out stays, and its pusher tries its next choice. No unit decides twice in a
 * tick.
 *
 * A chain may be as long as the crowd, so it is kept in the scratch and not on the C stack. */
#include "lib/crowd/crowd.h"

enum { TILES_PER_TICK = 2, ALONE_TICKS = 6 };

typedef struct link {
    tp_agent *agent;
    tp_choices choices;
    int32_t tried;       /* how many of the choices */
    bool reserved;       /* the last of those, as the agent's `next` */
    int32_t tile;        /* of that position: the next to look at for a unit to push */
    int32_t first_small; /* the chain holds only units of size 1 from this link on */
} link;

static bool crosses(const tp_crowd_query *crowd, tp_point from, tp_point to) {
    const tp_agent *other = tp_agent_at(crowd, from);
    return other && other->size == 1 && other->decision != TP_UNDECIDED &&
           tp_same_point(other->next, to);
}

/* Whether the unit may reserve a position. It may enter the tiles of a unit that is still deciding
 * only to close a ring of small units, as any other chain may yet fail, and leave that one where it
 * is. */
static bool may_take(tp_crowd_query *crowd, tp_agent *agent, tp_point to, int32_t first_small) {
    tp_agent_work(crowd, agent, 1 + agent->size * agent->size / TILES_PER_TICK);
    for (int32_t y = to.y; y < to.y + agent->size; y++) {
        for (int32_t x = to.x; x < to.x + agent->size; x++) {
            tp_occupants tile = tp_occupants_at(&crowd->occupancy, (tp_point){x, y});
            const tp_agent *other = tp_agent_of(crowd, tile.now);
            if (tile.next ||
                (other && other != agent && other->decision != TP_UNDECIDED &&
                 (tp_squares_overlap(other->next, other->size, agent->at, agent->size) ||
                  (other->decision == TP_DECIDING && other->depth < first_small)))) {
                return false;
            }
        }
    }
    tp_point level = {to.x, agent->at.y};
    tp_point upright = {agent->at.x, to.y};
    bool slants = to.x != agent->at.x && to.y != agent->at.y && !tp_is_hop(agent->at, to);
    return agent->size > 1 || !slants ||
           !(crosses(crowd, level, upright) || crosses(crowd, upright, level));
}

static void reserve(tp_crowd_query *crowd, tp_agent *agent, tp_point to, tp_decision decision) {
    agent->next = to;
    agent->decision = decision;
    tp_reserve(&crowd->occupancy, to, agent->size, agent->id);
}

/* The next undecided unit under the link's reservation, or NULL. Sets `lost` if a unit that could
 * not get away has taken some of it back. */
static tp_agent *next_to_push(const tp_crowd_query *crowd, link *own, bool *lost) {
    const tp_agent *agent = own->agent;
    for (; own->tile < agent->size * agent->size; own->tile++) {
        tp_point offset = {own->tile % agent->size, own->tile / agent->size};
        tp_occupants tile = tp_occupants_at(&crowd->occupancy, tp_offset(agent->next, offset));
        tp_agent *other = tp_agent_of(crowd, tile.now);
        *lost = tile.next != agent->id;
        if (*lost || (other && other->decision == TP_UNDECIDED)) {
            return *lost ? NULL : other;
        }
    }
    return NULL;
}

static void pull(tp_crowd_query *crowd, const tp_agent *agent, tp_agent *pulled) {
    tp_point by = {agent->at.x - pulled->at.x, agent->at.y - pulled->at.y};
    if (pulled->decision == TP_UNDECIDED &&
        tp_has_bit(tp_model_exits(&pulled->class->free, pulled->at).moves,
                   tp_move_by(by.x, by.y)) &&
        may_take(crowd, pulled, agent->at, INT32_MAX)) {
        reserve(crowd, pulled, agent->at, TP_DECIDED);
    }
}

/* Works on a link until it must push a unit, which it returns, or is decided. */
static tp_agent *advance(tp_crowd_query *crowd, link *own) {
    tp_agent *agent = own->agent;
    while (own->reserved || own->tried < own->choices.count) {
        if (!own->reserved) {
            tp_point to = own->choices.each[own->tried++];
            own->reserved = may_take(crowd, agent, to, own->first_small);
            own->tile = 0;
            if (own->reserved) {
                reserve(crowd, agent, to, TP_DECIDING);
            }
            continue;
        }
        bool lost = false;
        tp_agent *pushed = next_to_push(crowd, own, &lost);
        if (pushed) {
            return pushed;
        }
        if (!lost) {
            agent->decision = TP_DECIDED;
            if (own->tried == 1 && own->choices.pulled) {
                pull(crowd, agent, own->choices.pulled);
            }
            return NULL;
        }
        tp_release_reserved(&crowd->occupancy, agent->next, agent->size, agent->id);
        own->reserved = false;
    }
    reserve(crowd, agent, agent->at, TP_DECIDED);
    return NULL;
}

/* With nobody beside it or at its next position, a unit just follows its route. */
static bool go_alone(tp_crowd_query *crowd, tp_agent *agent) {
    const tp_point *next = tp_next_on_route(agent);
    if (!next || tp_is_hop(agent->at, *next)) {
        return false;
    }
    for (int32_t y = -1; y <= agent->size; y++) {
        for (int32_t x = -1; x <= agent->size; x++) {
            uint16_t id =
                tp_occupants_at(&crowd->occupancy, tp_offset(agent->at, (tp_point){x, y})).now;
            if (id && id != agent->id) {
                return false;
            }
        }
    }
    tp_agent_work(crowd, agent, ALONE_TICKS + agent->size * agent->size);
    if (!may_take(crowd, agent, *next, INT32_MAX)) {
        return false;
    }
    reserve(crowd, agent, *next, TP_DECIDED);
    return true;
}

void tp_decide(tp_crowd_query *crowd, tp_agent *agent) {
    if (go_alone(crowd, agent)) {
        return;
    }
    link *chain = tp_scratch_buffer(crowd->scratch, TP_BUFFER_CHAIN, crowd->count * sizeof *chain);
    tp_leader leader = {.agent = agent, .count = -1};
    int32_t length = 0;
    for (tp_agent *pushed = agent; chain && (pushed || length > 0);) {
        if (pushed) {
            const link *before = length ? &chain[length - 1] : NULL;
            link *own = &chain[length];
            own->agent = pushed;
            own->tried = 0;
            own->reserved = false;
            own->first_small = pushed->size > 1 ? length + 1 : before ? before->first_small : 0;
            tp_rank_choices(crowd, pushed, before ? before->agent : NULL, &leader, &own->choices);
            pushed->depth = length++;
        }
        pushed = advance(crowd, &chain[length - 1]);
        length -= pushed == NULL;
    }
}
