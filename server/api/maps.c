/* Making, replacing and deleting maps. */
#include "proto/codec/maps.h"
#include "proto/import/upload.h"
#include "server/api/room.h"
#include "server/api/steps.h"

static api_outcome commit_map(api_call *call, api_thread *thread, tp_map *map) {
    const map_version *current = store_current(&call->turn);
    const wire_put *put = &call->decoded.put;
    uint32_t idle_seconds = (uint32_t)put->idle_seconds;
    wire_write_facts(&call->reply, (wire_facts){call->name, map, current ? current->number + 1 : 1,
                                                idle_seconds});
    wire_write_matched(&call->reply, put);
    store_change change = {
        .kind = STORE_REPLACE, .map = map, .copy_of = put->copy_of, .idle_seconds = idle_seconds};
    return end_write(call, thread, &change, current ? 200 : 201);
}

static bool needs_time(const api_thread *thread, int32_t width, int32_t height, uint32_t profiles,
                       uint32_t portals) {
    return thread->on_event_loop &&
           !is_quick_to_index(blocks_covering(width, height), profiles, portals);
}

/* Makes the map that the PUT describes, which is a copy with new profiles if it has a snapshot. */
static tp_error build(const api_call *call, api_thread *thread, tp_map **map) {
    const wire_put *put = &call->decoded.put;
    tp_error failure =
        call->snapshot
            ? tp_map_with_profiles(call->snapshot->map, put->profiles, put->profile_count, map)
            : tp_map_create(&put->options, &thread->service->map_allocator, map);
    end_building(thread);
    return failure;
}

static bool make_room(api_call *call, api_thread *thread) {
    const wire_put *put = &call->decoded.put;
    if (!call->snapshot) {
        return room_for_map(call, thread, &put->options);
    }
    const tp_map_facts *facts = tp_map_describe(call->snapshot->map);
    return room_for_blocks(call, thread, blocks_covering(facts->width, facts->height),
                           put->profile_count);
}

static api_outcome build_and_commit(api_call *call, api_thread *thread) {
    tp_map *map = NULL;
    tp_error failure = build(call, thread, &map);
    if (failure == TP_ERROR_MEMORY && room_may_be_made(thread)) {
        if (thread->on_event_loop) {
            return API_NEEDS_TIME;
        }
        failure = make_room(call, thread) ? build(call, thread, &map) : failure;
    }
    if (failure != TP_OK) {
        wire_fail_library(&call->error, failure);
        return refuse(call, thread);
    }
    api_outcome outcome = commit_map(call, thread, map);
    tp_map_release(map);
    return outcome;
}

static api_outcome copy_with_profiles(api_call *call, api_thread *thread) {
    const wire_put *put = &call->decoded.put;
    const tp_map_facts *facts = tp_map_describe(call->snapshot->map);
    uint32_t portals = 0;
    (void)tp_map_portals(call->snapshot->map, &portals);
    if (needs_time(thread, facts->width, facts->height, put->profile_count, portals)) {
        return API_NEEDS_TIME;
    }
    return build_and_commit(call, thread);
}

static api_outcome copy_map(api_call *call, api_thread *thread) {
    const wire_put *put = &call->decoded.put;
    /* A copy of itself follows the writes ahead of it, which readers may not see yet. */
    if (strcmp(put->copy_of, call->name) == 0) {
        map_version *current = store_current(&call->turn);
        if (!current) {
            fail_no_such_map(&call->error, call->name);
            return refuse_write(call, thread);
        }
        if (put->version == STORE_NEWEST || put->version == current->number) {
            call->snapshot = version_retain(current);
        }
    }
    if (!call->snapshot && !take_snapshot(call, thread, put->copy_of, put->version)) {
        return refuse(call, thread);
    }
    return put->replaces_profiles ? go_on(call, thread, copy_with_profiles)
                                  : commit_map(call, thread, call->snapshot->map);
}

static api_outcome make_map(api_call *call, api_thread *thread) {
    const wire_put *put = &call->decoded.put;
    if (!check_preconditions(call)) {
        return refuse_write(call, thread);
    }
    if (put->copy_of) {
        return copy_map(call, thread);
    }
    uint32_t profiles = put->options.extras ? put->options.extras->profile_count : 0;
    uint32_t portals = put->options.extras ? put->options.extras->portal_count : 0;
    if (needs_time(thread, put->options.width, put->options.height, profiles, portals)) {
        return API_NEEDS_TIME;
    }
    return build_and_commit(call, thread);
}

static bool decode_with_room(api_call *call, api_thread *thread) {
    if (thread->on_event_loop) {
        return wire_decode_quick_put(&call->wire, &call->decoded.put, &call->error);
    }
    if (wire_decode_put(&call->wire, &call->decoded.put, &call->error)) {
        return true;
    }
    if (call->error.code != WIRE_OUT_OF_SPACE || !room_may_be_made(thread)) {
        return false;
    }
    wire_arena_free(&call->arena);
    memory_begin_overdraft(&call->memory);
    return wire_decode_put(&call->wire, &call->decoded.put, &call->error);
}

static api_outcome decode_map(api_call *call, api_thread *thread) {
    bool decoded = decode_with_room(call, thread);
    if (!decoded && call->error.code == WIRE_BUSY) {
        return API_NEEDS_TIME;
    }
    const char *source = decoded ? call->decoded.put.copy_of : NULL;
    if (source && !grant_check_source(call->grant, source, &call->error)) {
        return refuse(call, thread);
    }
    store_touch(thread->service->maps, call->name);
    if (!decoded) {
        return refuse(call, thread);
    }
    if (source) {
        store_touch(thread->service->maps, source);
    }
    return write_in_turn(call, thread, make_map);
}

api_outcome put_map(api_call *call, api_thread *thread) {
    return begin_write(call, thread, decode_map);
}

static api_outcome remove_map(api_call *call, api_thread *thread) {
    if (call->is_expiry && !store_is_idle(thread->service->maps, call->name)) {
        return drop(call, thread);
    }
    if (!check_preconditions(call)) {
        return refuse_write(call, thread);
    }
    if (!store_current(&call->turn)) {
        wire_fail(&call->error, WIRE_NO_SUCH_MAP, "there is no map named \"%s\"", call->name);
        return refuse_write(call, thread);
    }
    return end_write(call, thread, &(store_change){.kind = STORE_DELETE}, 204);
}

api_outcome delete_map(api_call *call, api_thread *thread) {
    if (!wire_decode_no_parameters(&call->wire, &call->error)) {
        return refuse(call, thread);
    }
    return write_in_turn(call, thread, remove_map);
}
