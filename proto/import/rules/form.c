#include "proto/import/rules/form.h"

#include <stdlib.h>

enum { MOST_TILESETS = 1024 };

typedef enum level_format { TILED, LDTK, CSV } level_format;
static const char *const format_names[] = {[TILED] = "tiled", [LDTK] = "ldtk", [CSV] = "csv", NULL};
static const level_reader *const readers[] = {
    [TILED] = &level_tiled_reader, [LDTK] = &level_ldtk_reader, [CSV] = &level_csv_reader};

typedef struct level_body {
    level_format format;
    const char *file, *level;
    const cJSON *rules, *tilesets;
    uint32_t rule_count;

    bool has_time;
    const level_source *source; /* or NULL */
} level_body;

enum { FORMAT, FILE_TEXT, RULES, TILESETS, LEVEL };
static const wire_field fields[] = {
    [FORMAT] = {"format", WIRE_CHOICE_AT(level_body, format, format_names, 0)},
    [FILE_TEXT] = {"file", WIRE_AT(WIRE_TEXT, level_body, file)},
    [RULES] = {"rules", WIRE_AT(WIRE_OBJECTS, level_body, rules),
               WIRE_COUNT_AT(level_body, rule_count, 0, LEVEL_LIMIT_RULES),
               .over_limit = "join rules that set the same, with values or a * in layer"},
    [TILESETS] = {"tilesets", WIRE_AT(WIRE_DICTIONARY, level_body, tilesets)},
    [LEVEL] = {"level", WIRE_AT(WIRE_TEXT, level_body, level)},
};
const wire_table wire_level_table = WIRE_TABLE(fields);

/* ---- `tilesets` ---- */

typedef struct named_file {
    const char *name;
    level_file file;
} named_file;

typedef struct named_files {
    named_file *items; /* in order of name */
    size_t count;
} named_files;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const named_file *)a)->name, ((const named_file *)b)->name);
}

static level_file *find_named(const named_files *files, const char *name) {
    named_file *found = bsearch(&(named_file){.name = name}, files->items, files->count,
                                sizeof *found, compare_names);
    return found ? &found->file : NULL;
}

static level_file *find_tileset(void *files, const char *path) {
    level_file *found = find_named(files, path);
    return found ? found : find_named(files, level_file_name(path));
}

static bool decode_tilesets(const level_job *job, const cJSON *first, named_files *files) {
    wire_error *error = job->import->error;
    size_t count = 0;
    for (const cJSON *member = first; member; member = member->next) {
        count++;
    }
    if (count > MOST_TILESETS) {
        return wire_fail_limit(
            error, "tilesets", MOST_TILESETS,
            "tilesets has %zu entries, over the limit of %d; send only those that the rules need",
            count, MOST_TILESETS);
    }
    files->items = level_allocate(job, count * sizeof *files->items);
    if (!files->items) {
        return false;
    }
    for (const cJSON *member = first; member; member = member->next) {
        const char *text = cJSON_GetStringValue(member);
        if (text) {
            files->items[files->count++] =
                (named_file){member->string, {.text = {text, strlen(text)}}};
        } else if (!cJSON_IsNull(member)) {
            wire_fail_field(error, "", "a tileset must be a string of its file's text; got %s",
                            wire_quote_value(member).text);
            return wire_fail_within(error, "tilesets.%.64s", member->string);
        }
    }
    qsort(files->items, files->count, sizeof *files->items, compare_names);
    for (size_t i = 1; i < files->count; i++) {
        const char *name = files->items[i].name;
        if (strcmp(name, files->items[i - 1].name) == 0) {
            wire_fail_field(error, "", "tilesets gives \"%.64s\" twice; give it once", name);
            return wire_fail_within(error, "tilesets.%.64s", name);
        }
    }
    return true;
}

/* ---- The body ---- */

static bool decode_rules(level_job *job, const level_body *body) {
    wire_decoder decoder = {job->import->request->arena, job->import->error, false};
    level_rule *rules = level_allocate(job, body->rule_count * sizeof *rules);
    for (const cJSON *rule = body->rules; rule && rules; rule = rule->next, job->rule_count++) {
        if (!level_decode_rule(&decoder, rule, &rules[job->rule_count])) {
            return wire_fail_within(decoder.error, "rules[%u]", job->rule_count);
        }
    }
    job->rules = rules;
    return rules != NULL;
}

static bool check_fields(const wire_part *part, wire_error *error) {
    const level_body *body = part->target;
    const uint32_t files = WIRE_BIT(FILE_TEXT) | WIRE_BIT(TILESETS);
    return (body->source ? wire_refuse(part, files, "to a level that is read from disk", error)
                         : wire_require(part, WIRE_BIT(FORMAT) | WIRE_BIT(FILE_TEXT), "for a level",
                                        error)) &&
           wire_require(part, WIRE_BIT(RULES),
                        "for a level; an empty list asks what there is to choose from", error) &&
           (body->format == TILED ||
            wire_refuse(part, WIRE_BIT(TILESETS), "unless format is tiled", error)) &&
           (body->format == LDTK ||
            wire_refuse(part, WIRE_BIT(LEVEL), "unless format is ldtk", error));
}

static bool read_level(wire_put_form *form, const wire_import *import, wire_put *put) {
    level_body *body = form->part.target;
    if (!body->has_time) {
        return wire_fail(import->error, WIRE_BUSY, "a level takes time to read");
    }
    if (body->source && body->source->level) {
        body->level = body->source->level;
        form->part.given |= WIRE_BIT(LEVEL);
    }
    named_files tilesets = {0};
    level_job job = {.import = import, .reader = readers[body->format]};
    if (!check_fields(&form->part, import->error) || !decode_rules(&job, body) ||
        !decode_tilesets(&job, body->tilesets, &tilesets)) {
        return false;
    }
    job.source = body->source ? *body->source
                              : (level_source){{body->file, strlen(body->file)},
                                               .is_decoded = true,
                                               .find = find_tileset,
                                               .context = &tilesets};
    job.source.level = body->level;
    if (!level_run(&job)) {
        return false;
    }
    put->matched = job.matched;
    put->rule_count = job.rule_count;
    put->skipped = job.skipped;
    return true;
}

static bool decode(const wire_request *request, level_body *body, wire_put *put,
                   wire_error *error) {
    wire_put_form form = {WIRE_PART(&wire_level_table, body), body->source != NULL, read_level};
    return wire_decode_put_with(request, &form, put, error);
}

bool level_decode_put(const wire_request *request, bool has_time, wire_put *put,
                      wire_error *error) {
    return decode(request, &(level_body){.has_time = has_time}, put, error);
}

bool level_decode_from(const wire_request *request, const level_source *source, const char *format,
                       wire_put *put, wire_error *error) {
    level_body body = {.has_time = true, .source = source};
    while (body.format < CSV && strcmp(format_names[body.format], format) != 0) {
        body.format++;
    }
    return decode(request, &body, put, error);
}
