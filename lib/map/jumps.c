#include "lib/map/jumps.h"

#include "lib/map/dead_ends.h"

/* A window's rows, each with copies that put a position's neighbours at its own bit. */
typedef struct frame {
    uint64_t behind[TP_WINDOW], middle[TP_WINDOW], ahead[TP_WINDOW];
    uint64_t marked[TP_CHUNK];
} frame;

static void frame_ground(frame *rows, const tp_jump_ground *ground, bool mirrored) {
    for (int row = 0; row < TP_WINDOW; row++) {
        uint64_t open = ground->window.open[row];
        uint64_t left = ground->window.sides[row] & 1;
        uint64_t right = ground->window.sides[row] >> 1;
        open = mirrored ? tp_reverse_bits(open) : open;
        rows->middle[row] = open;
        rows->behind[row] = open << 1 | (mirrored ? right : left);
        rows->ahead[row] = open >> 1 | (mirrored ? left : right) << 63;
    }
    for (int y = 0; y < TP_CHUNK; y++) {
        uint64_t marked = ground->marked[y];
        rows->marked[y] = mirrored && marked ? tp_reverse_bits(marked) : marked;
    }
}

static bool cuts_corners(tp_diagonal diagonal) {
    return diagonal == TP_DIAGONAL_LOOSE || diagonal == TP_DIAGONAL_ALWAYS;
}

/* A path turns where a wall beside it has just ended or, if it may cut corners, is about to. */
static inline uint64_t turns(uint64_t behind, uint64_t beside, uint64_t ahead, bool cutting) {
    return cutting ? ahead & ~beside : beside & ~behind;
}

static void build_rows(tp_lane lanes[TP_CHUNK], const frame *rows, bool cutting) {
    for (int y = 0; y < TP_CHUNK; y++) {
        uint64_t open = rows->middle[y + 1];
        uint64_t turning =
            turns(rows->behind[y], rows->middle[y], rows->ahead[y], cutting) |
            turns(rows->behind[y + 2], rows->middle[y + 2], rows->ahead[y + 2], cutting);
        uint64_t jumps = open & (turning | rows->marked[y]);
        lanes[y] = (tp_lane){~open | jumps, jumps};
    }
}

static void build_columns(tp_lane lanes[2][TP_CHUNK], const frame *rows, bool cutting) {
    uint64_t open[TP_CHUNK];
    uint64_t down[TP_CHUNK];
    uint64_t up[TP_CHUNK];
    for (int y = 0; y < TP_CHUNK; y++) {
        const uint64_t *left = &rows->behind[y];
        const uint64_t *right = &rows->ahead[y];
        open[y] = rows->middle[y + 1];
        down[y] = open[y] & (rows->marked[y] | turns(left[0], left[1], left[2], cutting) |
                             turns(right[0], right[1], right[2], cutting));
        up[y ^ 63] = open[y] & (rows->marked[y] | turns(left[2], left[1], left[0], cutting) |
                                turns(right[2], right[1], right[0], cutting));
    }
    tp_transpose(open);
    tp_transpose(down);
    tp_transpose(up);
    for (int x = 0; x < TP_CHUNK; x++) {
        lanes[0][x] = (tp_lane){~open[x] | down[x], down[x]};
        lanes[1][x] = (tp_lane){~tp_reverse_bits(open[x]) | up[x], up[x]};
    }
}

static void build_slides(uint64_t slides[TP_CHUNK], const frame *rows, int step_y,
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
    for (int i = TP_CHUNK - 1; i >= 0; i--) {
        tp_lane lane = index->lanes[axis][backwards][i];
        gate.jumps = gate.jumps * 2 + ((lane.jumps & (0 - lane.stops) & lane.stops) != 0);
        gate.clear = gate.clear * 2 + (lane.stops == 0);
    }
    int heading = backwards << axis;
    index->gates[heading][axis] = gate;
    index->gates[heading | 2 >> axis][axis] =
        (tp_gate){tp_reverse_bits(gate.jumps), tp_reverse_bits(gate.clear)};
}

void tp_jump_lanes_build(tp_jump_lanes *lanes, tp_slides *slides, tp_diagonal diagonal) {
    frame rows;
    for (int backwards = 0; backwards < 2; backwards++) {
        frame_ground(&rows, &lanes->ground, backwards);
        build_rows(lanes->lanes[0][backwards], &rows, cuts_corners(diagonal));
        if (!backwards) {
            build_columns(lanes->lanes[1], &rows, cuts_corners(diagonal));
        }
        build_slides(slides->rows[backwards], &rows, 1, diagonal);
        build_slides(slides->rows[backwards | 2], &rows, -1, diagonal);
        build_gates(lanes, 0, backwards);
        build_gates(lanes, 1, backwards);
    }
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

void tp_jump_index_build(tp_jump_index *index) {
    tp_slides slides;
    tp_jump_lanes_build(&index->lanes, &slides, TP_DIAGONAL_STRICT);
    tp_dead_ends dead;
    tp_find_dead_ends(&dead, &index->lanes);
    for (int heading = 0; heading < 4; heading++) {
        uint64_t sliding[TP_CHUNK];
        gather_diagonals(sliding, slides.rows[heading], 0, heading);
        for (int k = 0; k < TP_CHUNK; k++) {
            index->fans[heading][k].slides = sliding[k];
        }
        build_fan_rays(index, &dead, heading >> 1, heading & 1);
    }
}
