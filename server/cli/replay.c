/* tilepath replay */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/cli/commands.h"
#include "server/replay/player.h"

enum { EXIT_DIFFERENT = 1, EXIT_UNREADABLE = 2 };

static const char usage[] =
    "Usage: tilepath replay FILE...\n\n"
    "Plays files of scenes, or recordings from tilepath serve --record, through the server's\n"
    "routes with no socket, and shows each reply that differs. The FILE \"-\" is stdin.\n\n"
    "It exits with 0 when all agree, 1 on a difference, and 2 when a file cannot be read.\n";

static int replay(int count, char **arguments) {
    for (int i = 0; i < count; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            (void)fputs(usage, stdout);
            return EXIT_SUCCESS;
        }
        if (arguments[i][0] == '-' && arguments[i][1] != '\0') {
            (void)fprintf(stderr, "tilepath: unknown flag \"%s\"; see tilepath replay --help\n",
                          arguments[i]);
            return EXIT_USAGE;
        }
    }
    if (count == 0) {
        (void)fputs(usage, stderr);
        return EXIT_USAGE;
    }
    replay_tally tally = {0};
    bool all_read = true;
    for (int i = 0; i < count; i++) {
        all_read &= replay_file(arguments[i], &tally);
    }
    printf("%" PRIu64 " passed, %" PRIu64 " failed\n", tally.passed, tally.failed);
    if (!all_read) {
        return EXIT_UNREADABLE;
    }
    return tally.failed > 0 ? EXIT_DIFFERENT : EXIT_SUCCESS;
}

const command replay_command = {.name = "replay",
                                .summary = "Play scenes or a recording, and show what differs",
                                .run = replay};
