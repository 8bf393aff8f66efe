/* The scans that find a node's successors, a chunk at a time. docs/shortest.md has pictures.
 *
 * A scan follows a lead and looks along the rays that leave it. A *beam* carries those that
 * leave their chunk onward, all in one word. Either pauses when it can only find nodes well behind
 * the front of the queue, so open ground far from the route is never scanned.
 *
 * Coordinates are mirrored by the heading, as the index is, so that they only ever rise. */
#ifndef TP_SEARCH_JUMP_SCANS_H
#define TP_SEARCH_JUMP_SCANS_H

#include "lib/search/jump/nodes.h"

enum { TP_PIECE_TICKS = 2, TP_GATE_TICKS = 1, TP_PAUSE_TICKS = 2 };

/* How far behind the front a scan may fall before it pauses. */
enum { TP_PAUSE_SLACK = 800 };

/* A scan also pauses after this much work, so that the budget is checked often. */
enum { TP_LONGEST_TURN_TICKS = 1024 };

typedef struct tp_scan {
    uint64_t g;
    int32_t origin[2];
    int32_t lead[2]; /* the lead's step: 1 or 0 on each axis */
    int32_t heading;
    int32_t cost; /* of every position that the scan enters */
    uint32_t parent;
} tp_scan;

/* A scan that will go on from `along` steps of its lead, if `lanes` is 0. Otherwise a beam, about
 * to enter the chunk whose corner is at `along` and `first_lane`. */
typedef struct tp_paused {
    tp_scan scan;
    uint64_t lanes;
    int32_t axis, along, first_lane;
} tp_paused;

/* Mirrors a coordinate, or undoes that. */
TP_INLINE int32_t tp_mirror(int32_t heading, int32_t axis, int32_t coordinate) {
    return coordinate ^ -((heading >> axis) & 1);
}

TP_INLINE tp_scan tp_scan_from(tp_point at, uint64_t g, int32_t back, int32_t heading,
                               int32_t cost) {
    return (tp_scan){.g = g,
                     .origin = {tp_mirror(heading, 0, at.x), tp_mirror(heading, 1, at.y)},
                     .lead = {1, 1},
                     .heading = heading,
                     .cost = cost,
                     .parent = tp_parent_word(at, back)};
}

TP_INLINE bool tp_scan_slants(const tp_scan *scan) {
    return scan->lead[0] == scan->lead[1];
}

TP_INLINE tp_point tp_scan_point(const tp_scan *scan, int32_t axis, int32_t along, int32_t lane) {
    return (tp_point){tp_mirror(scan->heading, 0, axis ? lane : along),
                      tp_mirror(scan->heading, 1, axis ? along : lane)};
}

TP_INLINE const tp_lane *tp_scan_lane(const tp_scan *scan, const tp_jump_lanes *lanes, int32_t axis,
                                      int32_t lane) {
    return &lanes->lanes[axis][(scan->heading >> axis) & 1]
                        [tp_mirror(scan->heading, 1 - axis, lane) & 63];
}

/* The g at a position of one of the scan's rays. */
TP_INLINE uint64_t tp_scan_g(const tp_scan *scan, int32_t axis, int32_t along, int32_t lane) {
    int32_t across = TP_ORTHOGONAL_COST - 6 * scan->lead[axis];
    int32_t length = (along - scan->origin[axis]) * TP_ORTHOGONAL_COST +
                     (lane - scan->origin[1 - axis]) * across;
    return scan->g + (uint32_t)(length * scan->cost);
}

TP_INLINE int32_t tp_ray_back(int32_t heading, int32_t axis) {
    int32_t forwards_back = axis ? TP_UP : TP_LEFT;
    return (heading >> axis) & 1 ? tp_reverse_move(forwards_back) : forwards_back;
}

TP_INLINE void tp_offer_ray_end(tp_jumper *run, const tp_scan *scan, int32_t axis, int32_t along,
                                int32_t lane, bool plain) {
    tp_jump_offer(run, tp_scan_point(scan, axis, along, lane), tp_scan_g(scan, axis, along, lane),
                  tp_ray_back(scan->heading, axis), scan->parent, plain);
}

/* The functions declared here serve every mode. Those that a plain scan calls get a copy of the
 * scan, so that its own can stay in registers. */
void tp_pause(tp_jumper *run, uint64_t f, const tp_paused *paused);

/* Carries a beam on, or pauses it if it is far enough behind. */
void tp_carry_beam(tp_jumper *run, tp_paused beam);
void tp_resume_beam(tp_jumper *run, const tp_paused *beam);

