/* From a method and a target to the step that serves them. */
#include "server/api/assets.h"
#include "server/api/steps.h"

#define TEXT(literal)                                                                              \
    { literal, sizeof(literal) - 1 }

enum { QUOTED_PATH_BYTES = 200 };

typedef struct route {
    wire_text path;
    api_step *steps[API_OTHER_METHOD + 1]; /* by method */
} route;

static const route server_routes[] = {
    {TEXT("/healthz"), {[API_GET] = get_health}},
    {TEXT("/v1"), {[API_GET] = get_about}},
    {TEXT("/v1/maps"), {[API_GET] = list_maps}},
    {{NULL, 0}, {NULL}},
};

/* These follow /v1/maps/{name}, as does each query's name. */
static const route map_routes[] = {
    {TEXT(""), {[API_GET] = get_facts, [API_PUT] = put_map, [API_DELETE] = delete_map}},
    {TEXT("/batch"), {[API_POST] = post_batch}},
    {TEXT("/carve"), {[API_POST] = post_carve}},
    {TEXT("/fill"), {[API_POST] = post_fill}},
    {TEXT("/paint"), {[API_POST] = post_paint}},
    {TEXT("/edits"), {[API_POST] = post_edits}},
    {TEXT("/tiles"), {[API_GET] = export_map}},
    {TEXT("/changes"), {[API_GET] = get_changes}},
    {{NULL, 0}, {NULL}},
};

static const route query_route = {{NULL, 0}, {[API_GET] = get_query, [API_POST] = post_query}};

static api_step get_asset;
static const route asset_route = {{NULL, 0}, {[API_GET] = get_asset}};

static const wire_text maps_prefix = TEXT("/v1/maps/");

static const route *find_in(const route *table, wire_text path) {
    for (const route *row = table; row->path.data; row++) {
        if (row->path.length == path.length &&
            (path.length == 0 || memcmp(row->path.data, path.data, path.length) == 0)) {
            return row;
        }
    }
    return NULL;
}

static wire_text skip(wire_text text, size_t count) {
    return (wire_text){text.data + count, text.length - count};
}

/* The text before the first `mark`, or all of it. */
static wire_text before(wire_text text, char mark) {
    const char *at = text.length > 0 ? memchr(text.data, mark, text.length) : NULL;
    return (wire_text){text.data, at ? (size_t)(at - text.data) : text.length};
}

static api_outcome get_asset(api_call *call, api_thread *thread) {
    const asset *file = asset_find(before(call->request.target, '?'));
    call->content_type = file->content_type;
    wire_write(&call->reply, (const char *)file->bytes, file->size);
    return answer(call, thread, 200);
}

static const route *find_for_server(wire_text path) {
    return asset_find(path) ? &asset_route : find_in(server_routes, path);
}

static const route *find_for_map(api_call *call, wire_text rest) {
    call->query_type = rest.length > 0 ? wire_query_find(skip(rest, 1)) : NULL;
    return call->query_type ? &query_route : find_in(map_routes, rest);
}

static api_outcome refuse_path(api_call *call, api_thread *thread, wire_text path, bool of_map) {
    wire_buffer *choices = &call->reply;
    WIRE_WRITE(choices, "the routes are");
    for (const route *row = of_map ? map_routes + 1 : server_routes; row->path.data; row++) {
        WIRE_WRITE(choices, " ");
        wire_write(choices, row->path.data, row->path.length);
    }
    for (size_t i = 0; of_map && wire_query_at(i); i++) {
        WIRE_WRITE(choices, " /");
        wire_write_raw(choices, wire_query_name(wire_query_at(i)));
    }
    wire_fail(&call->error, WIRE_NO_SUCH_ROUTE,
              "there is no route \"%.*s\"; %.*s%s /v1/maps/{name}",
              path.length < QUOTED_PATH_BYTES ? (int)path.length : QUOTED_PATH_BYTES,
              path.data ? path.data : "", (int)choices->length, choices->data ? choices->data : "",
              of_map ? " after" : " and those of");
    return refuse(call, thread);
}

static api_outcome refuse_method(api_call *call, api_thread *thread, const route *found) {
    if (found->steps[API_PUT]) {
        call->allow = "GET, HEAD, PUT, DELETE";
    } else if (found->steps[API_GET]) {
        call->allow = found->steps[API_POST] ? "GET, HEAD, POST" : "GET, HEAD";
    } else {
        call->allow = "POST";
    }
    wire_fail(&call->error, WIRE_METHOD_NOT_ALLOWED,
              "this route does not take that method; it takes %s", call->allow);
    return refuse(call, thread);
}

api_outcome find_route(api_call *call, api_thread *thread) {
    wire_text target = call->request.target;
    wire_text path = before(target, '?');
    call->wire = (wire_request){
        .body = call->request.body, .limits = thread->service->limits, .arena = &call->arena};
    if (path.length < target.length) {
        call->wire.query_string = skip(target, path.length + 1);
    }

    bool of_map = path.length > maps_prefix.length &&
                  memcmp(path.data, maps_prefix.data, maps_prefix.length) == 0;
    wire_text name = of_map ? before(skip(path, maps_prefix.length), '/') : (wire_text){0};
    const route *found = of_map ? find_for_map(call, skip(path, maps_prefix.length + name.length))
                                : find_for_server(path);
    if (!found) {
        return refuse_path(call, thread, path, of_map);
    }
    api_step *step = found->steps[call->request.method];
    if (!step) {
        return refuse_method(call, thread, found);
    }
    if (of_map && !wire_decode_name(name, call->name, &call->error)) {
        return refuse(call, thread);
    }
    return go_on(call, thread, step);
}
