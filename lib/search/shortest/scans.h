/* The scans that find a node's successors, a chunk at a time.
 *
 * A *sweep* follows a lead and looks along the rays that leave it. A *beam* carries those that
 * leave their chunk onward, all in one word. Either pauses when it can only find nodes well behind
 * the front of the queue, so open ground far from the route is never scanned.
 *
 * Coordinates are mirrored by the heading, as the index is, so that they only ever rise. */
#ifndef TP_SEARCH_SHORTEST_SCANS_H
#define TP_SEARCH_SHORTEST_SCANS_H

#include "lib/search/shortest/nodes.h"

enum { TP_PIECE_TICKS = 2, TP_GATE_TICKS = 1, TP_PAUSE_TICKS = 2 };

/* A sweep goes on in pieces this long, so that its rays on both axes fit one word. */
enum { TP_PIECE = 32 };

/* How far behind the front a scan may fall before it pauses. */
enum { TP_PAUSE_SLACK = 100 };

/* A scan also pauses after this much work, so that the budget is checked often. */
enum { TP_LONGEST_TURN_TICKS = 1024 };

typedef struct tp_scan {
    uint64_t g;
    int32_t origin[2];
    int32_t flip[2]; /* 0, or -1 where the heading mirrors the axis */
    int32_t lead[2]; /* the lead's step: 1 or 0 on each axis */
    int32_t heading;
    int32_t cost; /* of every position that the scan enters */
    int32_t lead_back, parent_back;
} tp_scan;

/* A sweep that will go on from `along` steps of its lead, if `lanes` is 0; otherwise a beam. */
typedef struct tp_paused {
    tp_scan scan;
    uint64_t lanes;
    int32_t axis, along, first_lane;
} tp_paused;

TP_INLINE tp_scan tp_scan_from(tp_point at, uint64_t g, int32_t parent_back, int32_t heading,
                               int32_t cost) {
    int32_t flip_x = -(heading & 1);
    int32_t flip_y = -(heading >> 1);
    return (tp_scan){.g = g,
                     .origin = {at.x ^ flip_x, at.y ^ flip_y},
                     .flip = {flip_x, flip_y},
                     .lead = {1, 1},
                     .heading = heading,
                     .cost = cost,
                     .lead_back = TP_FIRST_DIAGONAL + heading,
                     .parent_back = parent_back};
}

TP_INLINE int32_t tp_scan_lead(const tp_scan *scan, int32_t axis, bool plain) {
    return plain ? 1 : scan->lead[axis];
}

TP_INLINE tp_point tp_scan_point(const tp_scan *scan, int32_t axis, int32_t along, int32_t lane) {
    int32_t swap = (along ^ lane) & -axis;
    return (tp_point){along ^ swap ^ scan->flip[0], lane ^ swap ^ scan->flip[1]};
}

TP_INLINE const tp_lane *tp_scan_lane(const tp_scan *scan, const tp_jump_lanes *lanes, int32_t axis,
                                      int32_t lane) {
    return &lanes->lanes[axis][-scan->flip[axis]][(lane ^ scan->flip[1 - axis]) & 63];
}

/* The g after `a` steps of the lead and `b` of a ray. */
TP_INLINE uint64_t tp_scan_g(const tp_scan *scan, int32_t a, int32_t b, bool plain) {
    int32_t lead_cost = plain ? TP_DIAGONAL_COST : tp_move_cost(scan->lead_back);
    return scan->g +
           (uint32_t)((a * lead_cost + b * TP_ORTHOGONAL_COST) * (plain ? 1 : scan->cost));
}

static inline int32_t tp_ray_back(int32_t axis, int32_t flip) {
    return (1 - axis) ^ (flip & 3);
}

TP_INLINE void tp_offer_ray_end(tp_jumper *run, const tp_scan *scan, int32_t axis, int32_t along,
                                int32_t lane, bool plain) {
    int32_t a = lane - scan->origin[1 - axis];
    int32_t b = along - scan->origin[axis] - a * tp_scan_lead(scan, axis, plain);
    int32_t back = tp_ray_back(axis, scan->flip[axis]);
    tp_jump_offer(run, tp_scan_point(scan, axis, along, lane), tp_scan_g(scan, a, b, plain), back,
                  tp_jump_tie(back, b, scan->lead_back, a, scan->parent_back), plain);
}

