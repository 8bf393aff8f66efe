/* Waypoints for a unit that moves at any angle. */
#include "lib/map/portals.h"
#include "lib/search/search.h"

enum { MOST_CORNERS_ON = 64, ROW_WORK = 8, COST_WORK = 3 };

/* The chunk that a leg is crossing. */
typedef struct crossing {
    const tp_model *model;
    int32_t dearest; /* the highest cost that the leg may sweep */
    int32_t slot;
    const uint64_t *open;
    bool all_cheap;
} crossing;

static void enter_chunk(crossing *leg, tp_point at) {
    const tp_model *model = leg->model;
    const tp_costs *costs = tp_slot_costs(model, tp_model_slot_at(model, at));
    const tp_window *window = tp_model_window(model, at);
    leg->slot = tp_slot_index(at.x, at.y);
    leg->open = &window->open[1];
    leg->all_cheap =
        window->even || (model->size == 1 && (!costs || costs->highest <= leg->dearest));
}

/* The positions of a row from `first` to `last` are open and cheap enough. */
TP_INLINE bool span_is_clear(crossing *leg, int32_t y, int32_t first, int32_t last) {
    for (int32_t x = first; x <= last; x = (x | 63) + 1) {
        if (TP_RARELY(tp_slot_index(x, y) != leg->slot)) {
            enter_chunk(leg, (tp_point){x, y});
        }
        int32_t end = tp_min(x | 63, last);
        if (tp_bits_from(x) & tp_bits_through(end) & ~leg->open[y & 63]) {
            return false;
        }
        for (int32_t each = x; !leg->all_cheap && each <= end; each++) {
            tp_scratch_spend(leg->model->scratch, COST_WORK);
            if (tp_model_cost(leg->model, (tp_point){each, y}) > leg->dearest) {
                return false;
            }
        }
    }
    return true;
}

/* Row `down` of the leg sweeps each offset `across` with |dx * down - dy * across| < dx + dy. */
static bool leg_is_clear(const tp_model *model, tp_point a, tp_point b, int32_t dearest) {
    tp_point left = a.x <= b.x ? a : b;
    tp_point right = a.x <= b.x ? b : a;
    int32_t dx = right.x - left.x;
    int32_t dy = tp_abs(right.y - left.y);
    int32_t step_y = right.y < left.y ? -1 : 1;
    tp_scratch_spend(model->scratch, (uint64_t)(dy + 1) * ROW_WORK);
    crossing leg = {.model = model, .dearest = dearest};
    enter_chunk(&leg, left);
    if (dy == 0) {
        return span_is_clear(&leg, left.y, left.x, right.x);
    }
    /* dx * down / dy is kept as a quotient and remainder, for this row and those on either side. */
    int32_t whole = dx / dy;
    int32_t part = dx % dy;
    int32_t before = 0;
    int32_t here = 0;
    int32_t remainder = 0;
    for (int32_t down = 0; down <= dy; down++) {
        remainder += part;
        int32_t carry = remainder >= dy;
        remainder -= carry ? dy : 0;
        int32_t after = here + whole + carry;
        int32_t last = tp_min(after + (remainder > 0), dx);
        if (!span_is_clear(&leg, left.y + down * step_y, left.x + before, left.x + last)) {
            return false;
        }
        before = here;
        here = after;
    }
    return true;
}

/* A corner, with the lowest cost of any position from the corner before. */
typedef struct corner {
    tp_point at;
    int32_t cheapest;
} corner;

static uint32_t find_corners(const tp_search *search, tp_points piece, corner *corners) {
    const tp_point *path = piece.points;
    uint32_t last = piece.count - 1;
    uint32_t count = 0;
    int32_t cheapest = TP_LIMIT_COST;
    for (uint32_t i = 0; i <= last; i++) {
        int32_t cost = tp_model_cost(&search->model, path[i]);
        cheapest = tp_min(cheapest, cost);
        if (i == 0 || i == last || 2 * path[i].x != path[i - 1].x + path[i + 1].x ||
            2 * path[i].y != path[i - 1].y + path[i + 1].y) {
            corners[count++] = (corner){path[i], cheapest};
            cheapest = cost;
        }
    }
    return count;
}

static uint32_t next_waypoint(const tp_model *model, const corner *corners, uint32_t count,
                              uint32_t from) {
    uint32_t to = from + 1;
    int32_t cheapest = corners[to].cheapest;
    for (; to + 1 < count && to + 1 - from <= MOST_CORNERS_ON; to++) {
        cheapest = tp_min(cheapest, corners[to + 1].cheapest);
        if (!leg_is_clear(model, corners[from].at, corners[to + 1].at, cheapest)) {
            break;
        }
    }
    return to;
}

static void smooth_piece(tp_search *search, tp_points piece, corner *corners, tp_point *waypoints) {
    tp_path_result *result = search->result;
    uint32_t count = find_corners(search, piece, corners);
    waypoints[result->waypoint_count++] = corners[0].at;
    for (uint32_t at = 0; at + 1 < count && tp_scratch_proceed(search->scratch, 0);) {
        at = next_waypoint(&search->model, corners, count, at);
        waypoints[result->waypoint_count++] = corners[at].at;
    }
}

void tp_smooth(tp_search *search) {
    tp_path_result *result = search->result;
    tp_scratch *scratch = search->scratch;
    const tp_portals *portals = search->model.map->portals;
    const tp_point *path = result->path;
    uint32_t count = result->path_count;
    corner *corners = tp_scratch_buffer(scratch, TP_BUFFER_RUNS, count * sizeof *corners);
    tp_point *waypoints =
        tp_scratch_buffer(scratch, TP_BUFFER_WAYPOINTS, count * sizeof *waypoints);
    uint32_t *hops = tp_scratch_buffer(scratch, TP_BUFFER_HOPS, portals ? count * sizeof *hops : 0);
    if (!corners || !waypoints || !hops) {
        return;
    }
    result->waypoints = waypoints;
    uint32_t first = 0;
    for (uint32_t i = 1; portals && i < count; i++) {
        if (tp_find_portal(portals, path[i - 1], path[i])) {
            smooth_piece(search, (tp_points){&path[first], i - first}, corners, waypoints);
            hops[result->hop_count++] = result->waypoint_count;
            result->hops = hops;
            first = i;
        }
    }
    smooth_piece(search, (tp_points){&path[first], count - first}, corners, waypoints);
}
