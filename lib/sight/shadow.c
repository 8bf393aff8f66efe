/* Shadow casting that agrees with line of sight, tile for tile, in each mode.
 *
 * The rows above and below the observer are swept outwards. A line to the tile `dx` across and
 * `depth` rows out has the slope dx / depth. Whether a given tile stops it depends on that slope
 * alone, so each run of stops in a row shades one interval of slopes, and the beams are the
 * intervals that are still lit. Work follows the beams and the gaps, not the tiles. */
#include "lib/sight/view.h"

/* Slopes are fixed-point. Their terms are at most 2049, so rounding moves one by about 2^11 units
 * at most, and two that differ do so by about 2^16 or more. An interval's end is moved by NUDGE to
 * take its exact slope in or leave it out: that outweighs the rounding and passes no other. */
typedef int64_t slope;
#define SLOPE_BITS 38
#define SLOPE_ONE ((slope)1 << SLOPE_BITS)
#define NUDGE (1 << 13)

/* 1 / (n + 1), as dividing takes longer than the rest of a shadow's work. */
#define INVERSE(n) (SLOPE_ONE / ((n) + 1))
#define INVERSES_4(n) INVERSE(n), INVERSE((n) + 1), INVERSE((n) + 2), INVERSE((n) + 3)
#define INVERSES_16(n) INVERSES_4(n), INVERSES_4((n) + 4), INVERSES_4((n) + 8), INVERSES_4((n) + 12)
#define INVERSES_64(n)                                                                             \
    INVERSES_16(n), INVERSES_16((n) + 16), INVERSES_16((n) + 32), INVERSES_16((n) + 48)
#define INVERSES_256(n)                                                                            \
    INVERSES_64(n), INVERSES_64((n) + 64), INVERSES_64((n) + 128), INVERSES_64((n) + 192)
#define INVERSES_1024(n)                                                                           \
    INVERSES_256(n), INVERSES_256((n) + 256), INVERSES_256((n) + 512), INVERSES_256((n) + 768)
static const slope inverses[] = {INVERSES_1024(0), INVERSES_1024(1024), INVERSE(2048)};
_Static_assert(sizeof inverses / sizeof *inverses == 2 * TP_LIMIT_RADIUS + 1, "one per half row");

/* Light that enters a row. Columns are offsets from the eye, places from the view's edge. */
typedef struct beam {
    slope left, right;
    int32_t depth;
    int32_t first_column; /* the row is dealt with up to here */
} beam;

typedef struct sweep {
    tp_sight_mode mode;
    bool narrow;     /* a row is one word */
    bool show_stops; /* false if the stops that are seen will not be listed */
    int32_t eye, width, stride;
    uint64_t columns;   /* of a narrow view */
    ptrdiff_t outwards; /* -1 above the eye, 1 below */
    const int16_t *reach;
    const uint64_t *stops; /* this and `seen` point at the eye's row */
    uint64_t *seen;
} sweep;

TP_INLINE ptrdiff_t word_at(const sweep *s, int32_t depth, int32_t place) {
    return s->outwards * depth + (s->narrow ? 0 : (place >> 6) * s->stride);
}

/* The first column of `span` that stops a line, or with `flip` all ones, that does not. If there is
 * none, it is some column past the span. */
TP_INLINE int32_t find_column(const sweep *s, int32_t depth, tp_span span, uint64_t flip) {
    int32_t place = s->eye + span.first;
    for (; place <= s->eye + span.last; place = (place | 63) + 1) {
        uint64_t found = (s->stops[word_at(s, depth, place)] ^ flip) & tp_bits_from(place);
        if (found) {
            return (place & ~63) + tp_lowest_bit(found) - s->eye;
        }
    }
    return place - s->eye;
}

TP_INLINE uint64_t narrow_bits(const sweep *s, tp_span span) {
    return tp_bits_from(s->eye + span.first) & tp_bits_through(s->eye + span.last) &
           -(uint64_t)(span.first <= span.last);
}

/* Finds the first run of `span` that is free of stops, and whether another follows. */
TP_INLINE bool find_gap(const sweep *s, int32_t depth, tp_span span, tp_span *gap, bool *more) {
    if (s->narrow) {
        uint64_t open = ~s->stops[word_at(s, depth, 0)] & narrow_bits(s, span);
        if (!open) {
            return false;
        }
        uint64_t later = open & (open + (open & -open));
        *gap = (tp_span){tp_lowest_bit(open) - s->eye, tp_highest_bit(open ^ later) - s->eye};
        *more = later != 0;
        return true;
    }
    gap->first = find_column(s, depth, span, TP_ALL_BITS);
    if (gap->first > span.last) {
        return false;
    }
    gap->last = tp_min(find_column(s, depth, (tp_span){gap->first, span.last}, 0) - 1, span.last);
    *more = find_column(s, depth, (tp_span){gap->last + 1, span.last}, TP_ALL_BITS) <= span.last;
    return true;
}