/* These serve every mode, and are rare enough to be compiled once. */
void tp_offer_lead_end(tp_jumper *run, const tp_scan *scan, int32_t a);
void tp_pause(tp_jumper *run, uint64_t f, const tp_paused *paused);

/* Offers the lone target if the ray after `a` steps of the lead reaches it. */
void tp_try_target(tp_jumper *run, const tp_scan *scan, int32_t a);

/* Pauses the beam, and returns true, if it is far enough behind. */
bool tp_pause_beam(tp_jumper *run, const tp_paused *beam);

/* What the rays from a piece of lead meet in its chunk: bit i is step i's ray along x, and bit
 * TP_PIECE + i its ray along y. */
typedef struct tp_piece {
    int32_t length;
    uint64_t jumps, escapes;
} tp_piece;

/* Works a piece out position by position, where there is no fan to read it from. */
tp_piece tp_walk_piece(tp_jumper *run, const tp_scan *scan, const tp_ground_slot *slot, int32_t a,
                       int32_t room);

/* Casts one ray from the scan's origin. */
void tp_cast_ray(tp_jumper *run, const tp_scan *scan, int32_t axis);

/* `along` and `first_lane` are the corner of the chunk that the beam enters next. */
TP_INLINE void tp_run_beam(tp_jumper *run, const tp_scan *scan, int32_t axis, int32_t along,
                           int32_t first_lane, uint64_t lanes, bool plain) {
    for (int32_t crossed = 0; tp_jump_reserve(run); crossed++) {
        const tp_jump_lanes *chunk =
            tp_ground_at(&run->ground, tp_scan_point(scan, axis, along, first_lane))->lanes;
        tp_gate gate = chunk->gates[scan->heading][axis];
        run->ground.ticks += TP_GATE_TICKS;
        for (uint64_t hits = lanes & gate.jumps; hits; hits &= hits - 1) {
            int32_t lane = first_lane + tp_lowest_bit(hits);
            int32_t stop = tp_lowest_bit(tp_scan_lane(scan, chunk, axis, lane)->stops);
            tp_offer_ray_end(run, scan, axis, along + stop, lane, plain);
        }
        lanes &= gate.clear;
        along += TP_CHUNK;
        if (!lanes || ((!plain || crossed) &&
                       tp_pause_beam(run, &(tp_paused){*scan, lanes, axis, along, first_lane}))) {
            return;
        }
    }
}

TP_INLINE tp_piece tp_read_piece(const tp_scan *scan, const tp_ground_slot *slot, int32_t a,
                                 int32_t room) {
    int32_t row = (scan->origin[1] + a) & 63;
    const tp_fan *fan =
        &tp_ground_index(slot)->fans[scan->heading][(scan->origin[0] - scan->origin[1]) & 63];
    int32_t length = tp_lowest_bit(~(fan->slides >> row | (a == 0)) | tp_bit(room));
    uint64_t steps = tp_bit(length) - 1;
    return (tp_piece){
        length, ((fan->jumps[0] >> row) & steps) | ((fan->jumps[1] >> row) & steps) << TP_PIECE,
        ((fan->escapes[0] >> row) & steps) | ((fan->escapes[1] >> row) & steps) << TP_PIECE};
}

/* The number of lead steps after which a ray points at the lone target, or less than 0. */
TP_INLINE int32_t tp_target_turn(const tp_jumper *run, const tp_scan *scan, bool plain) {
    int32_t ahead_x = (run->guide.low.x ^ scan->flip[0]) - scan->origin[0];
    int32_t ahead_y = (run->guide.low.y ^ scan->flip[1]) - scan->origin[1];
    if (plain || (run->guide.count == 1 && scan->lead[0] == scan->lead[1])) {
        return tp_min(ahead_x, ahead_y);
    }
    if (run->guide.count > 1 || ahead_x <= 0 || ahead_y <= 0) {
        return -1;
    }
    return scan->lead[0] ? ahead_x : ahead_y;
}

