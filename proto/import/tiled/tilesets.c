#include "proto/import/tiled/tilesets.h"

#include <inttypes.h>
#include <stdlib.h>

#include "proto/import/names.h"

static int compare_uses(const void *a, const void *b) {
    const tiled_use *first = a;
    const tiled_use *second = b;
    if (first->first_id != second->first_id) {
        return first->first_id < second->first_id ? -1 : 1;
    }
    return (first->order > second->order) - (first->order < second->order);
}

bool tiled_index_tilesets(tiled_level *level) {
    tiled_use *uses = level->uses = tiled_allocate(level, level->use_count * sizeof *uses);
    if (!uses) {
        return false;
    }
    for (const tiled_use *use = level->newest_use; use; use = use->older) {
        if (!tiled_facts_sort(level->job, &use->tileset->facts)) {
            return false;
        }
        uses[use->order] = *use;
        if (use->source[0] && use->tileset->facts.count == 0 && !level->is_tileset) {
            uses[use->order].tileset = NULL;
        }
    }
    qsort(uses, level->use_count, sizeof *uses, compare_uses);
    /* Tiled gives an empty tileset the first id of the next, which then has all the tiles. */
    for (size_t i = 1; i < level->use_count && level->job->is_short; i++) {
        if (uses[i].first_id == uses[i - 1].first_id) {
            return wire_fail_line(level->import->error, uses[i].line,
                                  "two tilesets have firstgid %" PRId64
                                  "; remove the empty one, or " TILED_USE_RULES,
                                  uses[i].first_id);
        }
    }
    return true;
}

tiled_use *tiled_use_of(const tiled_level *level, uint32_t id) {
    size_t low = 0;
    for (size_t high = level->use_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (level->uses[middle].first_id <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &level->uses[low - 1] : NULL;
}

tiled_use *tiled_require_use(const level_job *job, uint32_t id) {
    const tiled_level *level = job->state;
    tiled_use *use = tiled_use_of(level, id);
    if (!use) {
        wire_fail_line(job->import->error, level->current->line,
                       "layer \"%.64s\" places tile %" PRIu32
                       ", which is in no tileset; add its tileset, or choose by the layer alone",
                       level->current->name, id);
    }
    return use;
}

static tiled_tileset *parse_tileset(level_job *job, wire_text text, const char *source) {
    tiled_level file = {.job = job, .import = job->import, .is_tileset = true};
    if (tiled_read_file(&file, text) && tiled_index_tilesets(&file)) {
        return file.uses[0].tileset;
    }
    wire_error *error = job->import->error;
    if (error->code == WIRE_BAD_MAP_FILE) {
        wire_error inner = *error;
        wire_fail(error, WIRE_BAD_MAP_FILE, "in the tileset \"%.128s\": %.1024s",
                  level_file_name(source), inner.message);
    }
    return NULL;
}

bool tiled_load(level_job *job, tiled_use *use) {
    if (use->tileset || use->is_absent) {
        return true;
    }
    level_file *file = job->source.find ? job->source.find(job->source.context, use->source) : NULL;
    use->is_absent = !file;
    if (file && !file->parsed) {
        file->parsed = parse_tileset(job, file->text, use->source);
    }
    use->tileset = file ? file->parsed : NULL;
    return !file || use->tileset;
}

const tiled_tileset *tiled_require_tileset(level_job *job, tiled_use *use) {
    if (!tiled_load(job, use) || use->tileset) {
        return use->tileset;
    }
    const char *layer = ((const tiled_level *)job->state)->current->name;
    if (job->is_short) {
        wire_fail_line(
            job->import->error, use->line,
            "layer \"%.64s\" places tiles of the external tileset \"%.128s\", whose properties are "
            "not in this file; " TILED_USE_RULES ", and give it in \"tilesets\"",
            layer, use->source);
    } else if (job->source.is_on_disk) {
        wire_fail_line(job->import->error, use->line,
                       "layer \"%.64s\" needs the tileset \"%.256s\", which is neither there nor "
                       "beside the level",
                       layer, use->source);
    } else {
        wire_fail_line(job->import->error, use->line,
                       "layer \"%.64s\" needs the external tileset \"%.128s\"; give its text in "
                       "tilesets, under that name",
                       layer, level_file_name(use->source));
    }
    job->wants_contents = !job->is_short;
    return NULL;
}

bool tiled_check_property(const tiled_level *level, const char *name) {
    wire_names others = {.is_cut = false};
    for (size_t i = 0; i < level->use_count; i++) {
        const tiled_tileset *tileset = level->uses[i].tileset;
        for (uint32_t place = 0; tileset && place < tileset->facts.count; place++) {
            if (strcmp(tileset->facts.sorted[place]->name, name) == 0) {
                return true;
            }
            wire_names_add(&others, tileset->facts.sorted[place]->name);
        }
    }
    return wire_fail(
        level->import->error, WIRE_BAD_MAP_FILE,
        "no tile in this file has the property \"%.64s\"; %s%s%sfor a property of objects or of "
        "an external tileset, " TILED_USE_RULES,
        name, others.text[0] ? "its tiles have " : "", others.text, others.text[0] ? "; " : "");
}