/* Offers the lone target if the ray after `a` steps of the lead reaches it. */
void tp_try_target(tp_jumper *run, tp_scan scan, int32_t a);

/* A diagonal that cannot pass the position after `a` steps ends there, if it can enter it. */
void tp_end_lead(tp_jumper *run, const tp_scan *scan, const tp_ground_slot *slot, int32_t a);

/* tp_follow_lead() where `plain` does not hold. */
void tp_follow_any_lead(tp_jumper *run, const tp_scan *scan, int32_t a, uint32_t skipped);

/* Casts one ray from the scan's origin. */
void tp_cast_ray(tp_jumper *run, const tp_scan *scan, int32_t axis);

/* The part of a lead that lies in one chunk. Bit i of `steps` is set if the lead passes its ith
 * position there. The rest say, a bit a lane, what the rays from those positions meet. */
typedef struct tp_piece {
    uint64_t steps;
    uint64_t jumps[2], escapes[2];
} tp_piece;

/* Works a piece out position by position, where there is no fan to read it from. */
tp_piece tp_walk_piece(tp_jumper *run, const tp_scan *scan, const tp_ground_slot *slot, int32_t a,
                       int32_t room);

TP_INLINE tp_piece tp_read_piece(const tp_scan *scan, const tp_ground_slot *slot, int32_t a,
                                 uint64_t room) {
    int32_t column = (scan->origin[0] + a) & 63;
    int32_t row = (scan->origin[1] + a) & 63;
    const tp_fan *fan = &tp_index_of(slot->lanes)->fans[scan->heading][(column - row) & 63];
    uint64_t slides = fan->slides >> row | (a == 0);
    uint64_t steps = slides & ~(slides + 1) & room;
    return (tp_piece){steps,
                      {fan->jumps[0] & ~tp_pruned(slot, fan->escapes[0]) & steps << row,
                       fan->jumps[1] & ~tp_pruned(slot, fan->escapes[1]) & steps << column},
                      {fan->escapes[0] & ~fan->jumps[0] & steps << row,
                       fan->escapes[1] & ~fan->jumps[1] & steps << column}};
}

/* Starts loading what a jump point's expansion will read: each read there waits for the one before.
 */
TP_INLINE void tp_prefetch_node(const tp_scan *scan, const tp_jump_lanes *chunk, int32_t axis,
                                int32_t along, int32_t lane) {
    const tp_jump_index *index = tp_index_of(chunk);
    int32_t x = axis ? lane : along;
    int32_t y = axis ? along : lane;
    int32_t turned = scan->heading ^ 2 >> axis;
    __builtin_prefetch(&chunk->ground.window.open[(tp_mirror(scan->heading, 1, y) & 63) + 1]);
    __builtin_prefetch(&index->fans[scan->heading][(x - y) & 63].jumps[1]);
    __builtin_prefetch(&index->fans[turned][(axis ? ~x - y : x - ~y) & 63].jumps[1]);
}

/* Takes a beam across one chunk, and returns the lanes that get through. */
TP_INLINE uint64_t tp_cross_chunk(tp_jumper *run, const tp_scan *scan, int32_t axis, int32_t along,
                                  int32_t first_lane, uint64_t lanes, bool plain) {
    const tp_ground_slot *slot =
        tp_ground_at(&run->ground, tp_scan_point(scan, axis, along, first_lane));
    const tp_jump_lanes *chunk = slot->lanes;
    const tp_gate *gate = &chunk->gates[scan->heading][axis];
    run->ground.ticks += TP_GATE_TICKS;
    uint64_t hits = lanes & gate->jumps & ~tp_pruned(slot, gate->clear);
    for (; hits; hits &= hits - 1) {
        int32_t lane = tp_lowest_bit(hits);
        int32_t stop = tp_lowest_bit(tp_scan_lane(scan, chunk, axis, lane)->stops);
        if (plain && slot->plain) {
            tp_prefetch_node(scan, chunk, axis, stop, lane);
        }
        tp_offer_ray_end(run, scan, axis, along + stop, first_lane + lane, plain);
    }
    return lanes & gate->clear & ~gate->jumps;
}

