/* From a method and a target to the step that serves them. */
#include "server/api/routes.h"

#include "server/api/assets.h"
#include "server/api/metrics.h"
#include "server/api/steps.h"

#define TEXT(literal)                                                                              \
    { literal, sizeof(literal) - 1 }

enum { QUOTED_PATH_BYTES = 200 };

typedef struct route {
    wire_text path;
    api_right right;                   /* for GET and POST. PUT and DELETE always manage */
    api_step *steps[METHOD_OTHER + 1]; /* by method */
} route;

static api_step get_asset;

enum { ASSET_ROUTE = 1, FIRST_SERVER_ROUTE, FIRST_MAP_ROUTE = 6, FIRST_QUERY_ROUTE = 14 };

static const route routes[FIRST_QUERY_ROUTE + 1] = {
    [API_UNKNOWN_ROUTE] = {TEXT("unknown"), API_ANY_TOKEN, {NULL}},
    [ASSET_ROUTE] = {TEXT("static"), API_NO_TOKEN, {[METHOD_GET] = get_asset}},

    [FIRST_SERVER_ROUTE] = {TEXT("/healthz"), API_NO_TOKEN, {[METHOD_GET] = get_health}},
    {TEXT("/metrics"), API_RIGHT_TO_MONITOR, {[METHOD_GET] = get_metrics}},
    {TEXT("/v1"), API_ANY_TOKEN, {[METHOD_GET] = get_about}},
    {TEXT("/v1/maps"), API_ANY_TOKEN, {[METHOD_GET] = list_maps}},

    /* These follow /v1/maps/{name}. */
    [FIRST_MAP_ROUTE] =
        {TEXT(""),
         API_RIGHT_TO_QUERY,
         {[METHOD_GET] = get_facts, [METHOD_PUT] = put_map, [METHOD_DELETE] = delete_map}},
    {TEXT("/batch"), API_RIGHT_TO_QUERY, {[METHOD_POST] = post_batch}},
    {TEXT("/carve"), API_RIGHT_TO_EDIT, {[METHOD_POST] = post_carve}},
    {TEXT("/fill"), API_RIGHT_TO_EDIT, {[METHOD_POST] = post_fill}},
    {TEXT("/paint"), API_RIGHT_TO_EDIT, {[METHOD_POST] = post_paint}},
    {TEXT("/edits"), API_RIGHT_TO_EDIT, {[METHOD_POST] = post_edits}},
    {TEXT("/tiles"), API_RIGHT_TO_READ, {[METHOD_GET] = export_map}},
    {TEXT("/changes"), API_RIGHT_TO_READ, {[METHOD_GET] = get_changes}},

    /* One row serves every query with a GET form, though each has a number of its own. */
    [FIRST_QUERY_ROUTE] = {TEXT("/"),
                           API_RIGHT_TO_QUERY,
                           {[METHOD_GET] = get_query, [METHOD_POST] = post_query}},
};

static const route posted_query = {TEXT("/"), API_RIGHT_TO_QUERY, {[METHOD_POST] = post_query}};

static const wire_text maps_prefix = TEXT("/v1/maps/");

static const route *row_of(unsigned number) {
    if (number < FIRST_QUERY_ROUTE) {
        return &routes[number];
    }
    return wire_query_has_url_form(wire_query_at(number - FIRST_QUERY_ROUTE))
               ? &routes[FIRST_QUERY_ROUTE]
               : &posted_query;
}

static wire_text skip(wire_text text, size_t count) {
    return (wire_text){text.data + count, text.length - count};
}

/* The text before the first `mark`, or all of it. */
static wire_text before(wire_text text, char mark) {
    const char *at = text.length > 0 ? memchr(text.data, mark, text.length) : NULL;
    return (wire_text){text.data, at ? (size_t)(at - text.data) : text.length};
}

static unsigned find_between(unsigned first, unsigned end, wire_text path) {
    for (unsigned number = first; number < end; number++) {
        if (routes[number].path.length == path.length &&
            (path.length == 0 || memcmp(routes[number].path.data, path.data, path.length) == 0)) {
            return number;
        }
    }
    return API_UNKNOWN_ROUTE;
}

static unsigned find_for_map(wire_text rest) {
    const wire_query_type *type = rest.length > 0 ? wire_query_find(skip(rest, 1)) : NULL;
    if (!type) {
        return find_between(FIRST_MAP_ROUTE, FIRST_QUERY_ROUTE, rest);
    }
    unsigned index = 0;
    while (wire_query_at(index) != type) {
        index++;
    }
    return FIRST_QUERY_ROUTE + index;
}

