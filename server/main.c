#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/cli/commands.h"

static const command *const commands[] = {&serve_command, &replay_command, &convert_command, NULL};

static void print_usage(FILE *out) {
    (void)fprintf(out, "Usage: tilepath COMMAND [flags]\n\n"
                       "Deterministic paths, floods and sight on editable tile maps.\n\n");
    for (const command *const *row = commands; *row; row++) {
        (void)fprintf(out, "  %-10s%s\n", (*row)->name, (*row)->summary);
    }
    (void)fprintf(out, "\n\"tilepath COMMAND --help\" lists a command's flags, and "
                       "\"tilepath --version\" gives the release.\n");
}

int main(int count, char **arguments) {
    if (count < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    const char *name = arguments[1];
    for (const command *const *row = commands; *row; row++) {
        if (strcmp(name, (*row)->name) == 0) {
            return (*row)->run(count - 2, arguments + 2);
        }
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(name, "--version") == 0) {
        flags_print_version();
        return EXIT_SUCCESS;
    }
    (void)fprintf(stderr, "tilepath: unknown command \"%s\"; see tilepath --help\n", name);
    return EXIT_USAGE;
}