TP_INLINE void mark_seen(const sweep *s, int32_t depth, tp_span span) {
    if (s->narrow) {
        s->seen[word_at(s, depth, 0)] |= narrow_bits(s, span);
        return;
    }
    int32_t last = s->eye + span.last;
    for (int32_t place = s->eye + span.first; place <= last; place = (place | 63) + 1) {
        s->seen[word_at(s, depth, place)] |=
            tp_bits_from(place) & tp_bits_through(tp_min(last, place | 63));
    }
}

TP_INLINE tp_span overlap_of(tp_span a, tp_span b) {
    return (tp_span){tp_max(a.first, b.first), tp_min(a.last, b.last)};
}

TP_INLINE tp_span row_span(const sweep *s, int32_t depth) {
    return overlap_of((tp_span){-s->reach[depth], s->reach[depth]},
                      (tp_span){-s->eye, s->width - 1 - s->eye});
}

/* Below, `side` is 1 for right and -1 for left, and a stop is at the column side * out. */

/* Whether a line that only grazes that side of the stop is blocked by it. */
TP_INLINE bool corner_blocks(const sweep *s, int32_t depth, int32_t side, int32_t out) {
    if (s->mode == TP_SIGHT_SUPERCOVER) {
        return side < 0;
    }
    /* It takes two stops that meet at the corner, and the one in the farther row casts the shade.
     */
    int32_t place = s->eye + side * (out + 1);
    return out >= 0 && place >= 0 && place < s->width &&
           tp_has_bit(s->stops[word_at(s, depth - 1, place)], place);
}

/* Where light starts again on that side of the stop. */
TP_INLINE slope shadow_edge(const sweep *s, int32_t depth, int32_t side, int32_t out) {
    int32_t across = 2 * out + 1;
    int32_t along = 2 * depth - 1 + 2 * ((out < 0) | (depth == 0));
    bool shaded = false;
    if (s->mode == TP_SIGHT_BRESENHAM) {
        /* A steep line is tested at the middle of each row, a flat one at that of each column. */
        bool flat = out >= depth || out < -depth;
        across -= flat;
        along = flat ? along : 2 * depth;
        shaded = flat == (out < 0);
    } else {
        shaded = corner_blocks(s, depth, side, out);
    }
    return side * (across * inverses[along - 1] + (shaded ? NUDGE : -NUDGE));
}

/* The columns whose centres are between two slopes. */
TP_INLINE tp_span centres_between(slope left, slope right, int32_t depth) {
    return (tp_span){(int32_t)((left * depth) >> SLOPE_BITS) + 1,
                     (int32_t)((right * depth) >> SLOPE_BITS)};
}

/* The column furthest to `side` that a line of this slope touches in the row. */
TP_INLINE int32_t column_touched(slope at, int32_t depth, int32_t side) {
    slope half_row = side * (at < 0 ? -at : at);
    return (int32_t)((2 * at * depth + half_row + SLOPE_ONE) >> (SLOPE_BITS + 1));
}

/* The columns whose lines are too steep to be stopped by a neighbour in the same row. */
TP_INLINE tp_span steep_columns(const sweep *s, int32_t depth) {
    if (s->mode == TP_SIGHT_BRESENHAM) {
        return (tp_span){-2 * depth, 2 * depth};
    }
    return (tp_span){corner_blocks(s, depth, -1, depth - 1) - depth,
                     depth - corner_blocks(s, depth, 1, depth - 1)};
}

/* Takes a beam through the first gap in its row, and stacks the rest if there are more gaps.
 * False if no light gets through. */
