#include "lib/map/jumps.h"

#include "lib/base/tuned.h"
#include "lib/map/dead_ends.h"

/* A window's rows, each with copies that put a position's neighbours at its own bit. */
typedef struct frame {
    uint64_t behind[TP_WINDOW], middle[TP_WINDOW], ahead[TP_WINDOW];
    const uint64_t *marked; /* the ground's own, or `mirrored_marks` */
    uint64_t mirrored_marks[TP_CHUNK];
} frame;

static void frame_ground(frame *rows, const tp_jump_ground *ground, bool any_marked,
                         bool mirrored) {
    for (int row = 0; row < TP_WINDOW; row++) {
        uint64_t open = ground->window.open[row];
        uint64_t left = ground->window.sides[row] & 1;
        uint64_t right = ground->window.sides[row] >> 1;
        open = mirrored ? tp_reverse_bits(open) : open;
        rows->middle[row] = open;
        rows->behind[row] = open << 1 | (mirrored ? right : left);
        rows->ahead[row] = open >> 1 | (mirrored ? left : right) << 63;
    }
    rows->marked = ground->marked;
    if (mirrored && any_marked) {
        for (int y = 0; y < TP_CHUNK; y++) {
            rows->mirrored_marks[y] = tp_reverse_bits(ground->marked[y]);
        }
        rows->marked = rows->mirrored_marks;
    }
}

static bool cuts_corners(tp_diagonal diagonal) {
    return diagonal == TP_DIAGONAL_LOOSE || diagonal == TP_DIAGONAL_ALWAYS;
}

/* A path turns where a wall beside it has just ended or, if it may cut corners, is about to. */
static inline uint64_t turns(uint64_t behind, uint64_t beside, uint64_t ahead, bool cutting) {
    return cutting ? ahead & ~beside : beside & ~behind;
}

static void build_rows(tp_lane lanes[restrict TP_CHUNK], const frame *rows, bool cutting) {
    for (int y = 0; y < TP_CHUNK; y++) {
        uint64_t open = rows->middle[y + 1];
        uint64_t turning =
            turns(rows->behind[y], rows->middle[y], rows->ahead[y], cutting) |
            turns(rows->behind[y + 2], rows->middle[y + 2], rows->ahead[y + 2], cutting);
        uint64_t jumps = open & (turning | rows->marked[y]);
        lanes[y] = (tp_lane){~open | jumps, jumps};
    }
}

/* A column is a row of the transposed ground. */
static void transpose_ground(tp_jump_ground *to, const tp_jump_ground *from, bool any_marked) {
    const tp_window *window = &from->window;
    uint64_t left = 0;
    uint64_t right = 0;
    for (uint64_t i = 0; i < TP_CHUNK; i++) {
        left |= (uint64_t)(window->sides[i + 1] & 1) << i;
        right |= (uint64_t)(window->sides[i + 1] >> 1) << i;
    }
    *to = *from;
    tp_transpose(&to->window.open[1]);
    to->window.open[0] = left;
    to->window.open[TP_WINDOW - 1] = right;
    for (uint64_t x = 0; x < TP_CHUNK; x++) {
        to->window.sides[x + 1] =
            (uint8_t)((window->open[0] >> x & 1) | (window->open[TP_WINDOW - 1] >> x & 1) << 1);
    }
    uint8_t above = window->sides[0];
    uint8_t below = window->sides[TP_WINDOW - 1];
    to->window.sides[0] = (uint8_t)((above & 1) | (below & 1) << 1);
    to->window.sides[TP_WINDOW - 1] = (uint8_t)(above >> 1 | (below & 2));
    if (any_marked) {
        tp_transpose(to->marked);
    }
}

static void build_slides(uint64_t slides[restrict TP_CHUNK], const frame *rows, int step_y,
                         tp_diagonal diagonal) {
    for (int y = 0; y < TP_CHUNK; y++) {
        int before = y + 1 - step_y;
        uint64_t beside_x = rows->behind[y + 1];
        uint64_t beside_y = rows->middle[before];
        uint64_t passes = beside_x & beside_y;
        if (cuts_corners(diagonal)) {
            uint64_t allowed = diagonal == TP_DIAGONAL_ALWAYS ? TP_ALL_BITS : beside_x | beside_y;
            passes = allowed & ~(rows->ahead[before] & ~beside_y) &
                     ~(rows->behind[y + 1 + step_y] & ~beside_x);
        }
        slides[y] = rows->middle[y + 1] & passes & ~rows->marked[y];
    }
}

static void build_gates(tp_jump_lanes *index, int axis, int backwards) {
    tp_gate gate = {0, 0};
    for (uint64_t i = 0; i < TP_CHUNK; i++) {
        tp_lane lane = index->lanes[axis][backwards][i];
        gate.jumps |= (uint64_t)((lane.jumps & (0 - lane.stops) & lane.stops) != 0) << i;
        gate.clear |= (uint64_t)(lane.stops == 0) << i;
    }
    int heading = backwards << axis;
    index->gates[heading][axis] = gate;
    index->gates[heading | 2 >> axis][axis] =
        (tp_gate){tp_reverse_bits(gate.jumps), tp_reverse_bits(gate.clear)};
}

