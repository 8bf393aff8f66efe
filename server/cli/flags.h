/* Command-line flags, declared once in a table that drives parsing, errors and help. */
#ifndef SERVER_CLI_FLAGS_H
#define SERVER_CLI_FLAGS_H

#include <stddef.h>
#include <stdint.h>

enum { EXIT_USAGE = 2, FLAG_LIST_ITEMS = 64 };

typedef struct flag_list {
    uint32_t count;
    const char *items[FLAG_LIST_ITEMS];
} flag_list;

typedef enum flag_type {
    FLAG_TEXT,   /* sets a const char * */
    FLAG_NUMBER, /* sets a uint32_t */
    FLAG_LIST    /* may be repeated; adds to a flag_list */
} flag_type;

typedef struct flag {
    const char *name; /* without the dashes; NULL ends a table */
    const char *value_name;
    flag_type type;
    size_t offset; /* of its field in the settings */
    uint32_t min, max;
    const char *fallback; /* the default as it would be typed, or NULL to leave the field alone */
    const char *help;
} flag;

typedef struct command {
    const char *name;
    const char *summary;
    const flag *flags;
    const char *operand;   /* what help calls its one argument that is not a flag, or NULL */
    size_t operand_offset; /* of its const char * in the settings */
    int (*run)(int count, char **arguments); /* those after its name; returns the exit status */
} command;

typedef enum flags_outcome { FLAGS_READ, FLAGS_ANSWERED, FLAGS_REFUSED } flags_outcome;

/* Reads `--name value` and `--name=value`, and for a flag that is not given, TILEPATH_NAME from the
 * environment. It answers --help and --version itself, and says on stderr what it refuses. */
flags_outcome flags_read(const command *owner, int count, char **arguments, void *settings);

void flags_print_version(void);

#endif
