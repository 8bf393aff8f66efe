/* A map's profiles: a list that never changes, which its versions share. */
#ifndef TP_MAP_PROFILES_H
#define TP_MAP_PROFILES_H

#include "lib/map/map.h"

typedef struct tp_profiles {
    tp_shared shared;
    uint32_t count;
    char names[TP_LIMIT_PROFILES][TP_LIMIT_PROFILE_NAME + 1];
    tp_profile items[]; /* in order of name */
} tp_profiles;

bool tp_valid_profiles(const tp_profile *profiles, uint32_t count);

/* Gives valid profiles to a map that is being made, in place of its own, and mends its hash. False
 * without memory. */
bool tp_set_profiles(tp_map *map, const tp_profile *profiles, uint32_t count);

/* The profile's place in the map's list, or -1. */
int32_t tp_find_profile(const tp_map *map, const char *name);

#endif
