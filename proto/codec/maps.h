/* The routes that read about maps: facts, list, tiles and changes; and GET /v1. */
#ifndef WIRE_MAPS_H
#define WIRE_MAPS_H

#include "proto/codec/request.h"

/* GET /v1: `release`, `engine` and `limits`. */
void wire_write_about(wire_buffer *out, wire_limits limits);

typedef struct wire_facts {
    const char *name;
    const tp_map *map;
    int64_t version;
    uint32_t idle_seconds; /* 0 for a map that never expires */
} wire_facts;

void wire_write_facts(wire_buffer *out, wire_facts named);

/* ---- GET /v1/maps ---- */

typedef struct wire_list {
    const char *after;  /* "" for the first page */
    const char *prefix; /* "" for every name */
    int32_t limit;
} wire_list;

bool wire_decode_list(const wire_request *request, wire_list *list, wire_error *error);

/* A page is a begin, an item for each map, and an end. `next` is NULL on the last page. */
void wire_write_list_begin(wire_buffer *out);
void wire_write_list_item(wire_buffer *out, wire_facts named);
void wire_write_list_end(wire_buffer *out, const char *next);

/* ---- GET /v1/maps/{name}/tiles ---- */

/* `*version` is 0 for the newest. */
bool wire_decode_export(const wire_request *request, int64_t *version, wire_error *error);

/* Appends a PUT body that makes the same hash: 1 to 4 bytes a tile. Check `out->failed`. */
void wire_write_export(wire_buffer *out, const tp_map *map);

/* The same, with these profiles in place of the map's own. */
void wire_write_export_with(wire_buffer *out, const tp_map *map, const tp_profile *profiles,
                            uint32_t count);

/* ---- GET /v1/maps/{name}/changes ---- */

typedef struct wire_changes {
    int64_t since;     /* 1 or more */
    wire_hash if_hash; /* of version `since` */
    int32_t limit;
    int32_t wait; /* in seconds; 0 for none */
} wire_changes;

bool wire_decode_changes(const wire_request *request, wire_changes *changes, wire_error *error);

/* A reply is a begin with the newest version, an item for each version, and an end. `edits` is what
 * wire_write_edits() wrote. */
void wire_write_changes_begin(wire_buffer *out, int64_t version, uint64_t hash);
void wire_write_changes_item(wire_buffer *out, int64_t version, uint64_t hash, wire_text edits);
void wire_write_changes_end(wire_buffer *out);

#endif
