#include "server/cli/flags.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tilepath.h>

enum { HELP_COLUMN = 30, LABEL_SIZE = 64 };

void flags_print_version(void) {
    printf("tilepath %s (engine %" PRId32 ")\n", tp_release(), tp_engine());
}

static void print_help(const command *owner) {
    printf("Usage: tilepath %s%s%s [flags]\n\n%s.\n\n", owner->name, owner->operand ? " " : "",
           owner->operand ? owner->operand : "", owner->summary);
    for (const flag *row = owner->flags; row->name; row++) {
        int width = printf("  --%s %s", row->name, row->value_name);
        printf("%*s%s", HELP_COLUMN - width, "", row->help);
        if (row->fallback) {
            printf(" (default: %s)", row->fallback);
        }
        printf("\n");
    }
    printf("%-*sprint this help\n", HELP_COLUMN, "  --help");
    printf("%-*sprint the release and the engine number\n", HELP_COLUMN, "  --version");
    printf("\nA flag that is not given is read from the environment: --some-flag from "
           "TILEPATH_SOME_FLAG.\n");
}

static bool add_to_list(flag_list *list, const flag *row, const char *text) {
    if (list->count == FLAG_LIST_ITEMS) {
        (void)fprintf(stderr, "tilepath: --%s may be given %d times at most\n", row->name,
                      FLAG_LIST_ITEMS);
        return false;
    }
    list->items[list->count++] = text;
    return true;
}

/* `variable` is the one that `text` came from, or NULL. */
static bool set_flag(const flag *row, const char *text, const char *variable, void *settings) {
    void *field = (char *)settings + row->offset;
    if (row->type == FLAG_LIST) {
        return add_to_list(field, row, text);
    }
    if (row->type == FLAG_TEXT) {
        memcpy(field, &text, sizeof text);
        return true;
    }
    unsigned long long number = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] != '\0' || number < row->min || number > row->max) {
        (void)fprintf(
            stderr,
            "tilepath: %s%s must be a whole number from %" PRIu32 " to %" PRIu32 "; got \"%s\"\n",
            variable ? "" : "--", variable ? variable : row->name, row->min, row->max, text);
        return false;
    }
    uint32_t value = (uint32_t)number;
    memcpy(field, &value, sizeof value);
    return true;
}

static const flag *find_flag(const command *owner, const char *argument) {
    if (strncmp(argument, "--", 2) != 0) {
        return NULL;
    }
    const char *name = argument + 2;
    size_t size = strcspn(name, "=");
    for (const flag *row = owner->flags; row->name; row++) {
        if (strlen(row->name) == size && memcmp(row->name, name, size) == 0) {
            return row;
        }
    }
    return NULL;
}

/* An empty variable counts as unset, which is what compose files make of a missing one. */
static bool set_absent_flag(const flag *row, void *settings) {
    char variable[LABEL_SIZE];
    (void)snprintf(variable, sizeof variable, "TILEPATH_%s", row->name);
    for (char *letter = variable; *letter; letter++) {
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    }
    const char *value = getenv(variable);
    if (value && *value) {
        return set_flag(row, value, variable, settings);
    }
    return !row->fallback || set_flag(row, row->fallback, NULL, settings);
}

flags_outcome flags_read(const command *owner, int count, char **arguments, void *settings) {
    uint64_t given = 0; /* a bit for each row */
    bool lacks_operand = owner->operand != NULL;
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i];
        if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            print_help(owner);
            return FLAGS_ANSWERED;
        }
        if (strcmp(argument, "--version") == 0) {
            flags_print_version();
            return FLAGS_ANSWERED;
        }
        if (lacks_operand && argument[0] != '-') {
            memcpy((char *)settings + owner->operand_offset, &argument, sizeof argument);
            lacks_operand = false;
            continue;
        }
        const flag *row = find_flag(owner, argument);
        if (!row) {
            (void)fprintf(stderr, "tilepath: unknown flag \"%s\"; see tilepath %s --help\n",
                          argument, owner->name);
            return FLAGS_REFUSED;
        }
        const char *value = strchr(argument, '=');
        if (value) {
            value++;
        } else if (i + 1 < count) {
            value = arguments[++i];
        }
        if (!value || !*value) {
            (void)fprintf(stderr, "tilepath: --%s needs a value: --%s %s\n", row->name, row->name,
                          row->value_name);
            return FLAGS_REFUSED;
        }
        if (!set_flag(row, value, NULL, settings)) {
            return FLAGS_REFUSED;
        }
        given |= UINT64_C(1) << (row - owner->flags);
    }
    if (lacks_operand) {
        (void)fprintf(stderr, "tilepath: %s needs a %s; see tilepath %s --help\n", owner->name,
                      owner->operand, owner->name);
        return FLAGS_REFUSED;
    }
    for (const flag *row = owner->flags; row->name; row++, given >>= 1) {
        if (!(given & 1) && !set_absent_flag(row, settings)) {
            return FLAGS_REFUSED;
        }
    }
    return FLAGS_READ;
}
