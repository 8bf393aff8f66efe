#include "proto/import/rules/job.h"

#include <inttypes.h>

enum { BASE_WORK = 1 << 27, WORK_PER_TILE = 16, TEST_WORK = 2 };
enum { FEWEST_SLOTS = 1 << 8, MOST_SLOTS = UINT16_MAX + 1 };

void *level_allocate(const level_job *job, size_t size) {
    void *memory = wire_arena_allocate(job->import->request->arena, size);
    if (!memory) {
        wire_fail_memory(job->import->error);
    }
    return memory ? memset(memory, 0, size) : NULL;
}

static int64_t tile_count(const level_job *job) {
    return (int64_t)job->import->map->width * job->import->map->height;
}

bool level_charge(level_job *job, int64_t steps) {
    int64_t limit = BASE_WORK + WORK_PER_TILE * tile_count(job);
    job->work += steps;
    return job->work <= limit ||
           wire_fail_limit(
               job->import->error, job->is_short ? "" : "rules", limit,
               "reading this level takes more than %" PRId64
               " steps, the limit for a map of its size; give each rule a layer, or use "
               "fewer rules, or fewer and smaller objects",
               limit);
}

bool level_enter_layer(level_job *job, const char *name, const char *type) {
    job->active_count = 0;
    if (job->contents) {
        level_list_layer(job->contents, name, type);
        return true;
    }
    if (!job->is_short &&
        !level_charge(job, job->rule_count * (int64_t)(TEST_WORK + strlen(name)))) {
        return false;
    }
    for (uint32_t i = 0; i < job->rule_count; i++) {
        const char *pattern = job->rules[i].layer;
        if (!pattern ||
            (job->is_short ? strcmp(pattern, name) == 0 : level_name_matches(pattern, name))) {
            job->active[job->active_count++] = (uint8_t)i;
        }
    }
    return true;
}

bool level_prepare(level_job *job) {
    if (job->seen) {
        return true;
    }
    uint32_t slots = FEWEST_SLOTS;
    while (slots < MOST_SLOTS && slots < tile_count(job)) {
        slots *= 2;
    }
    job->slot_mask = slots - 1;
    job->seen = level_allocate(job, slots * sizeof *job->seen);
    job->filled = job->seen ? level_allocate(job, slots * sizeof *job->filled) : NULL;
    return job->filled && (job->contents || level_canvas_open(&job->canvas, job->import, job->rules,
                                                              job->rule_count));
}

/* Works out a slot's stamp, and adds its count to the rules that select its tile. */
static bool apply_rules(level_job *job, level_seen *slot) {
    if (!job->is_short && !level_charge(job, TEST_WORK * (int64_t)job->active_count)) {
        return false;
    }
    for (uint32_t i = 0; i < job->active_count; i++) {
        uint8_t index = job->active[i];
        bool passes = false;
        if (!job->reader->test(job, &job->rules[index], slot->tile, &passes)) {
            return false;
        }
        if (passes) {
            level_stamp_add(&slot->stamp, job->rules, index);
            job->matched[index] += slot->count;
        }
    }
    return true;
}

static bool empty_slot(level_job *job, level_seen *slot) {
    bool good = job->contents ? job->reader->list(job, slot->tile, slot->count)
                              : !slot->stamp.any || apply_rules(job, slot);
    *slot = (level_seen){0};
    return good;
}

bool level_meet(level_job *job, level_seen *slot, int64_t tile) {
    if (slot->count == 0) {
        job->filled[job->filled_count++] = (uint16_t)(slot - job->seen);
    } else if (!empty_slot(job, slot)) {
        return false;
    }
    slot->tile = tile;
    return apply_rules(job, slot);
}

bool level_leave_layer(level_job *job) {
    uint32_t count = job->filled_count;
    job->filled_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!empty_slot(job, &job->seen[job->filled[i]])) {
            return false;
        }
    }
    return true;
}

static bool has_selected(const level_job *job) {
    for (uint32_t i = 0; i < job->rule_count; i++) {
        if (job->matched[i] > 0) {
            return true;
        }
    }
    return false;
}

/* `is_refused` if the error already says why. */
static bool refuse_with_contents(const level_job *job, bool is_refused) {
    wire_error *error = job->import->error;
    wire_error cause = *error;
    level_contents contents = {.arena = job->import->request->arena};
    level_job listing = {job->import, job->reader, job->source, .state = job->state,
                         .contents = &contents};
    if (!job->reader->walk(&listing)) {
        return false;
    }
    if (is_refused) {
        *error = cause;
    } else {
        level_fail_unselected(&contents, error);
    }
    level_contents_attach(&contents, error);
    return false;
}

bool level_run(level_job *job) {
    job->matched = level_allocate(job, job->rule_count * sizeof *job->matched);
    if (!job->matched || !job->reader->open(job)) {
        return false;
    }
    if (!job->reader->walk(job)) {
        return job->wants_contents && refuse_with_contents(job, true);
    }
    if (!job->is_short && !has_selected(job)) {
        return refuse_with_contents(job, false);
    }
    level_canvas_close(job->canvas, job->import, job->rules, job->rule_count);
    return true;
}

bool level_run_short(const wire_import *import, const level_reader *reader, level_rule rule) {
    rule.set = (wire_paint){.solid = true, .opaque = true};
    rule.sets = WIRE_BIT(WIRE_PAINT_SOLID) | WIRE_BIT(WIRE_PAINT_OPAQUE);
    level_sort_values(&rule);
    return level_run(
        &(level_job){import, reader, {.file = import->request->body}, &rule, 1, .is_short = true});
}
