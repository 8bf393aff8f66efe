/* The bytes that go before a reply's body. */
#ifndef SERVER_HTTP_RESPONSE_H
#define SERVER_HTTP_RESPONSE_H

#include "server/http/parser.h"

void http_write_continue(wire_buffer *out);

/* The status line and headers . */
void http_write_head(wire_buffer *out, http_reply_head head, http_reply_options options);

#endif