/* `name` is left alone unless the path is a map's. */
static unsigned find_number(wire_text path, wire_text *name) {
    if (path.length > maps_prefix.length &&
        memcmp(path.data, maps_prefix.data, maps_prefix.length) == 0) {
        *name = before(skip(path, maps_prefix.length), '/');
        return find_for_map(skip(path, maps_prefix.length + name->length));
    }
    unsigned number = find_between(FIRST_SERVER_ROUTE, FIRST_MAP_ROUTE, path);
    return number == API_UNKNOWN_ROUTE && asset_find(path) ? ASSET_ROUTE : number;
}

unsigned api_route_of(wire_text target) {
    wire_text name;
    return find_number(before(target, '?'), &name);
}

unsigned api_route_count(void) {
    unsigned queries = 0;
    while (wire_query_at(queries)) {
        queries++;
    }
    return FIRST_QUERY_ROUTE + queries;
}

api_right api_right_needed(const http_request *request, wire_text *map) {
    *map = (wire_text){0};
    unsigned number = find_number(before(request->target, '?'), map);
    bool manages = request->method == METHOD_PUT || request->method == METHOD_DELETE;
    return manages ? API_RIGHT_TO_MANAGE : row_of(number)->right;
}

static void write_last_part(wire_buffer *out, unsigned number) {
    wire_write(out, row_of(number)->path.data, row_of(number)->path.length);
    if (number >= FIRST_QUERY_ROUTE) {
        wire_write_raw(out, wire_query_name(wire_query_at(number - FIRST_QUERY_ROUTE)));
    }
}

void api_write_route(wire_buffer *out, unsigned number) {
    if (number >= FIRST_MAP_ROUTE) {
        WIRE_WRITE(out, "/v1/maps/{name}");
    }
    write_last_part(out, number);
}

static api_outcome get_asset(api_call *call, api_thread *thread) {
    const asset *file = asset_find(before(call->request.target, '?'));
    call->content_type = file->content_type;
    wire_write(&call->reply, (const char *)file->bytes, file->size);
    return answer(call, thread, 200);
}

static api_outcome refuse_path(api_call *call, api_thread *thread, wire_text path, bool of_map) {
    wire_buffer *choices = &call->reply;
    WIRE_WRITE(choices, "the routes are");
    unsigned end = of_map ? api_route_count() : FIRST_MAP_ROUTE;
    for (unsigned each = of_map ? FIRST_MAP_ROUTE + 1 : FIRST_SERVER_ROUTE; each < end; each++) {
        WIRE_WRITE(choices, " ");
        write_last_part(choices, each);
    }
    wire_fail(&call->error, WIRE_NO_SUCH_ROUTE,
              "there is no route \"%.*s\"; %.*s%s /v1/maps/{name}",
              path.length < QUOTED_PATH_BYTES ? (int)path.length : QUOTED_PATH_BYTES,
              path.data ? path.data : "", (int)choices->length, choices->data ? choices->data : "",
              of_map ? " after" : " and those of");
    return refuse(call, thread);
}

static api_outcome refuse_method(api_call *call, api_thread *thread, const route *found) {
    if (found->steps[METHOD_PUT]) {
        call->allow = "GET, HEAD, PUT, DELETE";
    } else if (found->steps[METHOD_GET]) {
        call->allow = found->steps[METHOD_POST] ? "GET, HEAD, POST" : "GET, HEAD";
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

    wire_text name = {0};
    call->route = find_number(path, &name);
    call->query_type =
        call->route >= FIRST_QUERY_ROUTE ? wire_query_at(call->route - FIRST_QUERY_ROUTE) : NULL;
    if (call->route == API_UNKNOWN_ROUTE) {
        return refuse_path(call, thread, path, name.data != NULL);
    }
    const route *found = row_of(call->route);
    api_step *step = found->steps[call->request.method];
    if (!step) {
        return refuse_method(call, thread, found);
    }
    if (name.data && !wire_decode_name(name, call->name, &call->error)) {
        return refuse(call, thread);
    }
    /* Whether a signed token allows a PUT is known only once its body has been read. */
    bool is_admitted = !call->grant || call->request.method != METHOD_PUT;
    if (name.data && is_admitted && !call->is_expiry) {
        store_touch(thread->service->maps, call->name);
    }
    return go_on(call, thread, step);
}
