#include "server/disk/lists.h"

#include <string.h>

/* These hold only bytes, so they are laid out alike on every platform. */
typedef struct stored_profile {
    char name[64]; /* padded with NULs */
    uint8_t size, solid_factor;
    uint8_t kind_factors[64];
} stored_profile;

typedef struct stored_point {
    uint8_t x_low, x_high, y_low, y_high;
} stored_point;

typedef struct stored_portal {
    stored_point from, to;
    uint8_t cost;
} stored_portal;

_Static_assert(sizeof(stored_profile) == 130 && TP_LIMIT_PROFILE_NAME == 64 && TP_LIMIT_KIND == 63,
               "the format fixes a profile's layout");
_Static_assert(sizeof(stored_portal) * TP_LIMIT_PORTALS == MOST_PLAIN_BYTES,
               "the format fixes a portal's layout");

bool profiles_pack(ZSTD_CCtx *packer, const tp_map *map, packed_block *out) {
    stored_profile plain[TP_LIMIT_PROFILES] = {0};
    uint32_t count = 0;
    const tp_profile *profiles = tp_map_profiles(map, &count);
    for (uint32_t i = 0; i < count; i++) {
        memcpy(plain[i].name, profiles[i].name, strlen(profiles[i].name));
        plain[i].size = (uint8_t)profiles[i].size;
        plain[i].solid_factor = (uint8_t)profiles[i].solid_factor;
        memcpy(plain[i].kind_factors, profiles[i].kind_factors, sizeof plain[i].kind_factors);
    }
    return block_pack_bytes(packer, plain, count * sizeof *plain, out);
}

static stored_point store_point(tp_point at) {
    return (stored_point){(uint8_t)at.x, (uint8_t)(at.x >> 8), (uint8_t)at.y, (uint8_t)(at.y >> 8)};
}

static tp_point load_point(stored_point at) {
    return (tp_point){at.x_low | at.x_high << 8, at.y_low | at.y_high << 8};
}

bool portals_pack(ZSTD_CCtx *packer, const tp_map *map, packed_block *out) {
    stored_portal plain[TP_LIMIT_PORTALS] = {0};
    uint32_t count = 0;
    const tp_portal *portals = tp_map_portals(map, &count);
    for (uint32_t i = 0; i < count; i++) {
        plain[i] = (stored_portal){store_point(portals[i].from), store_point(portals[i].to),
                                   (uint8_t)portals[i].cost};
    }
    return block_pack_bytes(packer, plain, count * sizeof *plain, out);
}

static bool unpack_items(ZSTD_DCtx *unpacker, const packed_block *packed, void *items, size_t room,
                         size_t item_size, uint32_t *count) {
    size_t size = ZSTD_decompressDCtx(unpacker, items, room, packed->bytes, packed->size);
    bool whole = !ZSTD_isError(size) && size % item_size == 0;
    *count = whole ? (uint32_t)(size / item_size) : 0;
    return whole;
}

bool profiles_unpack(ZSTD_DCtx *unpacker, const packed_block *packed, profile_list *out) {
    stored_profile plain[TP_LIMIT_PROFILES];
    bool whole = unpack_items(unpacker, packed, plain, sizeof plain, sizeof *plain, &out->count);
    for (uint32_t i = 0; i < out->count; i++) {
        memcpy(out->names[i], plain[i].name, sizeof plain[i].name);
        out->names[i][TP_LIMIT_PROFILE_NAME] = '\0';
        out->items[i] = tp_profile_defaults();
        out->items[i].name = out->names[i];
        out->items[i].size = plain[i].size;
        out->items[i].solid_factor = plain[i].solid_factor;
        memcpy(out->items[i].kind_factors, plain[i].kind_factors, sizeof plain[i].kind_factors);
    }
    return whole;
}

bool portals_unpack(ZSTD_DCtx *unpacker, const packed_block *packed, portal_list *out) {
    stored_portal plain[TP_LIMIT_PORTALS];
    bool whole = unpack_items(unpacker, packed, plain, sizeof plain, sizeof *plain, &out->count);
    for (uint32_t i = 0; i < out->count; i++) {
        out->items[i] = (tp_portal){.from = load_point(plain[i].from),
                                    .to = load_point(plain[i].to),
                                    .cost = plain[i].cost};
    }
    return whole;
}
