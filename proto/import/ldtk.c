/* The `ldtk` format: the IntGrid layers of one level, from a project or from the level's own file.
 */
#include <inttypes.h>

#include "proto/codec/text.h"
#include "proto/import/lines.h"
#include "proto/import/members.h"
#include "proto/import/names.h"
#include "proto/import/rules/job.h"

enum { LOOKUP_WORK = 8 };

typedef struct ldtk_project {
    const cJSON *root;
    const cJSON *level; /* once it is chosen, and its layers are at hand */
    const cJSON *layer; /* the one being read */
} ldtk_project;

typedef struct ldtk_grid {
    int64_t width, height, cell_size;
} ldtk_grid;

/* "" if it is not a string. */
static const char *text_of(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(wire_member(object, name));
    return text ? text : "";
}

/* -1 unless it is a count. */
static int64_t count_of(const cJSON *object, const char *name) {
    const cJSON *value = wire_member(object, name);
    bool is_count =
        cJSON_IsNumber(value) && value->valuedouble >= 0 && value->valuedouble <= INT32_MAX;
    return is_count ? (int64_t)value->valuedouble : -1;
}

static const cJSON *parse(const level_job *job, wire_text file) {
    wire_lines lines;
    return wire_lines_open(&lines, file, job->import->error)
               ? wire_parse_file(file, job->import->request->arena, job->import->error)
               : NULL;
}

static bool open_project(level_job *job) {
    ldtk_project *project = job->state = level_allocate(job, sizeof *project);
    if (!project) {
        return false;
    }
    const cJSON *root = project->root = parse(job, job->source.file);
    return root &&
           (wire_member(root, "levels") || wire_member(root, "worlds") ||
            wire_member(root, "layerInstances") ||
            wire_fail(
                job->import->error, WIRE_BAD_MAP_FILE,
                "the file has no levels; send LDtk's .ldtk or .ldtkl file, or for a Tiled map use "
                "the format tiled"));
}

/* ---- Levels ---- */

typedef struct level_search {
    const level_job *job;
    const cJSON *found;
    size_t count; /* of those that answer to the name */
    wire_names names;
} level_search;

static bool answers_to(const cJSON *level, const char *world, const char *asked) {
    const char *name = text_of(level, "identifier");
    size_t length = world ? strnlen(world, LEVEL_LIMIT_NAME) : 0;
    return !asked || strcmp(asked, name) == 0 ||
           (asked[0] && strcmp(asked, text_of(level, "iid")) == 0) ||
           (world && strncmp(asked, world, length) == 0 && asked[length] == '/' &&
            strcmp(asked + length + 1, name) == 0);
}

static void offer(level_search *search, const cJSON *level, const char *world) {
    const char *name = text_of(level, "identifier");
    if (search->job->contents) {
        level_list_level(search->job->contents, name, world);
    }
    wire_names_add(&search->names, name);
    if (answers_to(level, world, search->job->source.level)) {
        search->found = level;
        search->count++;
    }
}

static level_search search_levels(const level_job *job, const cJSON *root) {
    level_search search = {.job = job};
    if (wire_member(root, "layerInstances")) {
        offer(&search, root, NULL);
    }
    for (const cJSON *level = wire_first_of(root, "levels"); level; level = level->next) {
        offer(&search, level, NULL);
    }
    for (const cJSON *world = wire_first_of(root, "worlds"); world; world = world->next) {
        const char *name = text_of(world, "identifier");
        for (const cJSON *level = wire_first_of(world, "levels"); level; level = level->next) {
            offer(&search, level, name);
        }
    }
    return search;
}

static bool fail_level(const level_job *job, const level_search *search) {
    wire_error *error = job->import->error;
    const char *asked = job->source.level;
    if (!search->names.text[0]) {
        return wire_fail(error, WIRE_BAD_MAP_FILE, "the project has no levels; add one in LDtk");
    }
    if (!asked) {
        return wire_fail(error, WIRE_BAD_MAP_FILE,
                         "the project has %zu levels; give level, as one of %s", search->count,
                         search->names.text);
    }
    return search->count == 0
               ? wire_fail(error, WIRE_BAD_MAP_FILE,
                           "there is no level \"%.64s\"; the levels are %s", asked,
                           search->names.text)
               : wire_fail(
                     error, WIRE_BAD_MAP_FILE,
                     "%zu levels are named \"%.64s\"; give level as WORLD/NAME, or as its iid",
                     search->count, asked);
}

static bool choose_level(level_job *job, ldtk_project *project) {
    level_search search = search_levels(job, project->root);
    job->wants_contents = true;
    if (search.count != 1) {
        return fail_level(job, &search);
    }
    const cJSON *level = search.found;
    const char *path = text_of(level, "externalRelPath");
    if (!wire_member(level, "layerInstances") && path[0]) {
        const level_file *file =
            job->source.is_on_disk ? job->source.find(job->source.context, path) : NULL;
        if (!file) {
            return wire_fail(
                job->import->error, WIRE_BAD_MAP_FILE,
                "level \"%.64s\" is saved apart from its project, in \"%.128s\"; use that file",
                text_of(level, "identifier"), path);
        }
        level = parse(job, file->text);
    }
    job->wants_contents = false;
    project->level = level;
    return level != NULL;
}

