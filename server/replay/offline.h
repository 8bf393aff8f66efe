/* The server's parser and routes on one thread, with no socket. */
#ifndef SERVER_REPLAY_OFFLINE_H
#define SERVER_REPLAY_OFFLINE_H

#include "server/api/api.h"
#include "server/http/parser.h"

/* The flags that decide which calls are refused. */
typedef struct offline_settings {
    wire_limits limits;
    uint32_t history;
} offline_settings;

/* It must not move while it is open. */
typedef struct offline_server {
    api_call call;      /* the last that was answered */
    bool on_event_loop; /* begin each call as an event loop does, and end it as a worker does */

    memory_account account;
    api_service service;
    tp_scratch *scratch;
    http_parser parser;
} offline_server;

/* False when out of memory. Close it either way. */
bool offline_open(offline_server *server, offline_settings settings);
void offline_close(offline_server *server);

void offline_answer(offline_server *server, const http_request *request);

/* http_parser_feed(). After HTTP_HAS_REQUEST or HTTP_REFUSED, `call` has the answer and the next
 * bytes begin a new request. */
http_event offline_feed(offline_server *server, wire_text *input);

/* Answers a request that has been fed only in part with an error. */
void offline_cut_short(offline_server *server);

#endif
