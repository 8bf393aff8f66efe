/* Holds a list of tiles, in either encoding, against the reference's. */
#ifndef TESTS_SUPPORT_LISTING_CHECKS_H
#define TESTS_SUPPORT_LISTING_CHECKS_H

#include "tests/support/flat_map.h"

void expect_same_tiles(const flat_map *flat, const tp_listing *listing,
                       const tp_tiles_result *actual, const tp_tiles_result *expected);
void expect_same_field(const flat_map *flat, const tp_listing *listing,
                       const tp_field_result *actual, const tp_field_result *expected);

#endif
