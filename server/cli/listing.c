#include "server/cli/listing.h"

#include "proto/import/members.h"

enum { VALUES_A_LINE = 4 };

/* As JSON, so that a name can be copied into a rule, and cannot control the terminal. */
static void print_member(FILE *out, const char *before, const cJSON *entry, const char *name) {
    const cJSON *value = wire_member(entry, name);
    char *text = value ? cJSON_PrintUnformatted(value) : NULL;
    if (text) {
        (void)fprintf(out, "%s%s", before, text);
    }
    cJSON_free(text);
}

static void print_values(FILE *out, const cJSON *entry) {
    int shown = 0;
    const cJSON *value = wire_first_of(entry, "values");
    for (; value; value = value->next, shown++) {
        print_member(out, shown % VALUES_A_LINE ? ", " : "\n      ", value, "value");
        print_member(out, " ", value, "name");
        print_member(out, " of ", value, "tileset");
        print_member(out, " x", value, "count");
    }
}

static void print_entry(FILE *out, const cJSON *entry) {
    const char *type = cJSON_GetStringValue(wire_member(entry, "type"));
    (void)fputs(" ", out);
    print_member(out, " ", entry, "name");
    print_member(out, " in the world ", entry, "world");
    print_member(out, wire_member(entry, "name") ? " in " : " ", entry, "source");
    if (type) {
        (void)fprintf(out, " (%s)", type);
    }
    if (cJSON_IsFalse(wire_member(entry, "given"))) {
        (void)fputs(" (not found)", out);
    }
    print_member(out, " x", entry, "count");
    print_values(out, entry);
    (void)fputs("\n", out);
}

void listing_print(FILE *out, const cJSON *contents) {
    static const char *const lists[] = {"levels", "layers", "tilesets", "classes", "properties"};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        const cJSON *entry = wire_first_of(contents, lists[i]);
        if (entry) {
            (void)fprintf(out, "%s:\n", lists[i]);
        }
        for (; entry; entry = entry->next) {
            print_entry(out, entry);
        }
    }
    if (cJSON_IsTrue(wire_member(contents, "truncated"))) {
        (void)fputs("There is more than is listed here.\n", out);
    }
}
