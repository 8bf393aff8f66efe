/* What a query is made of. To add one, write a file here and add a row to `types` in query.c. */
#ifndef WIRE_QUERIES_TYPE_H
#define WIRE_QUERIES_TYPE_H

#include "proto/codec/queries/context.h"
#include "proto/codec/query.h"

typedef struct wire_run {
    const tp_map *map;
    tp_scratch *scratch;
    int32_t max_steps;
    const wire_context *context;
    wire_tally *tally;
    wire_buffer *out;
    size_t reply_end;   /* the length of `out` past which the reply is over its limit */
    uint32_t *listable; /* how many more tiles there is time to list; NULL for any number */
} wire_run;

struct wire_query_type {
    const char *name;
    wire_table table;          /* its own fields: not `max_steps`, `version` or `if_hash` */
    const wire_table *context; /* which fields of a wire_context it takes; NULL for none */
    size_t options_size;
    bool post_only; /* it has no form in a URL */

    /* Sets the options as they are before any field is decoded. */
    void (*start)(void *options);

    /* The rules between fields, which a table cannot state. It may be NULL. */
    bool (*check)(const wire_decoder *decoder, const wire_part *part, wire_context *context);

    /* How many times `max_steps` it may spend, once checked. NULL means once. */
    int64_t (*count_budgets)(const void *options);

    /* The rules that need the map, for what lies in its lists of objects. It may be NULL. */
    bool (*check_on_map)(void *options, const wire_context *context, const tp_map *map,
                         wire_error *error);

    /* Runs the query, and writes the members of its reply from `status` on. */
    tp_error (*answer)(void *options, wire_run *run);
};

extern const wire_query_type wire_path_query, wire_flood_query, wire_field_query, wire_verify_query,
    wire_los_query, wire_fov_query, wire_tile_query, wire_overlap_query, wire_crowd_query;

/* ---- Fields that several queries take. T is the options struct. ---- */

extern const char *const wire_diagonal_names[], *const wire_sight_mode_names[],
                                                    *const wire_stopped_by_names[];

/* clang-format off */
#define WIRE_BLOCKED_FIELD(T, member, count)                                                       \
    {"blocked", WIRE_PLACES_AT(T, member, count, 0, TP_LIMIT_BLOCKED)}
#define WIRE_UNIT_FIELDS(T)                                                                        \
    {"size", WIRE_INT32_AT(T, movement.size, 1, TP_LIMIT_UNIT_SIZE), WIRE_DEFAULT(1)},             \
    WIRE_BLOCKED_FIELD(T, movement.blocked, movement.blocked_count)
/* `diagonal` comes first. `allow_blocked_goal` is apart, as a field has no goal. */
#define WIRE_MOVEMENT_FIELDS(T)                                                                    \
    {"diagonal", WIRE_CHOICE_AT(T, movement.diagonal, wire_diagonal_names, 0),                     \
     WIRE_DEFAULT(TP_DIAGONAL_STRICT)},                                                            \
    WIRE_UNIT_FIELDS(T),                                                                           \
    {"allow_blocked_start", WIRE_BOOL_AT(T, movement.allow_blocked_start), WIRE_DEFAULT(false)}
#define WIRE_BLOCKED_GOAL_FIELD(T)                                                                 \
    {"allow_blocked_goal", WIRE_BOOL_AT(T, movement.allow_blocked_goal), WIRE_DEFAULT(false)}
#define WIRE_SIGHT_FIELDS(T)                                                                       \
    {"mode", WIRE_CHOICE_AT(T, sight.mode, wire_sight_mode_names, 0),                              \
     WIRE_DEFAULT(TP_SIGHT_SUPERCOVER)},                                                           \
    {"stopped_by", WIRE_CHOICE_AT(T, sight.stopped_by, wire_stopped_by_names, 0),                  \
     WIRE_DEFAULT(TP_STOPPED_BY_OPAQUE)},                                                          \
    WIRE_BLOCKED_FIELD(T, sight.blocked, sight.blocked_count)
/* clang-format on */

/* ---- Replies ---- */

/* Writes ,"name": */
#define WIRE_KEY(out, name) WIRE_WRITE(out, ",\"" name "\":")

/* Writes and tallies `status` and `steps`. For a query that was priced out it adds `needed` and
 * returns false: the reply has nothing more. */
bool wire_write_status(wire_run *run, tp_status status, int64_t steps, int32_t needed);

void wire_write_reason(wire_buffer *out, tp_reason reason);

/* Call it before the status, to list tiles: TP_ERROR_WORK_LIMIT if there is no time for so many. */
tp_error wire_charge_list(const wire_run *run, uint32_t count);

/* Call it before each item of a list that could pass the limit on a reply. It writes the comma, and
 * returns false when the list is at its end or the reply is already lost. */
static inline bool wire_next_item(const wire_run *run, uint32_t index, uint32_t count) {
    if (index == count || run->out->failed || run->out->length > run->reply_end) {
        return false;
    }
    wire_write(run->out, ",", index > 0);
    return true;
}

#endif
