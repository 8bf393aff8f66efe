/* What a level has for rules to choose from: the `contents` of a refusal. Its size is bounded, and
 * what does not fit is left out. It borrows its texts, and lives in the request's arena. */
#ifndef WIRE_CONTENTS_H
#define WIRE_CONTENTS_H

#include "proto/import/rules/rule.h"

typedef struct level_list {
    struct level_entry *entries;
    uint32_t count, capacity;
} level_list;

typedef struct level_contents {
    wire_arena *arena;
    level_list levels, tilesets, classes, properties, layers;
    struct level_entry *layer; /* the newest, or NULL if it was left out */
    uint32_t value_count;
    bool truncated;
} level_contents;

/* None of these fails: level_contents_attach() finds out if memory ran out. */

/* `world` may be NULL. */
void level_list_level(level_contents *contents, const char *name, const char *world);

/* `name` is NULL for one that was not given, and `source` for one that is embedded. */
void level_list_tileset(level_contents *contents, const char *name, const char *source,
                        int64_t count);

void level_list_class(level_contents *contents, const char *name, int64_t count);
void level_list_property(level_contents *contents, const char *name, level_value value,
                         int64_t count);
void level_list_layer(level_contents *contents, const char *name, const char *type);

/* These two add to the newest layer. `label`, which may be NULL, is written as the field `key`. */
void level_list_object(level_contents *contents);
void level_list_tiles(level_contents *contents, int64_t value, const char *key, const char *label,
                      int64_t count);

/* Refuses a file in which nothing is selected, naming what it has. */
bool level_fail_unselected(const level_contents *contents, wire_error *error);

/* Gives the error its `contents`, or makes it `out_of_space`. */
void level_contents_attach(level_contents *contents, wire_error *error);

/* A path without its folders. */
const char *level_file_name(const char *path);

#endif
