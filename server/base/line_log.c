#include "server/base/line_log.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <uv.h>

enum {
    WAITING_BYTES = 4 << 20,
    WAKING_BYTES = 64 * 1024,
    FLUSH_NS = 100 * 1000 * 1000,
    PATIENCE_MS = 1000
};

struct line_log {
    int file;
    size_t most_at_once; /* that a write takes without blocking, once the file is ready */
    bool failing;
    uv_thread_t thread;

    uv_mutex_t lock;
    uv_cond_t wanted;
    atomic_bool closing;
    char *waiting; /* one of `pages`; the thread writes from the other */
    size_t waiting_length;
    char pages[2][WAITING_BYTES];
};

/* Returns the bytes written, 0 to try again, or -1 with errno set. */
static ssize_t write_some(line_log *self, wire_text lines) {
    struct pollfd ready = {.fd = self->file, .events = POLLOUT};
    if (poll(&ready, 1, PATIENCE_MS) <= 0) {
        errno = ETIMEDOUT;
        return atomic_load(&self->closing) ? -1 : 0;
    }
    size_t size = lines.length < self->most_at_once ? lines.length : self->most_at_once;
    ssize_t written = write(self->file, lines.data, size);
    return written < 0 && (errno == EINTR || errno == EAGAIN) ? 0 : written;
}

static void write_all(line_log *self, wire_text lines) {
    while (lines.length > 0) {
        ssize_t written = write_some(self, lines);
        if (written < 0) {
            /* Standard error may be the very pipe that has timed out. */
            if (!self->failing && errno != ETIMEDOUT) {
                perror("tilepath: the access log is losing lines");
            }
            self->failing = true;
            return;
        }
        self->failing = false;
        lines = (wire_text){lines.data + written, lines.length - (size_t)written};
    }
}

static void run_writer(void *argument) {
    line_log *self = argument;
    for (bool last = false; !last;) {
        uv_mutex_lock(&self->lock);
        if (self->waiting_length < WAKING_BYTES && !atomic_load(&self->closing)) {
            (void)uv_cond_timedwait(&self->wanted, &self->lock, FLUSH_NS);
        }
        last = atomic_load(&self->closing);
        wire_text lines = {self->waiting, self->waiting_length};
        self->waiting = self->pages[self->waiting == self->pages[0]];
        self->waiting_length = 0;
        uv_mutex_unlock(&self->lock);
        write_all(self, lines);
    }
}

static line_log *start_writer(int file, const struct stat *facts) {
    line_log *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->file = file;
    self->most_at_once = S_ISREG(facts->st_mode) ? WAITING_BYTES : PIPE_BUF;
    self->waiting = self->pages[0];
    if (uv_mutex_init(&self->lock) != 0 || uv_cond_init(&self->wanted) != 0 ||
        uv_thread_create(&self->thread, run_writer, self) != 0) {
        free(self);
        errno = ENOMEM;
        return NULL;
    }
    return self;
}

line_log *line_log_open(const char *path) {
    int file = strcmp(path, "-") == 0 ? dup(STDOUT_FILENO)
                                      : open(path, O_WRONLY | O_CREAT | O_APPEND, 0640);
    struct stat facts;
    line_log *self = file >= 0 && fstat(file, &facts) == 0 ? start_writer(file, &facts) : NULL;
    if (!self) {
        (void)fprintf(stderr, "tilepath: cannot open --access-log \"%s\": %s\n", path,
                      strerror(errno));
        if (file >= 0) {
            close(file);
        }
    }
    return self;
}

bool line_log_add(line_log *self, wire_text line) {
    uv_mutex_lock(&self->lock);
    size_t before = self->waiting_length;
    bool fits = line.length <= WAITING_BYTES - before;
    if (fits) {
        memcpy(self->waiting + before, line.data, line.length);
        self->waiting_length += line.length;
    }
    uv_mutex_unlock(&self->lock);
    if (before < WAKING_BYTES && before + line.length >= WAKING_BYTES) {
        uv_cond_signal(&self->wanted);
    }
    return fits;
}

void line_log_close(line_log *self) {
    if (!self) {
        return;
    }
    uv_mutex_lock(&self->lock);
    atomic_store(&self->closing, true);
    uv_mutex_unlock(&self->lock);
    uv_cond_signal(&self->wanted);
    uv_thread_join(&self->thread);
    uv_cond_destroy(&self->wanted);
    uv_mutex_destroy(&self->lock);
    close(self->file);
    free(self);
}
