#include "server/net/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <unistd.h>

#include "server/net/connection.h"

enum { BACKLOG = 65535, ACCEPTS_PER_TURN = 32, RETRY_MS = 50, PORT_TEXT_SIZE = 8 };

static const int enabled = 1;

static void on_ready(uv_poll_t *watcher, int status, int events);

static unsigned load_of(const loop *home) {
    return atomic_load(&home->settings.tally->connections);
}

static loop *least_busy(const listener *self) {
    loop *best = self->loops[0];
    for (unsigned i = 1; i < self->loop_count; i++) {
        if (load_of(self->loops[i]) < load_of(best)) {
            best = self->loops[i];
        }
    }
    return best;
}

/* False if the system has no room for another socket. */
static bool accept_some(const listener *self, int most) {
    for (int i = 0; i < most; i++) {
        int socket = accept(self->socket, NULL, NULL);
        if (socket < 0) {
            return errno != EMFILE && errno != ENFILE && errno != ENOBUFS && errno != ENOMEM;
        }
        (void)setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &enabled, sizeof enabled);
        loop *home = least_busy(self);
        connection_open(home, socket, home == self->loops[0]);
    }
    return true;
}

static void on_retry(uv_timer_t *retry) {
    uv_poll_start(&OWNER_OF(retry, listener, retry)->watcher, UV_READABLE, on_ready);
}

static void on_ready(uv_poll_t *watcher, int status, int events) {
    (void)events;
    listener *self = OWNER_OF(watcher, listener, watcher);
    if (status < 0 || !accept_some(self, ACCEPTS_PER_TURN)) {
        /* The client stays in the backlog, so polling on would spin. */
        uv_poll_stop(watcher);
        uv_timer_start(&self->retry, on_retry, RETRY_MS, 0);
    }
}

/* Returns the socket, or a libuv error. */
static int listen_at(const struct addrinfo *address) {
    int opened = socket(address->ai_family, address->ai_socktype, address->ai_protocol);
    if (opened >= 0 &&
        setsockopt(opened, SOL_SOCKET, SO_REUSEADDR, &enabled, sizeof enabled) == 0 &&
        bind(opened, address->ai_addr, address->ai_addrlen) == 0 && listen(opened, BACKLOG) == 0) {
        return opened;
    }
    int failure = uv_translate_sys_error(errno);
    if (opened >= 0) {
        close(opened);
    }
    return failure;
}

static int open_socket(const char *host, unsigned port) {
    char service[PORT_TEXT_SIZE];
    (void)snprintf(service, sizeof service, "%u", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses = NULL;
    int failure = getaddrinfo(host, service, &hints, &addresses);
    if (failure) {
        (void)fprintf(stderr, "tilepath: cannot find --host \"%s\": %s\n", host,
                      gai_strerror(failure));
        return -1;
    }
    /* A port in use must not send us on to the host's next address. */
    int opened = UV_EADDRNOTAVAIL;
    for (const struct addrinfo *each = addresses; each && opened < 0 && opened != UV_EADDRINUSE;
         each = each->ai_next) {
        opened = listen_at(each);
    }
    freeaddrinfo(addresses);
    if (opened < 0) {
        (void)fprintf(stderr, "tilepath: cannot listen on %s port %u: %s; choose another --%s\n",
                      host, port, uv_strerror(opened),
                      opened == UV_EADDRINUSE || opened == UV_EACCES ? "port" : "host");
    }
    return opened;
}

typedef union any_address {
    struct sockaddr_in6 six;
    struct sockaddr_in four;
    struct sockaddr any;
} any_address;

static bool is_loopback(const any_address *address) {
    if (address->any.sa_family == AF_INET) {
        return ntohl(address->four.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    }
    const struct in6_addr *six = &address->six.sin6_addr;
    return IN6_IS_ADDR_LOOPBACK(six) ||
           (IN6_IS_ADDR_V4MAPPED(six) && six->s6_addr[12] == IN_LOOPBACKNET);
}

static bool describe(listener *self) {
    any_address address = {0};
    socklen_t size = sizeof address;
    char host[64];
    char port[PORT_TEXT_SIZE];
    if (getsockname(self->socket, &address.any, &size) != 0 ||
        getnameinfo(&address.any, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
        return false;
    }
    self->loopback = is_loopback(&address);
    bool bracket = address.any.sa_family == AF_INET6;
    (void)snprintf(self->url, sizeof self->url, "http://%s%s%s:%s", bracket ? "[" : "", host,
                   bracket ? "]" : "", port);
    return true;
}

bool listener_open(listener *self, const char *host, unsigned port, loop *const *loops,
                   unsigned loop_count) {
    *self = (listener){.socket = open_socket(host, port), .loops = loops, .loop_count = loop_count};
    if (self->socket < 0) {
        return false;
    }
    uv_loop_t *events = &loops[0]->events;
    if (!describe(self) || uv_poll_init_socket(events, &self->watcher, self->socket) != 0) {
        perror("tilepath: cannot watch the listening socket");
        close(self->socket);
        return false;
    }
    uv_timer_init(events, &self->retry);
    uv_poll_start(&self->watcher, UV_READABLE, on_ready);
    return true;
}

void listener_close(listener *self) {
    accept_some(self, BACKLOG);
    uv_close((uv_handle_t *)&self->retry, NULL);
    uv_close((uv_handle_t *)&self->watcher, NULL);
    close(self->socket);
}
