/* The socket is polled rather than wrapped in a libuv stream, which would queue writes without
 * bound and read up to 32 times from one client before looking at the next. */
#include "server/net/connection.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/http/response.h"
#include "server/net/access_log.h"
#include "server/net/dispatch.h"
#include "server/net/outbox.h"
#include "server/net/waiting.h"

enum {
    COPIED_REPLY_BYTES = 16 * 1024, /* a larger one is sent from where it was written */
    TURN_OUTPUT_BYTES = 32 * 1024,
    STOPPING_LINGER_MS = 500
};

/* What to watch for the end of a stream, and for a reset, without reading. libuv has no such events
 * on kqueue, so there a connection watches nothing, and looks at its socket in each sweep. */
#if defined(__linux__) && !defined(TP_PORTABLE)
enum { END_EVENTS = UV_DISCONNECT, RESET_EVENTS = UV_PRIORITIZED };
#else
enum { END_EVENTS = 0, RESET_EVENTS = 0 };
#endif

typedef enum phase {
    RECEIVING, /* or idle, if there is no job */
    SERVING,   /* the job is with another thread, or in a queue */
    ANSWERED,  /* the job is back, and earlier replies are still being sent */
    FINISHING, /* the last reply is being sent */
    LINGERING, /* reading and discarding: closing on unread bytes would destroy the last reply */
    ABANDONED  /* the client left while SERVING */
} phase;

/* What the deadline is for. */
typedef enum wait_kind {
    NO_WAIT,
    FOR_REQUEST,
    FOR_HEAD,
    FOR_BODY,
    FOR_READER,
    FOR_CLOSE
} wait_kind;

struct connection {
    uint64_t deadline;
    connection *next, *previous;
    loop *home;
    int socket;
    int watched;
    phase phase;
    wait_kind waiting;
    bool linger;
    bool probed; /* the first byte of the next reply has been sent ahead */
    job *job;
    stash unread; /* pipelined requests that have been received, and wait for their turn */
    outbox unsent;
    client_address address; /* only with an access log */
    task arrival;
    uv_poll_t watcher;
};

static void on_ready(uv_poll_t *watcher, int status, int events);
static void on_answered(job *done);

static memory_account *account_of(const connection *self) {
    return self->home->settings.service->account;
}

/* ---- Closing ---- */

static void on_closed(uv_handle_t *watcher) {
    free(OWNER_OF(watcher, connection, watcher));
}

static void close_now(connection *self) {
    if (self->phase == SERVING || self->phase == ABANDONED) {
        self->phase = ABANDONED;
        self->deadline = UINT64_MAX;
        uv_poll_stop(&self->watcher);
        dispatch_abandon(self->job);
        return;
    }
    *(self->previous ? &self->previous->next : &self->home->connections) = self->next;
    if (self->next) {
        self->next->previous = self->previous;
    }
    atomic_fetch_sub(&self->home->settings.tally->connections, 1);
    job_give_back(self->job);
    stash_keep(&self->unread, (wire_text){0}, account_of(self));
    outbox_clear(&self->unsent, account_of(self));
    uv_close((uv_handle_t *)&self->watcher, on_closed);
    close(self->socket);
}

/* ---- Requests and replies ---- */

static void count_and_log(connection *self) {
    loop *home = self->home;
    home->clock = uv_hrtime();
    uint64_t taken = home->clock - self->job->started;
    metrics_count(home->settings.tally, &self->job->call, taken);
    if (home->settings.access_log) {
        access_log_write(self->job, &self->address, taken);
    }
}

static void write_reply(connection *self, bool more_input) {
    count_and_log(self);
    job *done = self->job;
    wire_buffer *output = &self->home->output;
    http_reply_options options = done->parser.progress.reply;
    options.shared_with = access_shared_with(self->home->settings.access, &done->parser);
    options.date = http_date_now(&self->home->date);
    if (self->home->stopping && !more_input) {
        options.keep_alive = false;
        self->linger = true;
    }
    self->job = NULL;
    self->phase = options.keep_alive ? RECEIVING : FINISHING;
    self->linger |= !options.keep_alive && more_input;
    self->waiting = NO_WAIT;

    http_write_head(output, api_reply_head(&done->call), options);
    size_t length = options.head_only ? 0 : done->call.reply.length;
    if (length > COPIED_REPLY_BYTES) {
        self->unsent.large = done;
    } else {
        wire_write(output, done->call.reply.data, length);
        job_give_back(done);
    }
}

/* Answers a request that cannot be read to its end, after which the connection is of no use. */
static void refuse_request(connection *self, const wire_error *error) {
    self->home->clock = uv_hrtime();
    dispatch_refusal(self->job, error);
    self->job->parser.progress.reply.keep_alive = false;
    self->linger = true;
    self->phase = ANSWERED;
}

