#include "server/api/assets.h"

static const asset assets[] = {
#include "assets.inc"
    {0},
};

const asset *asset_find(wire_text path) {
    for (const asset *row = assets; row->path; row++) {
        if (strlen(row->path) == path.length && memcmp(row->path, path.data, path.length) == 0) {
            return row;
        }
    }
    return NULL;
}
