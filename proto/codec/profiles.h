/* A map's `profiles`, and a query's choice among them. */
#ifndef WIRE_PROFILES_H
#define WIRE_PROFILES_H

#include "proto/codec/fields.h"

/* `first` is the first member of the `profiles` object, or NULL. */
bool wire_decode_profiles(const wire_decoder *decoder, const cJSON *first,
                          const tp_profile **profiles, uint32_t *count);

/* ,"profiles":{...} without the values that are defaults; nothing if the map has none. */
void wire_write_profiles(wire_buffer *out, const tp_map *map);
void wire_write_profile_list(wire_buffer *out, const tp_profile *profiles, uint32_t count);

/* Fails for the field "profile" unless `name` is NULL or one of the map's. */
bool wire_check_profile(const tp_map *map, const char *name, wire_error *error);

#endif