/* Follows the rays on one axis from the piece that starts `a` steps along the lead. */
TP_INLINE void tp_follow_rays(tp_jumper *run, const tp_scan *scan, const tp_jump_lanes *chunk,
                              int32_t a, int32_t axis, uint64_t jumps, uint64_t escapes,
                              bool plain) {
    int32_t first_along = scan->origin[axis] + a * scan->lead[axis];
    int32_t own_lane = scan->origin[1 - axis] + a * scan->lead[1 - axis];
    int32_t first_lane = own_lane & ~63;
    for (; jumps; jumps &= jumps - 1) {
        int32_t lane = tp_lowest_bit(jumps);
        int32_t along = first_along + (first_lane + lane - own_lane) * scan->lead[axis] + 1;
        along += tp_lowest_bit(tp_scan_lane(scan, chunk, axis, lane)->stops >> (along & 63));
        if (plain) {
            tp_prefetch_node(scan, chunk, axis, along, lane);
        }
        tp_offer_ray_end(run, scan, axis, along, first_lane + lane, plain);
    }
    int32_t along = (first_along | 63) + 1;
    if (escapes) {
        escapes = tp_cross_chunk(run, scan, axis, along, first_lane, escapes, plain);
    }
    if (escapes) {
        tp_carry_beam(run, (tp_paused){*scan, escapes, axis, along + TP_CHUNK, first_lane});
    }
}

/* The number of lead steps after which a ray points at the lone target, or less than 0. */
TP_INLINE int32_t tp_target_turn(const tp_jumper *run, const tp_scan *scan, bool plain) {
    int32_t ahead_x = tp_mirror(scan->heading, 0, run->target.x) - scan->origin[0];
    int32_t ahead_y = tp_mirror(scan->heading, 1, run->target.y) - scan->origin[1];
    if (plain || (run->lone && tp_scan_slants(scan))) {
        return tp_min(ahead_x, ahead_y);
    }
    if (!run->lone || ahead_x <= 0 || ahead_y <= 0) {
        return -1;
    }
    return scan->lead[0] ? ahead_x : ahead_y;
}

/* Scans from `a` steps along the lead. `skipped` has a bit for each axis whose first ray is left
 * out. */
TP_INLINE void tp_follow_lead(tp_jumper *run, const tp_scan *scan, int32_t a, uint32_t skipped,
                              bool plain) {
    int32_t x = scan->origin[0] + a * scan->lead[0];
    int32_t y = scan->origin[1] + a * scan->lead[1];
    while (tp_jump_reserve(run)) {
        const tp_ground_slot *slot = tp_ground_at(&run->ground, tp_scan_point(scan, 0, x, y));
        if (plain && TP_RARELY(!slot->plain)) {
            tp_scan copy = *scan;
            tp_follow_any_lead(run, &copy, a, skipped);
            return;
        }
        int32_t behind = tp_max((x & 63) * scan->lead[0], (y & 63) * scan->lead[1]);
        uint64_t room = TP_ALL_BITS >> behind;
        tp_piece piece = plain || (!slot->slides && tp_scan_slants(scan))
                             ? tp_read_piece(scan, slot, a, room)
                             : tp_walk_piece(run, scan, slot, a, TP_CHUNK - behind);
        run->ground.ticks += TP_PIECE_TICKS;
        uint64_t rows = ~((uint64_t)(skipped & 1) << (y & 63));
        uint64_t columns = ~((uint64_t)(skipped >> 1) << (x & 63));
        tp_follow_rays(run, scan, slot->lanes, a, 0, piece.jumps[0] & rows, piece.escapes[0] & rows,
                       plain);
        tp_follow_rays(run, scan, slot->lanes, a, 1, piece.jumps[1] & columns,
                       piece.escapes[1] & columns, plain);
        int32_t turn = tp_target_turn(run, scan, plain) - a;
        if (TP_RARELY(((uint32_t)turn < TP_CHUNK) & tp_has_bit(piece.steps, turn))) {
            tp_try_target(run, *scan, a + turn);
        }
        if (piece.steps != room) {
            if (!plain && tp_scan_slants(scan)) {
                tp_end_lead(run, scan, slot, a + tp_lowest_bit(~piece.steps));
            }
            return;
        }
        skipped = 0;
        a += TP_CHUNK - behind;
        x = scan->origin[0] + a * scan->lead[0];
        y = scan->origin[1] + a * scan->lead[1];
        uint64_t f = tp_scan_g(scan, 0, x, y) +
                     (uint64_t)tp_jump_estimate(run, tp_scan_point(scan, 0, x, y), plain);
        if (f > tp_jump_f(run) + TP_PAUSE_SLACK || run->ground.ticks > TP_LONGEST_TURN_TICKS) {
            tp_pause(run, f, &(tp_paused){*scan, 0, 0, a, 0});
            return;
        }
    }
}

#endif
