#include "server/replay/offline.h"

bool offline_open(offline_server *server, offline_settings settings) {
    memset(server, 0, sizeof *server);
    api_call_init(&server->call);
    http_parser_init(&server->parser);
    server->service = (api_service){.maps = store_create(settings.history, &server->account, NULL),
                                    .limits = settings.limits,
                                    .map_allocator = memory_allocator(&server->account)};
    return server->service.maps && tp_scratch_create(NULL, &server->scratch) == TP_OK;
}

void offline_close(offline_server *server) {
    tp_scratch_destroy(server->scratch);
    store_destroy(server->service.maps);
    http_parser_destroy(&server->parser);
    api_call_destroy(&server->call);
}

void offline_answer(offline_server *server, const http_request *request) {
    api_thread thread = {.service = &server->service,
                         .scratch = server->scratch,
                         .on_event_loop = server->on_event_loop};
    api_call_begin(&server->call, request);
    while (api_advance(&server->call, &thread) == API_NEEDS_TIME) {
        thread.on_event_loop = false;
    }
}

static void refuse_request(offline_server *server) {
    api_thread thread = {.service = &server->service, .scratch = server->scratch};
    api_refuse(&server->call, &thread, &server->parser.error);
    http_parser_reset(&server->parser);
}

http_event offline_feed(offline_server *server, wire_text *input) {
    http_event event = http_parser_feed(&server->parser, input);
    if (event == HTTP_HAS_REQUEST) {
        http_request request = http_parser_request(&server->parser);
        offline_answer(server, &request);
        http_parser_reset(&server->parser);
    } else if (event == HTTP_REFUSED) {
        refuse_request(server);
    }
    return event;
}

void offline_cut_short(offline_server *server) {
    wire_fail(&server->parser.error, WIRE_BAD_REQUEST, "the request ends too soon");
    refuse_request(server);
}
