/* The first different names that were offered, in quotes, for a message. */
#ifndef WIRE_NAMES_H
#define WIRE_NAMES_H

#include <stdbool.h>

typedef struct wire_names {
    char text[300];
    bool is_cut;
} wire_names;

void wire_names_add(wire_names *names, const char *name);

#endif
