/* Shadow casting that agrees with line of sight, tile for tile, in each mode.
 *
 * The rows above and below the observer are swept outwards. A line to the tile `dx` across and
 * `depth` rows out has the slope dx / depth. Whether a given tile stops it depends on that slope
 * alone, so each run of stops in a row shades one interval of slopes, and the beams are the
 * intervals that are still lit. Work follows the beams and the runs, not the tiles. */
#include "lib/sight/view.h"

/* Slopes have 32 binary places. Their terms are at most 2049, so two that differ do so by over 1000
 * units. An interval's end is moved by NUDGE to take its exact slope in or leave it out; that
 * outweighs the rounding, and passes no other slope. */
typedef int64_t slope;
#define SLOPE_ONE ((slope)1 << 32)
#define SLOPE_FLAT (4 * TP_LIMIT_RADIUS * SLOPE_ONE)
#define NUDGE 16

typedef struct beam {
    slope left, right;
} beam;

/* One row of the sweep. Columns are offsets from the eye, unless called places. */
typedef struct sweep {
    tp_sight_mode mode;
    bool narrow; /* a row is one word */
    int32_t eye, width, stride;
    int32_t depth;
    const uint64_t *stops, *nearer_stops;
    uint64_t *seen;
} sweep;

TP_INLINE int32_t word_at(const sweep *s, int32_t place) {
    return s->narrow ? 0 : (place >> 6) * s->stride;
}

/* The first column from `first` to `last` that stops a line, or with `flip` all ones, that does
 * not. If there is none, it is some column past `last`. `first` is at most `last`. */
TP_INLINE int32_t find_column(const sweep *s, int32_t first, int32_t last, uint64_t flip) {
    int32_t place = s->eye + first;
    uint64_t found = (s->stops[word_at(s, place)] ^ flip) & tp_bits_from(place);
    while (!s->narrow && !found && (place | 63) < s->eye + last) {
        place = (place | 63) + 1;
        found = s->stops[word_at(s, place)] ^ flip;
    }
    return (s->narrow ? 0 : place & ~63) + (found ? tp_lowest_bit(found) : 64) - s->eye;
}

TP_INLINE void set_seen(const sweep *s, int32_t first, int32_t last, bool seen) {
    first += s->eye;
    last += s->eye;
    if (s->narrow) {
        uint64_t bits = tp_bits_from(first) & tp_bits_through(last) & -(uint64_t)(first <= last);
        *s->seen = seen ? *s->seen | bits : *s->seen & ~bits;
        return;
    }
    for (; first <= last; first = (first | 63) + 1) {
        uint64_t bits = tp_bits_from(first) & tp_bits_through(tp_min(last, first | 63));
        uint64_t *word = &s->seen[word_at(s, first)];
        *word = seen ? *word | bits : *word & ~bits;
    }
}

/* Whether a stop blocks the line through its corner that is nearest the eye's row and points away
 * from the eye's column, on `side` (1 for right, -1 for left). `out` is side * column. */
TP_INLINE bool outer_corner_stops(const sweep *s, int32_t side, int32_t out) {
    if (s->mode == TP_SIGHT_SUPERCOVER) {
        return side < 0;
    }
    int32_t place = s->eye + side * (out + 1);
    return place >= 0 && place < s->width && tp_has_bit(s->nearer_stops[word_at(s, place)], place);
}

/* Where light starts again on `side` of the stop at column side * out. */
TP_INLINE slope shadow_edge(const sweep *s, int32_t side, int32_t out) {
    int32_t across = 2 * out + 1;
    int32_t along = 2 * s->depth + (out < 0 ? 1 : -1);
    bool shaded = false;
    if (s->mode == TP_SIGHT_BRESENHAM) {
        /* A steep line is tested at the middle of each row, a flat one at that of each column. */
        bool flat = out >= s->depth || out < -s->depth;
        across -= flat;
        along = flat ? along : 2 * s->depth;
        shaded = flat == (out < 0);
    } else if (s->mode == TP_SIGHT_SUPERCOVER || out >= 0) {
        shaded = outer_corner_stops(s, side, out);
    }
    return side * (across * SLOPE_ONE / along + (shaded ? NUDGE : -NUDGE));
}

/* The columns whose centres are on either side of a slope. */
TP_INLINE int32_t column_before(const sweep *s, slope at) {
    return (int32_t)((at * s->depth) >> 32);
}

TP_INLINE int32_t column_after(const sweep *s, slope at) {
    return column_before(s, at) + 1;
}

/* The column furthest to `side` that a line of this slope touches in the row. */
TP_INLINE int32_t column_touched(const sweep *s, int32_t side, slope at) {
    slope half_row = side * (at < 0 ? -at : at);
    return (int32_t)((2 * at * s->depth + half_row + SLOPE_ONE) >> 33);
}

/* How far out a line is flat enough to cross the tile beside its end, in the same row. */
TP_INLINE int32_t first_flat_column(const sweep *s, int32_t side) {
    if (s->mode == TP_SIGHT_BRESENHAM) {
        return 2 * s->depth + 1;
    }
    return s->depth + !outer_corner_stops(s, side, s->depth - 1);
}

