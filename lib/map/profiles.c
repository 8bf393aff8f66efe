#include "lib/map/profiles.h"

#include <string.h>

#include "lib/base/check.h"
#include "lib/map/hash.h"

tp_profile tp_profile_defaults(void) {
    tp_profile profile = {.size = 1};
    memset(profile.kind_factors, 1, sizeof profile.kind_factors);
    return profile;
}

const tp_profile *tp_map_profiles(const tp_map *map, uint32_t *count) {
    *count = map->profiles ? map->profiles->count : 0;
    return map->profiles ? map->profiles->items : NULL;
}

int32_t tp_find_profile(const tp_map *map, const char *name) {
    for (uint32_t i = 0; map->profiles && i < map->profiles->count; i++) {
        if (strcmp(map->profiles->items[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

static bool valid_name(const char *name) {
    size_t length = name ? strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                        "0123456789_.-")
                         : 0;
    return length >= 1 && length <= TP_LIMIT_PROFILE_NAME && name[length] == '\0' &&
           !strchr("_.-", name[0]);
}

bool tp_valid_profiles(const tp_profile *profiles, uint32_t count) {
    bool valid = count <= TP_LIMIT_PROFILES && (profiles || count == 0);
    for (uint32_t i = 0; valid && i < count; i++) {
        const tp_profile *profile = &profiles[i];
        valid = valid_name(profile->name) && tp_within(profile->size, 1, TP_LIMIT_UNIT_SIZE) &&
                tp_within(profile->solid_factor, 0, TP_LIMIT_COST) && TP_UNUSED(profile->reserved);
        for (uint32_t j = 0; valid && j < i; j++) {
            valid = strcmp(profiles[j].name, profile->name) != 0;
        }
    }
    return valid;
}

static uint64_t hash_all(const tp_profiles *profiles) {
    uint64_t hash = 0;
    for (uint32_t i = 0; profiles && i < profiles->count; i++) {
        hash += tp_hash_profile(&profiles->items[i]);
    }
    return hash;
}

static tp_profiles *copy_sorted(const tp_allocator *allocator, const tp_profile *profiles,
                                uint32_t count) {
    tp_profiles *made = tp_shared_create(allocator, sizeof *made + count * sizeof(tp_profile));
    for (uint32_t i = 0; made && i < count; i++) {
        uint32_t place = 0;
        for (uint32_t j = 0; j < count; j++) {
            place += strcmp(profiles[j].name, profiles[i].name) < 0;
        }
        made->count = count;
        made->items[place] = profiles[i];
        made->items[place].name =
            memcpy(made->names[place], profiles[i].name, strlen(profiles[i].name) + 1);
    }
    return made;
}

bool tp_set_profiles(tp_map *map, const tp_profile *profiles, uint32_t count) {
    tp_profiles *made = count ? copy_sorted(&map->allocator, profiles, count) : NULL;
    map->facts.hash += hash_all(made) - hash_all(map->profiles);
    tp_shared_release(&map->allocator, map->profiles);
    map->profiles = made;
    return made || count == 0;
}
