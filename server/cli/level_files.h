/* Reading a level, and the files that it names, from disk. Only `tilepath convert` does. */
#ifndef SERVER_CLI_LEVEL_FILES_H
#define SERVER_CLI_LEVEL_FILES_H

#include "proto/import/rules/job.h"

/* Into the arena. False with `errno` set. */
bool read_whole_file(const char *path, wire_arena *arena, wire_text *text);

typedef struct level_folder {
    const char *level_path;
    wire_arena *arena;
    struct found_file *found;
} level_folder;

/* A level_source's `find`, with a level_folder. It tries the path from the level's folder, and then
 * the file's name alone there. */
level_file *level_folder_find(void *context, const char *path);

#endif
