/* Holds answers of tp_path() against the reference. */
#ifndef TESTS_SUPPORT_PATH_CHECKS_H
#define TESTS_SUPPORT_PATH_CHECKS_H

#include "lib/search/method.h"
#include "tests/support/random_map.h"

tp_path_result ask_path(const test_level *level, const tp_path_options *options);
void expect_same_route(const tp_path_result *actual, const tp_path_result *expected);

/* Asks by each method: with all the steps that it needs, with just enough, and with too few. */
void check_shortest(rng *random, const test_level *level, tp_path_options options);

#endif
