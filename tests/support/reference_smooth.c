#include <stdlib.h>

#include "tests/support/property.h"
#include "tests/support/reference.h"

enum { MOST_CORNERS_AHEAD = 64 };

static uint32_t next_corner(ref_points path, uint32_t after) {
    const tp_point *at = path.at;
    uint32_t i = after + 1;
    while (i + 1 < path.count && at[i + 1].x - at[i].x == at[i].x - at[i - 1].x &&
           at[i + 1].y - at[i].y == at[i].y - at[i - 1].y) {
        i++;
    }
    return i;
}

static bool leg_is_clear(const ref_ground *ground, ref_points path, uint32_t first, uint32_t last) {
    int32_t cheapest = TP_LIMIT_COST;
    for (uint32_t i = first; i <= last; i++) {
        int32_t cost = ref_cost(ground, path.at[i]);
        cheapest = cost < cheapest ? cost : cheapest;
    }
    tp_point a = path.at[first];
    tp_point d = {path.at[last].x - a.x, path.at[last].y - a.y};
    for (int32_t row = 0; row <= abs(d.y); row++) {
        for (int32_t column = 0; column <= abs(d.x); column++) {
            tp_point offset = {d.x < 0 ? -column : column, d.y < 0 ? -row : row};
            bool swept = abs(d.x * offset.y - d.y * offset.x) < abs(d.x) + abs(d.y);
            int32_t cost = ref_cost(ground, ref_add(a, offset));
            if (swept && (cost == 0 || cost > cheapest)) {
                return false;
            }
        }
    }
    return true;
}

static uint32_t smooth_piece(const ref_ground *ground, ref_points path, tp_point *waypoints) {
    uint32_t count = 0;
    waypoints[count++] = path.at[0];
    for (uint32_t waypoint = 0; waypoint + 1 < path.count;) {
        uint32_t corner = next_corner(path, waypoint);
        for (int ahead = 2; ahead <= MOST_CORNERS_AHEAD && corner + 1 < path.count &&
                            leg_is_clear(ground, path, waypoint, next_corner(path, corner));
             ahead++) {
            corner = next_corner(path, corner);
        }
        waypoint = corner;
        waypoints[count++] = path.at[waypoint];
    }
    return count;
}

void ref_smooth(const ref_ground *ground, tp_path_result *result) {
    const tp_point *path = result->path;
    tp_point *waypoints = zeroed_array(result->path_count, sizeof *waypoints);
    uint32_t *hops = zeroed_array(result->path_count, sizeof *hops);
    for (uint32_t first = 0, end = 1; end <= result->path_count; end++) {
        if (end < result->path_count && !flat_portal(ground->flat, path[end - 1], path[end])) {
            continue;
        }
        if (first > 0) {
            hops[result->hop_count++] = result->waypoint_count;
        }
        result->waypoint_count += smooth_piece(ground, (ref_points){&path[first], end - first},
                                               &waypoints[result->waypoint_count]);
        first = end;
    }
    result->waypoints = waypoints;
    result->hops = hops;
}
