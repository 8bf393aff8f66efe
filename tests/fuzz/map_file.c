/* The input is a line of URL parameters and then a file, in the format that this program is named
 * after. */
#include <errno.h>

#include "proto/import/format.h"
#include "tests/fuzz/files.h"

static const char *format_name(void) {
    for (size_t i = 0; wire_format_at(i); i++) {
        if (strcmp(wire_format_at(i)->name, program_invocation_short_name) == 0) {
            return wire_format_at(i)->name;
        }
    }
    report_finding("the program has the name of a format");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *line_end = memchr(data, '\n', size);
    if (!line_end) {
        return -1;
    }
    int line_length = (int)(line_end - data);
    char target[256];
    (void)snprintf(target, sizeof target, "/v1/maps/file?format=%s%s%.*s", format_name(),
                   line_length > 0 ? "&" : "", line_length, (const char *)data);
    wire_text file = {(const char *)line_end + 1, size - (size_t)line_length - 1};
    check_put(target, file);
    return 0;
}