TP_INLINE bool pass_row(const sweep *s, beam *light, beam **stack) {
    int32_t depth = light->depth;
    tp_span row = row_span(s, depth);
    if (s->narrow && !(s->stops[word_at(s, depth, 0)] & s->columns)) {
        mark_seen(s, depth, overlap_of(centres_between(light->left, light->right, depth), row));
        light->depth++;
        return true;
    }
    tp_span touched = {tp_max(column_touched(light->left, depth, -1), light->first_column),
                       column_touched(light->right, depth, 1)};
    touched = overlap_of(touched, row);
    if (s->show_stops) {
        tp_span lit = overlap_of(touched, centres_between(light->left, light->right, depth));
        mark_seen(s, depth, overlap_of(lit, steep_columns(s, depth)));
    }
    tp_span gap;
    bool more = false;
    if (!find_gap(s, depth, touched, &gap, &more)) {
        return false;
    }
    **stack = (beam){light->left, light->right, depth, gap.last + 1};
    *stack += more;

    /* A neighbour that the beam misses, or that is out of range, can be taken for a stop. */
    slope left = shadow_edge(s, depth, 1, gap.first - 1);
    slope right = shadow_edge(s, depth, -1, -gap.last - 1);
    left = left > light->left ? left : light->left;
    right = right < light->right ? right : light->right;

    /* In its own row, a stop shades only what is further from the eye. */
    tp_span seen = centres_between(gap.first > 0 ? left : light->left,
                                   gap.last < 0 ? right : light->right, depth);
    if (s->show_stops) {
        gap = overlap_of((tp_span){gap.first - 1, gap.last + 1}, touched);
    }
    mark_seen(s, depth, overlap_of(seen, gap));
    *light = (beam){left, right, depth + 1, INT32_MIN};
    return right - left > NUDGE;
}

/* The nearest stop to the left of the eye, or the column before `first`. */
TP_INLINE int32_t find_stop_on_left(const sweep *s, int32_t first) {
    for (int32_t place = s->eye - 1; place >= s->eye + first; place = (place & ~63) - 1) {
        uint64_t found = s->stops[word_at(s, 0, place)] & tp_bits_through(place);
        if (found) {
            return tp_max((place & ~63) + tp_highest_bit(found) - s->eye, first - 1);
        }
    }
    return first - 1;
}

/* Lights the eye's own row, and returns the beam that leaves it, the same upwards and downwards. */
TP_INLINE beam pass_own_row(const sweep *s) {
    tp_span row = row_span(s, 0);
    int32_t left = find_stop_on_left(s, row.first);
    int32_t right = tp_min(find_column(s, 0, (tp_span){1, row.last}, 0), row.last + 1);
    mark_seen(s, 0, overlap_of((tp_span){left, right}, row));
    return (beam){shadow_edge(s, 0, 1, left), shadow_edge(s, 0, -1, -right), 1, INT32_MIN};
}

TP_INLINE void cast(const tp_view *view, sweep s, beam *stack) {
    const beam first_light = pass_own_row(&s);
#pragma GCC unroll 2
    for (s.outwards = -1; s.outwards <= 1; s.outwards += 2) {
        int32_t deepest = s.outwards < 0 ? view->eye.y : view->area.height - 1 - view->eye.y;
        beam *top = stack;
        for (beam light = first_light;; light = *--top) {
            while (light.depth <= deepest && pass_row(&s, &light, &top)) {
            }
            if (top == stack) {
                break;
            }
        }
    }
}

/* Constant arguments give the default options, and narrow views, code of their own. */
TP_INLINE void cast_by_width(const tp_view *view, sweep s, beam *stack, tp_sight_mode mode,
                             bool show_stops) {
    s.mode = mode;
    s.show_stops = show_stops;
    if (view->words == 1) {
        s.narrow = true;
        cast(view, s, stack);
    } else {
        s.narrow = false;
        cast(view, s, stack);
    }
}

bool tp_view_cast(tp_view *view, tp_scratch *scratch, const tp_view_range *range,
                  tp_sight_mode mode, bool show_walls) {
    /* At most one beam waits in each row. */
    beam *stack =
        tp_scratch_buffer(scratch, TP_BUFFER_BEAMS, (size_t)view->area.height * sizeof(beam));
    if (!stack) {
        return false;
    }
    tp_point eye = view->eye;
    bool supercover = mode == TP_SIGHT_SUPERCOVER;
    if (supercover && tp_has_bit(view->walls[(eye.x >> 6) * view->area.height + eye.y], eye.x)) {
        return true;
    }
    bool show_stops = view->stops != view->walls || (show_walls && !supercover);
    const sweep s = {.eye = eye.x,
                     .width = view->area.width,
                     .stride = view->area.height,
                     .columns = tp_bits_through(view->area.width - 1),
                     .reach = range->reach,
                     .stops = view->stops + eye.y,
                     .seen = view->seen + eye.y};
    if (supercover && !show_stops) {
        cast_by_width(view, s, stack, TP_SIGHT_SUPERCOVER, false);
    } else {
        cast_by_width(view, s, stack, mode, show_stops);
    }
    return true;
}
