#include "proto/import/names.h"

#include <stdio.h>
#include <string.h>

void wire_names_add(wire_names *names, const char *name) {
    static const char more[] = " and more";
    char quoted[72];
    if (names->is_cut) {
        return;
    }
    size_t length = (size_t)snprintf(quoted, sizeof quoted, "\"%.64s\"", name);
    if (strstr(names->text, quoted)) {
        return;
    }
    size_t used = strlen(names->text);
    size_t room = sizeof names->text - used;
    names->is_cut = 2 + length + sizeof more > room;
    (void)snprintf(names->text + used, room, "%s%s", used && !names->is_cut ? ", " : "",
                   names->is_cut ? more : quoted);
}
