/* The value of the Date header, which is written out once a second. */
#ifndef SERVER_HTTP_DATE_H
#define SERVER_HTTP_DATE_H

#include <time.h>

#include "proto/codec/buffer.h"

/* It starts as zeroes, and serves one thread. */
typedef struct http_date {
    time_t second;
    size_t length;
    char text[32];
} http_date;

/* It points into `date`. */
wire_text http_date_now(http_date *date);

#endif