static void parse(connection *self, wire_text *input) {
    if (!self->job) {
        http_skip_blank_lines(input);
        if (input->length == 0) {
            return;
        }
        self->job = job_take(self->home, on_answered, self);
    }
    if (!self->job) {
        self->phase = FINISHING;
        return;
    }
    switch (http_parser_feed(&self->job->parser, input)) {
    case HTTP_NEEDS_INPUT:
        break;
    case HTTP_EXPECTS_CONTINUE:
        http_write_continue(&self->home->output);
        break;
    case HTTP_HAS_REQUEST:
        self->phase = dispatch_request(self->job) ? ANSWERED : SERVING;
        break;
    case HTTP_REFUSED:
        refuse_request(self, &self->job->parser.error);
        break;
    }
}

/* Serves requests into the loop's output until the input or the connection's turn runs out. */
static void serve(connection *self, wire_text *input) {
    self->home->clock = uv_hrtime();
    uint64_t turn_end = self->home->clock + LOOP_TURN_NS;
    do {
        if (self->phase == RECEIVING) {
            parse(self, input);
        }
        if (self->phase == ANSWERED) {
            write_reply(self, input->length > 0);
        }
    } while (input->length > 0 && self->phase == RECEIVING && !self->unsent.large &&
             self->home->output.length < TURN_OUTPUT_BYTES && self->home->clock < turn_end);
    if (self->phase == FINISHING || self->phase == LINGERING) {
        input->length = 0;
    }
}

/* ---- Waiting ---- */

static wait_kind next_wait(const connection *self) {
    if (!outbox_is_empty(&self->unsent)) {
        return FOR_READER;
    }
    if (self->phase == LINGERING) {
        return FOR_CLOSE;
    }
    if (self->phase != RECEIVING || self->unread.rest.length > 0) {
        return NO_WAIT;
    }
    if (!self->job) {
        return FOR_REQUEST;
    }
    return self->job->parser.progress.part < HTTP_PART_BODY ? FOR_HEAD : FOR_BODY;
}

static void set_deadline(connection *self, wait_kind waiting, size_t bytes_moved) {
    loop *home = self->home;
    uint64_t allowed = home->settings.request_timeout_ms;
    if (waiting == FOR_REQUEST || waiting == FOR_READER) {
        allowed = home->settings.idle_timeout_ms;
    } else if (waiting == FOR_CLOSE && home->stopping) {
        allowed = STOPPING_LINGER_MS;
    }
    uint64_t latest = uv_now(&home->events) + allowed;
    if (waiting == NO_WAIT) {
        self->deadline = UINT64_MAX;
    } else if (waiting != self->waiting) {
        self->deadline = latest;
    } else if (waiting == FOR_BODY || waiting == FOR_READER) {
        /* Each byte earns a millisecond, so a trickle cannot hold a connection for ever. */
        uint64_t earned = self->deadline + bytes_moved;
        self->deadline = earned < latest ? earned : latest;
    }
    self->waiting = waiting;
}

static void watch(connection *self, int events) {
    if (events != self->watched) {
        self->watched = events;
        uv_poll_start(&self->watcher, events, on_ready);
    }
}

/* Ends a turn by deciding what the connection waits for. */
static void rest(connection *self, size_t bytes_moved) {
    if (self->phase == FINISHING && outbox_is_empty(&self->unsent)) {
        if (!self->linger || shutdown(self->socket, SHUT_WR) != 0) {
            close_now(self);
            return;
        }
        self->phase = LINGERING;
    }
    wait_kind waiting = next_wait(self);
    if (waiting == FOR_REQUEST && self->home->stopping) {
        close_now(self);
        return;
    }
    set_deadline(self, waiting, bytes_moved);
    if (waiting == FOR_READER) {
        watch(self, UV_WRITABLE); /* and not reading is the back-pressure */
    } else if (self->phase == SERVING) {
        /* Most clients are silent now, so leaving it as it is saves a call. */
        watch(self, self->watched == UV_READABLE ? UV_READABLE : END_EVENTS);
    } else {
        /* A socket with room is writable at once, which puts unread requests next in line. */
        watch(self, waiting == NO_WAIT ? UV_WRITABLE : UV_READABLE);
    }
}

/* ---- Turns ---- */

/* `received` is empty unless `unread` and `unsent` both are. */
static void take_turn(connection *self, wire_text received) {
    wire_buffer *output = &self->home->output;
    wire_text input = received.length > 0 ? received : self->unread.rest;
    if (outbox_is_empty(&self->unsent)) {
        serve(self, &input);
    }
    wire_text fresh = {output->data, output->length};
    if (self->probed && fresh.length > 0) {
        fresh = (wire_text){fresh.data + 1, fresh.length - 1};
        self->probed = false;
    }
    ssize_t sent =
        output->failed ? -1 : outbox_send(&self->unsent, self->socket, fresh, account_of(self));
    wire_buffer_truncate(output, 0);
    if (sent < 0 || !stash_keep(&self->unread, input, account_of(self))) {
        close_now(self);
    } else {
        rest(self, received.length + (size_t)sent);
    }
}

