/* tilepath serve */
#include <stdlib.h>

#include <tilepath.h>

#include "server/cli/commands.h"
#include "server/program/server.h"

typedef struct serve_flags {
    server_settings server;
    flag_list origins;
} serve_flags;

#define TEXT(field) FLAG_TEXT, offsetof(serve_flags, server.field), 0, 0
#define LIST(field) FLAG_LIST, offsetof(serve_flags, field), 0, 0
#define NUMBER(field, min, max) FLAG_NUMBER, offsetof(serve_flags, server.field), min, max

enum {
    MOST_TILES = TP_LIMIT_SIDE * TP_LIMIT_SIDE,
    MOST_HISTORY = 65536,
    LEAST_MIB = 1,
    MOST_MIB = 1 << 24,
    DAY = 24 * 60 * 60
};

static const flag flags[] = {
    {"host", "ADDRESS", TEXT(host), "127.0.0.1", "where to listen"},
    {"port", "N", NUMBER(port, 0, 65535), "8080", "the port; 0 takes a free one"},
    {"threads", "N", NUMBER(threads, 1, SERVER_MAX_THREADS), NULL,
     "event loops (default: one per core)"},
    {"max-steps", "N", NUMBER(max_steps, TP_MAX_STEPS, TP_LIMIT_STEPS), NULL,
     "the highest max_steps a query may ask for (default: 262144)"},
    {"max-tiles", "N", NUMBER(max_tiles, 1, MOST_TILES), "16777216", "the largest map"},
    {"max-memory", "MIB", NUMBER(max_memory, LEAST_MIB, MOST_MIB), "2048",
     "for maps, history and requests together"},
    {"history", "N", NUMBER(history, 0, MOST_HISTORY), "128", "past versions kept per map"},
    {"data", "DIR", TEXT(data), NULL, "keep maps on disk, in this folder"},
    {"record", "FILE", TEXT(record), NULL,
     "write the calls served to a new file, for tilepath replay"},
    {"token-file", "FILE", TEXT(token_file), NULL, "require the bearer token in this file"},
    {"read-token-file", "FILE", TEXT(read_token_file), NULL,
     "a second token, which may ask but not edit"},
    {"signing-key-file", "FILE", TEXT(signing_key_file), NULL,
     "accept JSON Web Tokens signed with this key (HS256)"},
    {"allow-origin", "ORIGIN", LIST(origins), NULL,
     "let web pages from there call; may be repeated"},
    {"access-log", "FILE", TEXT(access_log), NULL, "append a JSON line per request; - is stdout"},
    {"request-timeout", "SECONDS", NUMBER(request_timeout, 1, DAY), "10",
     "for a request's headers, or a pause in its body"},
    {"idle-timeout", "SECONDS", NUMBER(idle_timeout, 1, DAY), "120",
     "for the next request, or for a client to read"},
    {0},
};

static int serve(int count, char **arguments) {
    serve_flags given = {0};
    flags_outcome outcome = flags_read(&serve_command, count, arguments, &given);
    if (outcome != FLAGS_READ) {
        return outcome == FLAGS_ANSWERED ? EXIT_SUCCESS : EXIT_USAGE;
    }
    given.server.origins = given.origins.items;
    given.server.origin_count = given.origins.count;
    return server_run(&given.server) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command serve_command = {"serve", "Keep maps and answer queries over HTTP", flags,
                               .run = serve};
