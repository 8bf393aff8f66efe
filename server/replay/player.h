/* Plays files of scenes, with differences on stdout and faults in the files on stderr. */
#ifndef SERVER_REPLAY_PLAYER_H
#define SERVER_REPLAY_PLAYER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct replay_tally {
    uint64_t passed, failed;
} replay_tally;

/* "-" is stdin. False if the file cannot be read to its end. */
bool replay_file(const char *path, replay_tally *tally);

#endif