/* Lights the row from one beam, and appends what is left of that beam to `out`. */
TP_INLINE beam *cast_beam(const sweep *s, tp_offsets row, beam light, beam *out) {
    int32_t first = tp_max(column_touched(s, -1, light.left), row.first);
    int32_t last = tp_min(column_touched(s, 1, light.right), row.last);
    if (first > last) {
        return out;
    }
    set_seen(s, tp_max(column_after(s, light.left), first),
             tp_min(column_before(s, light.right), last), true);
    for (int32_t start = find_column(s, first, last, 0); start <= last;) {
        int32_t end = tp_min(find_column(s, start, last, TP_ALL_BITS) - 1, last);
        slope left = shadow_edge(s, -1, -start);
        slope right = shadow_edge(s, 1, end);
        set_seen(s, tp_max(column_after(s, left), first),
                 tp_min(end - 1, -first_flat_column(s, -1)), false);
        set_seen(s, tp_max(start + 1, first_flat_column(s, 1)),
                 tp_min(column_before(s, right), last), false);
        *out = (beam){light.left, left < light.right ? left : light.right};
        out += out->right - out->left > NUDGE;
        light.left = right > light.left ? right : light.left;
        if (end == last) {
            break;
        }
        start = find_column(s, end + 1, last, 0);
    }
    *out = light;
    return out + (light.right - light.left > NUDGE);
}

TP_INLINE tp_offsets row_span(const sweep *s, const tp_view_range *range) {
    int32_t reach = range->reach[s->depth];
    return (tp_offsets){tp_max(-reach, -s->eye), tp_min(reach, s->width - 1 - s->eye)};
}

/* The nearest stop to the left of the eye, or some column before `first`. */
TP_INLINE int32_t find_stop_on_left(const sweep *s, int32_t first) {
    for (int32_t place = s->eye - 1; place >= s->eye + first; place = (place & ~63) - 1) {
        uint64_t found = s->stops[word_at(s, place)] & tp_bits_through(place);
        if (found) {
            return (place & ~63) + tp_highest_bit(found) - s->eye;
        }
    }
    return first - 1;
}

/* Lights the eye's own row, and returns the beam that leaves it, the same upwards and downwards. */
TP_INLINE beam cast_own_row(const sweep *s, tp_offsets row) {
    int32_t left = find_stop_on_left(s, row.first);
    int32_t right = row.last > 0 ? find_column(s, 1, row.last, 0) : 1;
    set_seen(s, tp_max(left, row.first), tp_min(right, row.last), true);
    return (beam){left < row.first ? -SLOPE_FLAT : shadow_edge(s, 1, left),
                  right > row.last ? SLOPE_FLAT : shadow_edge(s, -1, -right)};
}

/* Shadows are at least a column wide where they are cast, which bounds the beams between them. */
static int32_t most_beams(const tp_view *view) {
    return 2 * view->area.width + 8;
}

TP_INLINE void cast(const tp_view *view, const tp_view_range *range, beam *beams,
                    tp_sight_mode mode, bool narrow) {
    const sweep own_row = {.mode = mode,
                           .narrow = narrow,
                           .eye = view->eye.x,
                           .width = view->area.width,
                           .stride = view->area.height,
                           .stops = view->stops + view->eye.y,
                           .seen = view->seen + view->eye.y};
    beam first_light = cast_own_row(&own_row, row_span(&own_row, range));
    beam *spare = beams + most_beams(view);
    for (int32_t step = -1; step <= 1; step += 2) {
        int32_t deepest = step < 0 ? view->eye.y : view->area.height - 1 - view->eye.y;
        sweep s = own_row;
        beams[0] = first_light;
        for (beam *end = beams + 1; end > beams && s.depth < deepest;) {
            s.depth++;
            s.nearer_stops = s.stops;
            s.stops += step;
            s.seen += step;
            tp_offsets row = row_span(&s, range);
            beam *lit = spare;
            for (const beam *light = beams; light < end; light++) {
                lit = cast_beam(&s, row, *light, lit);
            }
            beam *used = beams;
            beams = spare;
            spare = used;
            end = lit;
        }
    }
}

TP_INLINE void cast_in_mode(const tp_view *view, const tp_view_range *range, beam *beams,
                            tp_sight_mode mode) {
    if (view->words == 1) {
        cast(view, range, beams, mode, true);
    } else {
        cast(view, range, beams, mode, false);
    }
}

bool tp_view_cast(tp_view *view, tp_scratch *scratch, const tp_view_range *range,
                  tp_sight_mode mode) {
    beam *beams =
        tp_scratch_buffer(scratch, TP_BUFFER_BEAMS, 2 * (size_t)most_beams(view) * sizeof(beam));
    if (!beams) {
        return false;
    }
    tp_point eye = view->eye;
    if (mode != TP_SIGHT_SUPERCOVER) {
        cast_in_mode(view, range, beams, mode);
    } else if (!tp_has_bit(view->walls[(eye.x >> 6) * view->area.height + eye.y], eye.x)) {
        cast_in_mode(view, range, beams, TP_SIGHT_SUPERCOVER);
    }
    return true;
}