/* A diagonal that cannot pass a position ends there, if it can enter it. */
TP_INLINE void tp_end_lead(tp_jumper *run, const tp_scan *scan, const tp_ground_slot *slot,
                           int32_t a) {
    tp_point at = tp_scan_point(scan, 0, scan->origin[0] + a, scan->origin[1] + a);
    uint32_t around = tp_window_around(&slot->lanes->ground.window, at.x, at.y);
    if (scan->lead_back >= TP_FIRST_DIAGONAL && tp_has_bit(around, 4) &&
        tp_has_bit(tp_allowed_moves(around, run->search->terrain.diagonal), scan->lead_back)) {
        tp_offer_lead_end(run, scan, a);
    }
}

/* Sweeps from `a` steps along the lead. The rays in `skipped`, laid out as a piece's, are left out.
 */
TP_INLINE void tp_sweep(tp_jumper *run, const tp_scan *scan, int32_t a, uint64_t skipped,
                        bool plain) {
    int32_t target_turn = tp_target_turn(run, scan, plain);
    int32_t lead[2] = {tp_scan_lead(scan, 0, plain), tp_scan_lead(scan, 1, plain)};
    int32_t at[2] = {scan->origin[0] + a * lead[0], scan->origin[1] + a * lead[1]};
    while (tp_jump_reserve(run)) {
        const tp_ground_slot *slot =
            tp_ground_at(&run->ground, tp_scan_point(scan, 0, at[0], at[1]));
        int32_t room =
            tp_min(TP_PIECE, TP_CHUNK - tp_max((at[0] & 63) * lead[0], (at[1] & 63) * lead[1]));
        tp_piece piece = plain || (!slot->slides && lead[0] == lead[1])
                             ? tp_read_piece(scan, slot, a, room)
                             : tp_walk_piece(run, scan, slot, a, room);
        run->ground.ticks += TP_PIECE_TICKS;
        for (uint64_t hits = piece.jumps & ~skipped; hits; hits &= hits - 1) {
            int32_t axis = tp_lowest_bit(hits) / TP_PIECE;
            int32_t step = tp_lowest_bit(hits) % TP_PIECE;
            int32_t lane = at[1 - axis] + step;
            int32_t along = at[axis] + step * tp_scan_lead(scan, axis, plain);
            uint64_t stops = tp_scan_lane(scan, slot->lanes, axis, lane)->stops;
            along += tp_lowest_bit(stops >> (along & 63) >> 1) + 1;
            tp_offer_ray_end(run, scan, axis, along, lane, plain);
        }
        if (TP_RARELY((uint32_t)(target_turn - a) < (uint32_t)piece.length)) {
            tp_try_target(run, scan, target_turn);
        }
        if (!plain && piece.length < room) {
            tp_end_lead(run, scan, slot, a + piece.length);
        }
        for (uint64_t escapes = piece.escapes & ~skipped; escapes;) {
            int32_t axis = tp_lowest_bit(escapes) / TP_PIECE;
            uint64_t lanes = (uint32_t)(escapes >> (axis * TP_PIECE));
            escapes ^= lanes << (axis * TP_PIECE);
            tp_run_beam(run, scan, axis, (at[axis] | 63) + 1, at[1 - axis] & ~63,
                        lanes << (at[1 - axis] & 63), plain);
        }
        if (piece.length < room) {
            return;
        }
        skipped = 0;
        a += room;
        at[0] += room * lead[0];
        at[1] += room * lead[1];
        uint64_t f = tp_scan_g(scan, a, 0, plain) +
                     (uint64_t)tp_jump_estimate(run, tp_scan_point(scan, 0, at[0], at[1]), plain);
        if (f > tp_jump_f(run) + TP_PAUSE_SLACK || run->ground.ticks > TP_LONGEST_TURN_TICKS) {
            tp_pause(run, f, &(tp_paused){.scan = *scan, .along = a});
            return;
        }
    }
}

#endif
