/* A file of lines that a thread of its own writes, so that a slow disk or pipe holds up nobody. */
#ifndef SERVER_BASE_LINE_LOG_H
#define SERVER_BASE_LINE_LOG_H

#include "proto/codec/buffer.h"

typedef struct line_log line_log;

/* Appends to the file, or to standard output for "-". NULL on failure, with the cause on stderr. */
line_log *line_log_open(const char *path);

/* From any thread. False if the line is dropped, because too many are waiting to be written. */
bool line_log_add(line_log *self, wire_text line);

/* Writes what is waiting, unless the file has stopped taking it. NULL is allowed. */
void line_log_close(line_log *self);

#endif