/* ---- Layers ---- */

static const char *type_of(const cJSON *layer) {
    const char *type = text_of(layer, "__type");
    if (strcmp(type, "IntGrid") == 0) {
        return "intgrid";
    }
    return strcmp(type, "Entities") == 0 ? "entities" : "decoration";
}

static ldtk_grid grid_of(const cJSON *layer) {
    return (ldtk_grid){count_of(layer, "__cWid"), count_of(layer, "__cHei"),
                       count_of(layer, "__gridSize")};
}

static bool fail_layer(const level_job *job, const cJSON *layer, const char *fault) {
    return wire_fail_line(job->import->error, wire_object_line(layer),
                          "layer \"%.64s\" %s; save the project again in LDtk 0.8 or later",
                          text_of(layer, "__identifier"), fault);
}

static bool fail_grids(level_job *job, const cJSON *first, const cJSON *second) {
    ldtk_grid a = grid_of(first);
    ldtk_grid b = grid_of(second);
    job->wants_contents = true;
    return wire_fail(job->import->error, WIRE_BAD_MAP_FILE,
                     "the grids differ: layer \"%.64s\" has %" PRId64 " by %" PRId64
                     " cells of %" PRId64 " pixels, and \"%.64s\" has %" PRId64 " by %" PRId64
                     " of %" PRId64 "; give every rule a layer, all on one grid",
                     text_of(first, "__identifier"), a.width, a.height, a.cell_size,
                     text_of(second, "__identifier"), b.width, b.height, b.cell_size);
}

/* A list of numbers has arrived as a string. */
static bool read_cells(level_job *job, const cJSON *layer, ldtk_grid grid) {
    const char *at = text_of(layer, "intGridCsv");
    size_t count = (size_t)(grid.width * grid.height);
    size_t cell = 0;
    for (; *at && cell < count; cell++) {
        size_t length = strcspn(at, ",");
        int64_t value = 0;
        if (!wire_read_integer(wire_trim((wire_text){at, length}), &value)) {
            return fail_layer(job, layer, "holds a value that is not an integer");
        }
        if (value != 0 && !level_place(job, cell, value)) {
            return false;
        }
        at += length + (at[length] == ',');
    }
    return cell == count && !*at
               ? level_leave_layer(job)
               : fail_layer(job, layer, "does not have one value for each cell in intGridCsv");
}

static bool walk_layers(level_job *job, ldtk_project *project) {
    const cJSON *first = NULL; /* of those that are read */
    ldtk_grid first_grid = {0};
    for (const cJSON *layer = wire_first_of(project->level, "layerInstances"); layer;
         layer = layer->next) {
        const char *type = type_of(layer);
        if (!level_enter_layer(job, text_of(layer, "__identifier"), type)) {
            return false;
        }
        if (strcmp(type, "intgrid") != 0 || !level_wants_layer(job)) {
            continue;
        }
        ldtk_grid grid = grid_of(layer);
        if (grid.width < 1 || grid.height < 1) {
            return fail_layer(job, layer, "has no size");
        }
        if (!job->contents && first && memcmp(&grid, &first_grid, sizeof grid) != 0) {
            return fail_grids(job, first, layer);
        }
        first = first ? first : layer;
        first_grid = grid;
        project->layer = layer;
        if ((!job->contents && !wire_import_size(job->import, grid.width, grid.height, "")) ||
            !level_prepare(job) || !read_cells(job, layer, grid)) {
            return false;
        }
    }
    return true;
}

static bool walk(level_job *job) {
    ldtk_project *project = job->state;
    if (job->contents) {
        search_levels(job, project->root);
    } else if (!choose_level(job, project)) {
        return false;
    }
    return walk_layers(job, project);
}

/* ---- Values ---- */

static bool test(level_job *job, const level_rule *rule, int64_t value, bool *passes) {
    (void)job;
    *passes = !level_tests_tileset(rule) && level_allows_value(rule, value, value);
    return true;
}

/* As wire_member(), counting the members that it may pass over. */
static const cJSON *counted_member(const cJSON *object, const char *name, int64_t *work) {
    *work += LOOKUP_WORK * (1 + (int64_t)cJSON_GetArraySize(object));
    return wire_member(object, name);
}

/* The first in a list whose field `key` is that number, or NULL. */
static const cJSON *find_by(const cJSON *list, const char *key, double number, int64_t *work) {
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        if (cJSON_GetNumberValue(counted_member(item, key, work)) == number) {
            return item;
        }
    }
    return NULL;
}

/* A value's name is in the project's definition of its layer. */
static bool list(level_job *job, int64_t value, int64_t count) {
    const ldtk_project *project = job->state;
    int64_t work = 0;
    const cJSON *layers =
        counted_member(counted_member(project->root, "defs", &work), "layers", &work);
    double uid = cJSON_GetNumberValue(counted_member(project->layer, "layerDefUid", &work));
    const cJSON *values =
        counted_member(find_by(layers, "uid", uid, &work), "intGridValues", &work);
    const cJSON *name =
        counted_member(find_by(values, "value", (double)value, &work), "identifier", &work);
    level_list_tiles(job->contents, value, "name", cJSON_GetStringValue(name), count);
    return level_charge(job, work);
}

const level_reader level_ldtk_reader = {open_project, walk, test, list};
