/* Reading one level by rules. A format's reader walks the level's layers, and hands each placed
 * tile to level_place(). If that selects nothing, it walks them again, to list what there is. */
#ifndef WIRE_JOB_H
#define WIRE_JOB_H

#include "proto/import/rules/canvas.h"
#include "proto/import/rules/contents.h"

/* A file that a level names. */
typedef struct level_file {
    wire_text text;
    void *parsed; /* the reader's, so that a file that is named often is read once */
} level_file;

typedef struct level_source {
    wire_text file;
    const char *level; /* LDtk's, or NULL */
    bool is_decoded;   /* the files are in UTF-8, whatever they declare */
    bool is_on_disk;   /* `find` opens files, rather than looking in `tilesets` */
    /* NULL if there is no such file. The hook is NULL in a short form. */
    level_file *(*find)(void *context, const char *path);
    void *context;
} level_source;

typedef struct level_job level_job;

typedef struct level_reader {
    /* Parses the file into the job's `state`. */
    bool (*open)(level_job *job);
    /* Sets the map's size and paints it, or fills the job's `contents` if it has them. */
    bool (*walk)(level_job *job);
    /* Whether a placed tile passes a rule's tests, other than `layer`. */
    bool (*test)(level_job *job, const level_rule *rule, int64_t tile, bool *passes);
    /* Adds so many of a placed tile to the job's `contents`. */
    bool (*list)(level_job *job, int64_t tile, int64_t count);
} level_reader;

extern const level_reader level_tiled_reader, level_ldtk_reader, level_csv_reader;

/* A tile that the current layer has placed. Rules are tested once for all its cells. */
typedef struct level_seen {
    int64_t tile;
    uint32_t count; /* 0 for an empty slot */
    level_stamp stamp;
} level_seen;

struct level_job {
    const wire_import *import;
    const level_reader *reader;
    level_source source;
    const level_rule *rules;
    uint32_t rule_count;
    /* One rule from a URL. It names its layer exactly, takes no objects, and may select nothing. */
    bool is_short;

    void *state;
    level_contents *contents; /* NULL while painting */
    bool wants_contents;      /* set by a reader whose refusal other rules or files could cure */
    int64_t *matched, skipped;
    int64_t work;

    level_canvas canvas;
    uint64_t *flips; /* for filling polygons: a bit a cell, all 0 between two of them */
    uint8_t active[LEVEL_LIMIT_RULES]; /* the rules that allow the current layer */
    uint32_t active_count;
    level_seen *seen; /* a cache, with one place for each tile */
    uint16_t *filled; /* its slots that are not empty */
    uint32_t slot_mask, filled_count;
};

/* For a job with its fields set up to `is_short`, and the rest zeroes. */
bool level_run(level_job *job);

/* Runs a short form: the request's body is the file, and what the rule selects is solid. */
bool level_run_short(const wire_import *import, const level_reader *reader, level_rule rule);

/* ---- For readers. Each fills the error when it fails. ---- */

/* Zeroes, from the request's arena. */
void *level_allocate(const level_job *job, size_t size);

/* Counts work that could outgrow the file, and fails past the limit. A step is about a cell's. */
bool level_charge(level_job *job, int64_t steps);

/* Finds the rules that allow a layer. While listing, it adds the layer instead. */
bool level_enter_layer(level_job *job, const char *name, const char *type);

static inline bool level_wants_layer(const level_job *job) {
    return job->contents || job->active_count > 0;
}

/* Once the map has its size, before anything is placed or covered. It may be called again. */
bool level_prepare(level_job *job);

/* The slow half of level_place(). */
bool level_meet(level_job *job, level_seen *slot, int64_t tile);

/* `cell` is an index in the map. */
static inline bool level_place(level_job *job, size_t cell, int64_t tile) {
    uint32_t bits = (uint32_t)tile;
    level_seen *slot = &job->seen[(bits ^ bits >> 16 ^ bits >> 24) & job->slot_mask];
    if ((slot->tile != tile || slot->count == 0) && !level_meet(job, slot, tile)) {
        return false;
    }
    slot->count++;
    level_canvas canvas = job->canvas;
    if (canvas.walls) {
        level_canvas_paint(canvas, cell, slot->stamp);
    }
    return true;
}

/* After a layer's last tile. */
bool level_leave_layer(level_job *job);

#endif
