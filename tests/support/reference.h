/* The queries of rules.md, done as plainly as it words them. Arrays in a result are the caller's
 * to free. */
#ifndef TESTS_SUPPORT_REFERENCE_H
#define TESTS_SUPPORT_REFERENCE_H

#include "tests/support/reference_ground.h"

/* `shortest` has no budget here, and reports neither steps nor a trace. */
tp_path_result ref_path(const flat_map *flat, const tp_path_options *options);
void ref_path_free(tp_path_result *result);
ref_ground ref_path_ground(const flat_map *flat, const tp_path_options *options);

/* The distance from a position to the nearest goal. */
int64_t ref_goal_distance(const tp_path_options *options, tp_point at);

/* Fills `waypoints`, which has room for the whole path, and returns how many there are. */
uint32_t ref_smooth(const ref_ground *ground, ref_points path, tp_point *waypoints);

tp_tiles_result ref_flood(const flat_map *flat, const tp_flood_options *options);
tp_field_result ref_field(const flat_map *flat, const tp_field_options *options);
tp_verify_result ref_verify(const flat_map *flat, const tp_verify_options *options);

/* These list their tiles whether or not `list` is set. A field of view takes a line per tile. */
tp_los_result ref_los(const flat_map *flat, const tp_los_options *options);
tp_tiles_result ref_fov(const flat_map *flat, const tp_fov_options *options);
tp_overlap_result ref_overlap(const flat_map *flat, const tp_overlap_options *options);

#endif
