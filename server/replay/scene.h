/* Reads a file of scenes a line at a time. proto/scenes/README.md has the format. */
#ifndef SERVER_REPLAY_SCENE_H
#define SERVER_REPLAY_SCENE_H

#include <stdio.h>

#include <cjson/cJSON.h>

#include "server/replay/offline.h"

/* It starts as zeroes but for `stream`. */
typedef struct scene_file {
    FILE *stream;
    uint64_t line_number;
    cJSON *line; /* the last one read */
    char fault[200];

    char *text;
    size_t capacity;
} scene_file;

typedef enum scene_line {
    SCENE_STARTS,
    SCENE_GOES_ON, /* the line is one more call of the scene above */
    SCENE_FILE_ENDS,
    SCENE_FILE_IS_CUT, /* the last line is unfinished. Like the next, this sets `fault` */
    SCENE_FILE_IS_BAD
} scene_line;

scene_line scene_read_line(scene_file *file);
void scene_file_free(scene_file *file);

/* The start of a scene. It points into the line. */
typedef struct scene {
    const cJSON *name, *calls;
    int64_t engine;  /* that of the server which recorded it, or 0 if it is no recording */
    bool is_foreign; /* it was recorded by another release or engine */
    offline_settings settings;
} scene;

/* One call. It points into the line, and its buffers serve one call after another. */
typedef struct scene_call {
    const char *method, *url;
    wire_buffer head, body; /* as they would be sent */
    int64_t status;         /* 0 for any 2xx */
    int64_t as_version;     /* 0 for none */
    cJSON *expect;          /* NULL for nothing */
} scene_call;

/* These are false with the file's `fault` set. */
bool scene_decode(scene_file *file, scene *start);
bool scene_decode_call(scene_file *file, const cJSON *object, bool is_foreign, scene_call *call);

#endif
