/* The files that are built into the program: the lab, and the description of the API. */
#ifndef SERVER_API_ASSETS_H
#define SERVER_API_ASSETS_H

#include "proto/codec/buffer.h"

typedef struct asset {
    const char *path, *content_type;
    size_t size;
    const unsigned char *bytes;
} asset;

/* NULL if no file is served at that path. */
const asset *asset_find(wire_text path);

#endif
