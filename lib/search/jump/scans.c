#include "lib/search/jump/scans.h"

#include "lib/base/tuned.h"

static void offer_diagonal_end(tp_jumper *run, const tp_scan *scan, int32_t a) {
    int32_t x = scan->origin[0] + a;
    int32_t y = scan->origin[1] + a;
    tp_jump_offer(run, tp_scan_point(scan, 0, x, y), tp_scan_g(scan, 0, x, y),
                  TP_FIRST_DIAGONAL + scan->heading, scan->parent, false);
}

void tp_end_lead(tp_jumper *run, const tp_scan *scan, const tp_ground_slot *slot, int32_t a) {
    tp_point at = tp_scan_point(scan, 0, scan->origin[0] + a, scan->origin[1] + a);
    const tp_window *window = &slot->lanes->ground.window;
    if (tp_has_bit(window->open[(at.y & 63) + 1], at.x) &&
        tp_has_bit(
            tp_allowed_moves(tp_window_around(window, at.x, at.y), run->search->model.diagonal),
            TP_FIRST_DIAGONAL + scan->heading)) {
        offer_diagonal_end(run, scan, a);
    }
}

void tp_pause(tp_jumper *run, uint64_t f, const tp_paused *paused) {
    tp_paused *all = tp_scratch_buffer(run->search->scratch, TP_BUFFER_PAUSED,
                                       ((size_t)run->paused_count + 1) * sizeof *all);
    if (all) {
        all[run->paused_count] = *paused;
        tp_jump_enqueue(run, f > tp_jump_f(run) ? f : tp_jump_f(run), run->paused_count++);
        run->ground.ticks += TP_PAUSE_TICKS;
    }
}

/* How far apart two ranges are, each given by its ends in either order. */
static int32_t gap(int32_t a, int32_t b, int32_t low, int32_t high) {
    return tp_max(0, tp_max(low - tp_max(a, b), tp_min(a, b) - high));
}

/* No node that the beam can find has a lower f. */
static uint64_t lowest_f(const tp_jumper *run, const tp_paused *beam) {
    const tp_scan *scan = &beam->scan;
    int32_t axis = beam->axis;
    int32_t nearest_lane = beam->first_lane + tp_lowest_bit(beam->lanes);
    tp_point near = tp_scan_point(scan, axis, beam->along, nearest_lane);
    tp_point far =
        tp_scan_point(scan, axis, beam->along, beam->first_lane + tp_highest_bit(beam->lanes));
    const tp_goals *guide = &run->attempt->goals;
    int32_t dx = gap(near.x, far.x, guide->low.x, guide->high.x);
    int32_t dy = gap(near.y, far.y, guide->low.y, guide->high.y);
    int32_t h = guide->metric == TP_HEURISTIC_OCTILE ? tp_octile(dx, dy) : tp_manhattan(dx, dy);
    return tp_scan_g(scan, axis, beam->along, nearest_lane) + (uint64_t)tp_jump_bound(run, h);
}

static void advance(tp_jumper *run, tp_paused *beam) {
    beam->lanes = tp_cross_chunk(run, &beam->scan, beam->axis, beam->along, beam->first_lane,
                                 beam->lanes, false);
    beam->along += TP_CHUNK;
}

void tp_carry_beam(tp_jumper *run, tp_paused beam) {
    while (beam.lanes) {
        uint64_t f = lowest_f(run, &beam);
        if (f > tp_jump_f(run) + TP_PAUSE_SLACK || run->ground.ticks > TP_LONGEST_TURN_TICKS) {
            tp_pause(run, f, &beam);
            return;
        }
        advance(run, &beam);
    }
}

void tp_resume_beam(tp_jumper *run, const tp_paused *beam) {
    if (tp_jump_reserve(run)) {
        tp_paused resumed = *beam;
        advance(run, &resumed);
        tp_carry_beam(run, resumed);
    }
}

static bool passes(tp_jumper *run, const tp_scan *scan, int32_t axis, int32_t lane, int32_t first,
                   int32_t last) {
    for (int32_t along = first; along <= last; along = (along | 63) + 1) {
        const tp_jump_lanes *chunk =
            tp_ground_at(&run->ground, tp_scan_point(scan, axis, along, lane))->lanes;
        run->ground.ticks += TP_GATE_TICKS;
        if (tp_scan_lane(scan, chunk, axis, lane)->stops & tp_bits_from(along) &
            tp_bits_through(tp_min(along | 63, last))) {
            return false;
        }
    }
    return true;
}

void tp_try_target(tp_jumper *run, tp_scan scan, int32_t a) {
    int32_t target[2] = {tp_mirror(scan.heading, 0, run->target.x),
                         tp_mirror(scan.heading, 1, run->target.y)};
    int32_t turn[2] = {scan.origin[0] + a * scan.lead[0], scan.origin[1] + a * scan.lead[1]};
    int32_t axis = target[0] == turn[0];
    if (target[axis] == turn[axis]) {
        offer_diagonal_end(run, &scan, a);
    } else if (passes(run, &scan, axis, turn[1 - axis], turn[axis] + 1, target[axis] - 1)) {
        tp_offer_ray_end(run, &scan, axis, target[axis], turn[1 - axis], false);
    }
}