static void build_lanes(tp_jump_lanes *lanes, tp_slides *slides, tp_diagonal diagonal) {
    frame rows;
    tp_jump_ground transposed;
    uint64_t any_marked = 0;
    for (int y = 0; y < TP_CHUNK; y++) {
        any_marked |= lanes->ground.marked[y];
    }
    transpose_ground(&transposed, &lanes->ground, any_marked);
    for (int backwards = 0; backwards < 2; backwards++) {
        frame_ground(&rows, &transposed, any_marked, backwards);
        build_rows(lanes->lanes[1][backwards], &rows, cuts_corners(diagonal));
        frame_ground(&rows, &lanes->ground, any_marked, backwards);
        build_rows(lanes->lanes[0][backwards], &rows, cuts_corners(diagonal));
        build_slides(slides->rows[backwards], &rows, 1, diagonal);
        build_slides(slides->rows[backwards | 2], &rows, -1, diagonal);
        build_gates(lanes, 0, backwards);
        build_gates(lanes, 1, backwards);
    }
}

TP_TUNED_WHOLE static void build_lanes_tuned(tp_jump_lanes *lanes, tp_slides *slides,
                                             tp_diagonal diagonal) {
    build_lanes(lanes, slides, diagonal);
}

void tp_jump_lanes_build(tp_jump_lanes *lanes, tp_slides *slides, tp_diagonal diagonal) {
    (TP_RUN_TUNED ? build_lanes_tuned : build_lanes)(lanes, slides, diagonal);
}

/* Turns a word a lane into a word a diagonal, in the order of the fans. */
static void gather_diagonals(uint64_t diagonals[TP_CHUNK], const uint64_t lanes[TP_CHUNK], int axis,
                             int heading) {
    int mirror = (heading & 2 >> axis) ? 63 : 0;
    uint64_t skewed[TP_CHUNK];
    for (int lane = 0; lane < TP_CHUNK; lane++) {
        skewed[lane] = tp_rotate_down(lanes[lane ^ mirror], lane);
    }
    tp_transpose(skewed);
    for (int k = 0; k < TP_CHUNK; k++) {
        diagonals[k] = skewed[axis ? -k & 63 : k];
    }
}

static void build_fan_rays(tp_jump_index *index, const tp_dead_ends *dead, int axis,
                           int backwards) {
    uint64_t jumps[TP_CHUNK];
    uint64_t escapes[TP_CHUNK];
    uint64_t dead_gates = 0;
    for (int i = 0; i < TP_CHUNK; i++) {
        tp_lane lane = index->lanes.lanes[axis][backwards][i];
        jumps[i] = tp_spread_down(lane.jumps, ~lane.stops) >> 1;
        uint64_t dying = tp_spread_down(dead->lanes[axis][backwards][i], ~lane.stops);
        escapes[i] = tp_bits_from(tp_highest_bit(lane.stops | 1)) | dying >> 1;
        dead_gates |= (dying & 1) << i;
    }
    for (int across = 0; across < 2; across++) {
        int heading = backwards << axis | across << (1 - axis);
        index->lanes.gates[heading][axis].clear |=
            across ? tp_reverse_bits(dead_gates) : dead_gates;
        uint64_t jumping[TP_CHUNK];
        uint64_t escaping[TP_CHUNK];
        gather_diagonals(jumping, jumps, axis, heading);
        gather_diagonals(escaping, escapes, axis, heading);
        for (int k = 0; k < TP_CHUNK; k++) {
            index->fans[heading][k].jumps[axis] = jumping[k];
            index->fans[heading][k].escapes[axis] = escaping[k];
        }
    }
}

/* The jump points that are not dead ends, counted once for each direction. A rough position takes
 * longer to expand, so counts more. */
static int32_t measure_density(const tp_jump_lanes *index, const tp_dead_ends *dead) {
    enum { ROUGH_WEIGHT = 8 };
    _Static_assert((4 + ROUGH_WEIGHT) * TP_CHUNK_TILES <= UINT16_MAX, "a node keeps it in 16 bits");
    int32_t density = 0;
    for (int i = 0; i < TP_CHUNK; i++) {
        density += ROUGH_WEIGHT * tp_count_bits(index->ground.marked[i]);
        for (int way = 0; way < 4; way++) {
            density += tp_count_bits(index->lanes[way / 2][way % 2][i].jumps &
                                     ~dead->lanes[way / 2][way % 2][i]);
        }
    }
    return density;
}

static void build_index(tp_jump_index *index) {
    tp_slides slides;
    tp_jump_lanes_build(&index->lanes, &slides, TP_DIAGONAL_STRICT);
    tp_dead_ends dead;
    tp_find_dead_ends(&dead, &index->lanes);
    index->density = measure_density(&index->lanes, &dead);
    for (int heading = 0; heading < 4; heading++) {
        uint64_t sliding[TP_CHUNK];
        gather_diagonals(sliding, slides.rows[heading], 0, heading);
        for (int k = 0; k < TP_CHUNK; k++) {
            index->fans[heading][k].slides = sliding[k];
        }
        build_fan_rays(index, &dead, heading >> 1, heading & 1);
    }
}

TP_TUNED_WHOLE static void build_index_tuned(tp_jump_index *index) {
    build_index(index);
}

void tp_jump_index_build(tp_jump_index *index) {
    (TP_RUN_TUNED ? build_index_tuned : build_index)(index);
}