static void receive(connection *self) {
    char *input = self->home->input;
    ssize_t length = recv(self->socket, input, LOOP_INPUT_BYTES, 0);
    if (length > 0) {
        take_turn(self, (wire_text){input, (size_t)length});
    } else if (length < 0 && (errno == EAGAIN || errno == EINTR)) {
        rest(self, 0);
    } else if (length == 0 && self->job) {
        wire_error error;
        wire_fail(&error, WIRE_BAD_REQUEST, "the connection was closed in the middle of a request");
        refuse_request(self, &error);
        take_turn(self, (wire_text){0});
    } else {
        close_now(self);
    }
}

/* The end of the client's stream may mean that it has gone, or only that it has sent all that it
 * means to. Only sending tells which, as a closed socket answers with a reset. So this sends the
 * byte with which every reply begins, and then watches for nothing but an error. */
static void probe(connection *self) {
    ssize_t sent = self->probed ? -1 : send(self->socket, "H", 1, 0);
    if (sent < 0 && (self->probed || errno != EAGAIN)) {
        close_now(self);
        return;
    }
    self->probed = sent == 1;
    watch(self, RESET_EVENTS);
}

static bool is_reset(const connection *self) {
    int failure = 0;
    socklen_t size = sizeof failure;
    return getsockopt(self->socket, SOL_SOCKET, SO_ERROR, &failure, &size) != 0 || failure != 0;
}

/* Does the work of END_EVENTS and RESET_EVENTS where there are none. The end of the stream may be
 * hidden behind unread requests, so those call for a probe too. */
static void look_if_unwatched(connection *self) {
    if (self->phase != SERVING || self->watched != 0) {
        return;
    }
    char next = 0;
    ssize_t length = recv(self->socket, &next, 1, MSG_PEEK);
    if ((length < 0 && errno != EAGAIN && errno != EINTR) || is_reset(self)) {
        close_now(self);
    } else if (length >= 0 && !self->probed) {
        probe(self);
    }
}

static void on_ready(uv_poll_t *watcher, int status, int events) {
    connection *self = OWNER_OF(watcher, connection, watcher);
    if (status < 0) {
        close_now(self);
    } else if (events & UV_WRITABLE) {
        take_turn(self, (wire_text){0});
    } else if (self->phase == SERVING && self->watched == UV_READABLE) {
        watch(self, END_EVENTS);
        look_if_unwatched(self);
    } else if (self->phase == SERVING) {
        probe(self);
    } else {
        receive(self);
    }
}

static void on_answered(job *done) {
    connection *client = done->client;
    bool abandoned = client->phase == ABANDONED;
    client->phase = ANSWERED;
    if (abandoned) {
        count_and_log(client);
        close_now(client);
    } else {
        take_turn(client, (wire_text){0});
    }
}

static void expire(connection *self) {
    if (self->waiting != FOR_HEAD && self->waiting != FOR_BODY) {
        close_now(self);
        return;
    }
    wire_error error;
    wire_fail(&error, WIRE_TIMEOUT, "the request's %s came too slowly",
              self->waiting == FOR_HEAD ? "headers" : "body");
    refuse_request(self, &error);
    take_turn(self, (wire_text){0});
}

void connections_expire(loop *home) {
    uint64_t now = uv_now(&home->events);
    bool out_of_time = home->stopping && now >= home->stop_deadline;
    for (connection *each = home->connections, *next = NULL; each; each = next) {
        next = each->next;
        if (now >= each->deadline || (out_of_time && each->phase != SERVING)) {
            expire(each);
        } else {
            look_if_unwatched(each);
        }
    }
}

void connections_wind_down(loop *home) {
    for (connection *each = home->connections, *next = NULL; each; each = next) {
        next = each->next;
        if (each->waiting == FOR_REQUEST) {
            receive(each); /* a request may have just arrived */
        } else if (each->phase == SERVING) {
            waiting_stop(each->job);
        } else if (each->waiting == FOR_CLOSE) {
            each->deadline = uv_now(&home->events) + STOPPING_LINGER_MS;
        }
    }
}

/* ---- Opening ---- */

static void arrive(task *arrival, tp_scratch *unused) {
    (void)unused;
    connection *self = OWNER_OF(arrival, connection, arrival);
    loop *home = self->home;
    if (uv_poll_init_socket(&home->events, &self->watcher, self->socket) != 0) {
        atomic_fetch_sub(&home->settings.tally->connections, 1);
        close(self->socket);
        free(self);
        return;
    }
    metrics_add(&home->settings.tally->accepted, 1);
    if (home->settings.access_log) {
        self->address = access_log_address(self->socket);
    }
    self->next = home->connections;
    if (self->next) {
        self->next->previous = self;
    }
    home->connections = self;
    rest(self, 0);
}

void connection_open(loop *home, int socket, bool on_its_thread) {
    connection *self = malloc(sizeof *self);
    if (!self) {
        close(socket);
        return;
    }
    *self = (connection){.home = home, .socket = socket, .arrival.run = arrive};
    atomic_fetch_add(&home->settings.tally->connections, 1);
    if (on_its_thread) {
        arrive(&self->arrival, NULL);
    } else {
        mailbox_post(&home->mail, &self->arrival);
    }
}
