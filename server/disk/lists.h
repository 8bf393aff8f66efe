/* A map's profiles and its portals as they are stored: each list is one block. */
#ifndef SERVER_DISK_LISTS_H
#define SERVER_DISK_LISTS_H

#include "server/disk/blocks.h"

typedef struct profile_list {
    uint32_t count;
    tp_profile items[TP_LIMIT_PROFILES];
    char names[TP_LIMIT_PROFILES][TP_LIMIT_PROFILE_NAME + 1];
} profile_list;

typedef struct portal_list {
    uint32_t count;
    tp_portal items[TP_LIMIT_PORTALS];
} portal_list;

/* False when out of memory. */
bool profiles_pack(ZSTD_CCtx *packer, const tp_map *map, packed_block *out);
bool portals_pack(ZSTD_CCtx *packer, const tp_map *map, packed_block *out);

/* Empty `packed` is an empty list. False if it is no list; the library checks the values. */
bool profiles_unpack(ZSTD_DCtx *unpacker, const packed_block *packed, profile_list *out);
bool portals_unpack(ZSTD_DCtx *unpacker, const packed_block *packed, portal_list *out);

#endif
