/* The input is a line with the fields of a PUT body, then a level, and after any form feed the
 * external tileset "a.tsx". The program is named after the format, as in ldtk_rules. */
#include <errno.h>

#include "tests/fuzz/files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *fields = (const char *)data;
    const char *end = fields + size;
    const char *line_end = memchr(fields, '\n', size);
    if (!line_end) {
        return -1;
    }
    const char *file = line_end + 1;
    const char *feed = memchr(file, '\f', (size_t)(end - file));
    wire_buffer body;
    wire_buffer_init(&body, NULL);
    WIRE_WRITE(&body, "{\"format\":");
    wire_write_string(&body, program_invocation_short_name,
                      strcspn(program_invocation_short_name, "_"));
    WIRE_WRITE(&body, ",\"file\":");
    wire_write_string(&body, file, (size_t)((feed ? feed : end) - file));
    if (feed) {
        WIRE_WRITE(&body, ",\"tilesets\":{\"a.tsx\":");
        wire_write_string(&body, feed + 1, (size_t)(end - feed - 1));
        WIRE_WRITE(&body, "}");
    }
    WIRE_WRITE(&body, ",");
    wire_write(&body, fields, (size_t)(line_end - fields));
    WIRE_WRITE(&body, "}");
    check_put("/v1/maps/file", (wire_text){body.data, body.length});
    wire_buffer_free(&body);
    return 0;
}
