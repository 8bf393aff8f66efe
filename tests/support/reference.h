/* The queries of rules.md, done as plainly as it words them. Arrays in a result are the caller's
 * to free. They work in tiles alone, and list `tiles` whatever the encoding. */
#ifndef TESTS_SUPPORT_REFERENCE_H
#define TESTS_SUPPORT_REFERENCE_H

#include "tests/support/reference_ground.h"

/* `shortest` has no budget here, and reports neither steps nor a trace. */
tp_path_result ref_path(const flat_map *flat, const tp_path_options *options);
void ref_path_free(tp_path_result *result);
ref_ground ref_path_ground(const flat_map *flat, const tp_path_options *options);

/* What `partial` makes lowest: the distance to the nearest goal, negated for a unit that flees. */
int64_t ref_shortfall(const tp_path_options *options, tp_point at);

/* Sets the waypoints and hops of the result's path. */
void ref_smooth(const ref_ground *ground, tp_path_result *result);

/* Whether a unit at `at` is in range of a goal, and sees it if it must. */
bool ref_in_range(const ref_ground *ground, const tp_orders *orders, tp_point at, tp_point goal);

/* For each tile, whether the listing lets it be listed. The caller frees it. */
bool *ref_listable(const flat_map *flat, const tp_listing *listing);

tp_tiles_result ref_flood(const flat_map *flat, const tp_flood_options *options);
tp_field_result ref_field(const flat_map *flat, const tp_field_options *options);
tp_verify_result ref_verify(const flat_map *flat, const tp_verify_options *options);

/* These list their tiles whether or not `list` is set. A field of view takes a line per tile. */
tp_los_result ref_los(const flat_map *flat, const tp_los_options *options);
tp_tiles_result ref_fov(const flat_map *flat, const tp_fov_options *options);
tp_overlap_result ref_overlap(const flat_map *flat, const tp_overlap_options *options);

#endif