static int32_t lead_length(const tp_scan *scan, const tp_ground_slot *slot, const int32_t at[2],
                           bool from_origin, int32_t room) {
    if (slot->lanes == &tp_closed_index.lanes) {
        return 0;
    }
    if (!tp_scan_slants(scan)) {
        int32_t axis = scan->lead[1];
        uint64_t stops = tp_scan_lane(scan, slot->lanes, axis, at[1 - axis])->stops;
        stops >>= at[axis] & 63;
        return stops ? tp_lowest_bit(stops) : room;
    }
    const uint64_t *rows = slot->slides->rows[scan->heading];
    int32_t length = from_origin;
    while (length < room &&
           tp_has_bit(rows[tp_mirror(scan->heading, 1, at[1] + length) & 63], at[0] + length)) {
        length++;
    }
    return length;
}

/* What the rays on one axis meet, from `length` positions of the lead. */
TP_INLINE void walk_rays(tp_piece *piece, const tp_scan *scan, const tp_jump_lanes *chunk,
                         int32_t axis, const int32_t at[2], int32_t length) {
    const tp_lane *lanes = chunk->lanes[axis][(scan->heading >> axis) & 1];
    int32_t flip = tp_mirror(scan->heading, 1 - axis, 0) & 63;
    uint64_t ahead = ~tp_bits_through(at[axis]);
    uint64_t bit = tp_bit(at[1 - axis]);
    for (int32_t lane = at[1 - axis] & 63, end = lane + length; lane < end; lane++) {
        uint64_t stops = lanes[lane ^ flip].stops & ahead;
        uint64_t jump = stops & (0 - stops) & lanes[lane ^ flip].jumps;
        piece->jumps[axis] |= bit & (0 - (uint64_t)(jump != 0));
        piece->escapes[axis] |= bit & (0 - (uint64_t)(stops == 0));
        ahead <<= scan->lead[axis];
        bit <<= 1;
    }
}

tp_piece tp_walk_piece(tp_jumper *run, const tp_scan *scan, const tp_ground_slot *slot, int32_t a,
                       int32_t room) {
    enum { RAYS_PER_TICK = 3 };
    int32_t at[2] = {scan->origin[0] + a * scan->lead[0], scan->origin[1] + a * scan->lead[1]};
    int32_t length = lead_length(scan, slot, at, a == 0, room);
    tp_piece piece = {.steps = length ? tp_bits_through(length - 1) : 0};
    if (scan->lead[1]) {
        walk_rays(&piece, scan, slot->lanes, 0, at, length);
    }
    if (scan->lead[0]) {
        walk_rays(&piece, scan, slot->lanes, 1, at, length);
    }
    run->ground.ticks += (uint32_t)(length / RAYS_PER_TICK * (scan->lead[0] + scan->lead[1]));
    return piece;
}

void tp_cast_ray(tp_jumper *run, const tp_scan *scan, int32_t axis) {
    if (!tp_jump_reserve(run)) {
        return;
    }
    int32_t along = scan->origin[axis];
    int32_t lane = scan->origin[1 - axis];
    int32_t target[2] = {tp_mirror(scan->heading, 0, run->target.x),
                         tp_mirror(scan->heading, 1, run->target.y)};
    if (run->lone && target[1 - axis] == lane && target[axis] > along) {
        tp_try_target(run, *scan, 0);
    }
    const tp_ground_slot *slot = tp_ground_at(&run->ground, tp_scan_point(scan, axis, along, lane));
    const tp_lane *own = tp_scan_lane(scan, slot->lanes, axis, lane);
    uint64_t stops = own->stops & ~tp_bits_through(along);
    run->ground.ticks += TP_GATE_TICKS;
    if (!stops) {
        tp_carry_beam(run, (tp_paused){*scan, tp_bit(lane), axis, (along | 63) + 1, lane & ~63});
    } else if (stops & (0 - stops) & own->jumps) {
        tp_offer_ray_end(run, scan, axis, (along & ~63) + tp_lowest_bit(stops), lane, false);
    }
}

TP_TUNED_WHOLE static void follow_any_lead_tuned(tp_jumper *run, const tp_scan *scan, int32_t a,
                                                 uint32_t skipped) {
    /* Most leads slant, and are compiled apart so that their step is a constant. */
    if (tp_scan_slants(scan)) {
        tp_scan slanted = *scan;
        slanted.lead[0] = slanted.lead[1] = 1;
        tp_follow_lead(run, &slanted, a, skipped, false);
    } else {
        tp_follow_lead(run, scan, a, skipped, false);
    }
}

void tp_follow_any_lead(tp_jumper *run, const tp_scan *scan, int32_t a, uint32_t skipped) {
    if (TP_RUN_TUNED) {
        follow_any_lead_tuned(run, scan, a, skipped);
    } else {
        tp_follow_lead(run, scan, a, skipped, false);
    }
}
