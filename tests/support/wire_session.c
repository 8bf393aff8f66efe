#include "tests/support/wire_session.h"

#include <stdlib.h>

#include "proto/codec/edit.h"
#include "proto/codec/maps.h"
#include "proto/codec/query.h"
#include "proto/codec/text.h"
#include "proto/import/upload.h"

wire_session session;
static wire_buffer reply_text, repeated_text;

int session_open(void **state) {
    (void)state;
    session = (wire_session){
        .limits = wire_limits_from_flags(TP_MAX_STEPS, (int64_t)TP_LIMIT_SIDE * TP_LIMIT_SIDE)};
    tp_allocator allocator = counting_allocator(&session.counts);
    wire_arena_init(&session.arena, &allocator);
    wire_buffer_init(&session.reply, &allocator);
    wire_buffer_init(&reply_text, NULL);
    wire_buffer_init(&repeated_text, NULL);
    return tp_scratch_create(NULL, &session.scratch) != TP_OK ||
           !session_call("put", "{'width':8,'height':8}");
}

int session_close(void **state) {
    (void)state;
    wire_arena_free(&session.arena);
    wire_buffer_free(&session.reply);
    wire_buffer_free(&reply_text);
    wire_buffer_free(&repeated_text);
    tp_map_release(session.map);
    tp_scratch_destroy(session.scratch);
    return session.counts.bytes_held != 0;
}

static void replace_map(tp_map *map, int64_t version) {
    tp_map_release(session.map);
    session.map = map;
    session.version = version;
}

static bool put_map(const wire_request *request) {
    wire_put put;
    tp_map *map = NULL;
    if (!wire_decode_put(request, &put, &session.error)) {
        return false;
    }
    if (put.copy_of) {
        wire_write_facts(&session.reply, (wire_facts){put.copy_of, session.map, put.version, 0});
        return true;
    }
    assert_int_equal(tp_map_create(&put.options, NULL, &map), TP_OK);
    replace_map(map, 1);
    wire_write_facts(&session.reply, (wire_facts){"map", map, 1, (uint32_t)put.idle_seconds});
    return true;
}

/* The reply is followed by the edits as the changes feed gives them. */
static bool apply(const wire_edits *edits) {
    tp_map *map = NULL;
    uint32_t changed = 0;
    if (!wire_check_edits(edits, session.map, session.version, &session.error)) {
        return false;
    }
    assert_int_equal(tp_map_edit(session.map, edits->items, edits->count, &map, &changed), TP_OK);
    replace_map(map, session.version + (changed > 0));
    wire_write_edited(&session.reply, changed, session.version, tp_map_describe(map)->hash);
    wire_write_edits(&session.reply, edits->items, edits->count);
    return true;
}

static bool route(wire_text name, const wire_request *request) {
    static const char *const ops[] = {"carve", "fill", "paint"};
    wire_error *error = &session.error;
    wire_edits edits;
    for (size_t op = 0; op < COUNT_OF(ops); op++) {
        if (wire_text_is(name, ops[op])) {
            return wire_decode_edit(request, (tp_edit_op)op, &edits, error) && apply(&edits);
        }
    }
    if (wire_text_is(name, "edits")) {
        return wire_decode_edits(request, &edits, error) && apply(&edits);
    }
    if (wire_text_is(name, "put")) {
        return put_map(request);
    }
    if (wire_text_is(name, "tiles")) {
        int64_t version = 0;
        wire_write_export(&session.reply, session.map);
        return wire_decode_export(request, &version, error);
    }
    const wire_query_type *type = wire_query_find(name);
    wire_queries queries;
    bool decoded = false;
    if (!type) {
        assert_true(wire_text_is(name, "batch"));
        decoded = wire_decode_batch(request, &queries, error);
    } else if (request->body.data) {
        decoded = wire_decode_query_post(request, type, &queries, error);
    } else {
        decoded = wire_decode_query_get(request, type, &queries, error);
    }
    return decoded && wire_run_queries(&queries, session.map, session.version, session.scratch,
                                       &session.reply, error) == WIRE_ANSWERED;
}

/* With no terminator after it, so that a sanitizer sees any read past the end. */
static char *exact_copy(const char *text, size_t length) {
    return memcpy(zeroed_array(length ? length : 1, 1), text, length);
}

bool session_send(const char *target, const char *body, size_t length) {
    wire_text name = {target, strcspn(target, "?")};
    const char *parameters = target + name.length + (target[name.length] == '?');
    char *query_copy = exact_copy(parameters, strlen(parameters));
    char *body_copy = body ? exact_copy(body, length) : NULL;
    wire_request request = {
        {query_copy, strlen(parameters)}, {body_copy, length}, session.limits, &session.arena};
    wire_arena_free(&session.arena);
    wire_buffer_free(&session.reply);
    if (session.arena_room) {
        assert_non_null(wire_arena_allocate(&session.arena, 1));
        session.arena.room = session.arena_room;
    }
    if (session.failing_allocation) {
        fail_allocation(&session.counts, session.failing_allocation);
    }
    bool good =
        route(name, &request) && (!session.reply.failed || wire_fail_memory(&session.error));
    if (!good) {
        wire_buffer_truncate(&session.reply, 0);
        wire_write_error(&session.reply, &session.error);
    }
    free(query_copy);
    free(body_copy);
    return good;
}

static char *with_double_quotes(const char *text) {
    char *copy = exact_copy(text, strlen(text) + 1);
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\'')) {
        *at = '"';
    }
    return copy;
}

bool session_call(const char *target, const char *body) {
    char *json = body ? with_double_quotes(body) : NULL;
    bool good = session_send(target, json, json ? strlen(json) : 0);
    free(json);
    return good;
}

const char *session_reply(void) {
    wire_buffer_truncate(&reply_text, 0);
    wire_write(&reply_text, session.reply.data, session.reply.length);
    wire_write(&reply_text, "", 1);
    return reply_text.data;
}

static bool holds(const char *text, const char *part) {
    char *wanted = with_double_quotes(part);
    bool found = strstr(text, wanted) != NULL;
    free(wanted);
    return found;
}

void expect_reply(const char *target, const char *body, const char *part) {
    if (!session_call(target, body) || !holds(session_reply(), part)) {
        fail_msg("%s %.200s\nwanted %s\ngot %.400s", target, body ? body : "", part,
                 session_reply());
    }
}

void expect_refusal(const char *target, const char *body, wire_code code, const char *field,
                    const char *part) {
    if (session_call(target, body) || session.error.code != code ||
        strcmp(session.error.field, field) != 0 || !holds(session.error.message, part)) {
        fail_msg("%s %.200s\nwanted %s, %s, %s\ngot %.400s", target, body ? body : "",
                 wire_code_name(code), field, part, session_reply());
    }
}

const char *repeated(const char *before, const char *item, size_t count, const char *after) {
    wire_buffer_truncate(&repeated_text, 0);
    wire_write_raw(&repeated_text, before);
    for (size_t i = 0; i < count; i++) {
        wire_write(&repeated_text, ",", i > 0);
        wire_write_raw(&repeated_text, item);
    }
    wire_write(&repeated_text, after, strlen(after) + 1);
    return repeated_text.data;
}
