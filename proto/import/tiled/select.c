#include "proto/import/tiled/select.h"

#include <inttypes.h>
#include <math.h>
#include <strings.h>

#include "proto/import/tiled/tilesets.h"

enum { OBJECT_WORK = 2, LOOKUP_WORK = 8, LISTING_WORK = 32 };

/* A rule's tests of class and property, and those of them that are still to be made. */
typedef struct questions {
    const char *class_name, *property;
} questions;

/* solid_property takes only what is plainly true or false. */
static bool check_plain(const level_job *job, const tiled_fact *fact) {
    const char *text = fact->value.text;
    return !text[0] || strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0 ||
           strcmp(text, "0") == 0 ||
           wire_fail_line(job->import->error, fact->line,
                          "tile %" PRIu32 " has \"%.32s\" for its property \"%.64s\"; make it true "
                          "or false, or " TILED_USE_RULES,
                          fact->owner, text, fact->name);
}

/* Makes the tests that these facts can decide, and takes them out of `open`. */
static bool ask(level_job *job, const level_rule *rule, const tiled_facts *facts, uint32_t owner,
                questions *open, bool *passes) {
    const tiled_fact *fact =
        open->class_name ? tiled_facts_find(facts, owner, TILED_CLASS, "") : NULL;
    size_t work = (open->class_name ? LOOKUP_WORK : 0) +
                  (open->property ? LOOKUP_WORK + strlen(open->property) / 4 : 0);
    if (fact) {
        *passes &= strcmp(fact->value.text, open->class_name) == 0;
        open->class_name = NULL;
    }
    fact = open->property ? tiled_facts_find(facts, owner, TILED_PROPERTY, open->property) : NULL;
    if (fact) {
        *passes &= level_accepts(rule, fact->value);
        open->property = NULL;
    }
    return (!fact || !job->is_short || check_plain(job, fact)) && level_charge(job, (int64_t)work);
}

/* The rest of a rule's tests, for the tile `id`, which is 0 for an object that has none. */
static bool ask_tileset(level_job *job, const level_rule *rule, uint32_t id, questions open,
                        bool *passes) {
    if (!*passes || (!rule->tileset && !open.class_name && !open.property)) {
        return true;
    }
    if (id == 0) {
        *passes = false;
        return true;
    }
    tiled_use *use = tiled_require_use(job, id);
    const tiled_tileset *tileset = use ? tiled_require_tileset(job, use) : NULL;
    if (!tileset || !ask(job, rule, &tileset->facts, id - (uint32_t)use->first_id, &open, passes)) {
        return false;
    }
    *passes &= !open.class_name && !open.property &&
               (!rule->tileset || strcmp(rule->tileset, tileset->name) == 0);
    return true;
}

bool tiled_test_tile(level_job *job, const level_rule *rule, int64_t id, bool *passes) {
    *passes = true;
    if (level_tests_value(rule)) {
        const tiled_use *use = tiled_require_use(job, (uint32_t)id);
        if (!use) {
            return false;
        }
        *passes = level_allows_value(rule, id - use->first_id, id - use->first_id);
    }
    return ask_tileset(job, rule, (uint32_t)id, (questions){rule->class_name, rule->property},
                       passes);
}

/* ---- Objects ---- */

static bool test_object(level_job *job, const level_rule *rule, const tiled_object *object,
                        bool *passes) {
    const tiled_level *level = job->state;
    *passes = !level_tests_value(rule);
    if (!*passes) {
        return true;
    }
    if (object->template[0]) {
        job->wants_contents = true;
        return wire_fail_line(
            job->import->error, object->line,
            "an object of layer \"%.64s\" comes from the template \"%.128s\", which is not read; "
            "export the map from Tiled with Detach Templates on, or give every rule a layer "
            "other than this",
            level->current->name, object->template);
    }
    questions open = {rule->class_name, rule->property};
    return ask(job, rule, &level->object_facts, object->number, &open, passes) &&
           ask_tileset(job, rule, object->id, open, passes);
}

static double side_of(const tiled_tileset *tileset, uint32_t tile, tiled_topic topic,
                      double usual) {
    const tiled_fact *fact = tiled_facts_find(&tileset->facts, tile, topic, "");
    return fact && fact->value.is_number && fabs(fact->value.number) <= TILED_MOST_PIXELS
               ? fact->value.number
               : usual;
}

/* A tile object is a rectangle that hangs from its anchor. Without a size, it has its tile's. */
static bool anchor(level_job *job, uint32_t id, level_shape *shape) {
    const tiled_level *level = job->state;
    tiled_use *use = tiled_require_use(job, id);
    const tiled_tileset *tileset = use ? tiled_require_tileset(job, use) : NULL;
    if (!tileset) {
        return false;
    }
    uint32_t tile = id - (uint32_t)use->first_id;
    if (shape->size.x == 0) {
        shape->size.x = side_of(tileset, tile, TILED_WIDTH, tileset->tile_size.x);
    }
    if (shape->size.y == 0) {
        shape->size.y = side_of(tileset, tile, TILED_HEIGHT, tileset->tile_size.y);
    }
    level_point at =
        tileset->has_anchor ? tileset->anchor : (level_point){level->is_isometric ? 0.5 : 0, 1};
    shape->form = LEVEL_RECTANGLE;
    shape->corner = (level_point){-at.x * shape->size.x, -at.y * shape->size.y};
    return true;
}

/* `stamps` are those of the rules without `touch`, and with it. */
static bool cover(level_job *job, const tiled_object *object, level_point corner,
                  const level_stamp stamps[2]) {
    const tiled_level *level = job->state;
    level_brush brush = {.job = job, .cell = level->tile_size};
    brush.cell.x = level->is_isometric ? brush.cell.y : brush.cell.x;
    if (brush.cell.x < 1 || brush.cell.y < 1) {
        return wire_fail(job->import->error, WIRE_BAD_MAP_FILE,
                         "the map has no tilewidth and tileheight to measure its objects by; save "
                         "it again in Tiled");
    }
    level_shape shape = object->shape;
    shape.pivot.x += level->current->offset.x - corner.x * brush.cell.x;
    shape.pivot.y += level->current->offset.y - corner.y * brush.cell.y;
    bool good = (!object->id || anchor(job, object->id, &shape)) && level_prepare(job);
    for (int touch = 0; touch <= 1 && good; touch++) {
        brush.stamp = stamps[touch];
        brush.touch = touch;
        good = !brush.stamp.any || level_cover(&brush, &shape);
    }
    job->skipped += !brush.has_painted;
    return good;
}

bool tiled_paint_object(level_job *job, const tiled_object *object, level_point corner) {
    level_stamp stamps[2] = {{.any = 0}, {.any = 0}};
    for (uint32_t i = 0; i < job->active_count; i++) {
        uint8_t index = job->active[i];
        bool passes = false;
        if (!test_object(job, &job->rules[index], object, &passes)) {
            return false;
        }
        if (passes) {
            level_stamp_add(&stamps[job->rules[index].touch], job->rules, index);
            job->matched[index]++;
        }
    }
    return level_charge(job, OBJECT_WORK * (int64_t)job->active_count) &&
           ((!stamps[0].any && !stamps[1].any) || cover(job, object, corner, stamps));
}

/* ---- Listing ---- */

/* Leaves out what the object `above`, if there is one, says for itself. */
static bool list_facts(level_job *job, const tiled_facts *facts, uint32_t owner,
                       const tiled_object *above, int64_t count) {
    const tiled_level *level = job->state;
    uint32_t place = tiled_facts_place(facts, owner, TILED_CLASS, "");
    for (; place < facts->count && facts->sorted[place]->owner == owner; place++) {
        const tiled_fact *fact = facts->sorted[place];
        if (!level_charge(job, LISTING_WORK + (int64_t)strlen(fact->name))) {
            return false;
        }
        if (above &&
            tiled_facts_find(&level->object_facts, above->number, fact->topic, fact->name)) {
            continue;
        }
        if (fact->topic == TILED_CLASS) {
            level_list_class(job->contents, fact->value.text, count);
        } else if (fact->topic == TILED_PROPERTY) {
            level_list_property(job->contents, fact->name, fact->value, count);
        }
    }
    return true;
}

static bool list_use(level_job *job, tiled_use *use, uint32_t id, const tiled_object *above,
                     int64_t count) {
    if (!use) {
        return true;
    }
    use->placed += count;
    return !use->tileset ||
           list_facts(job, &use->tileset->facts, id - (uint32_t)use->first_id, above, count);
}

bool tiled_list_tile(level_job *job, int64_t id, int64_t count) {
    tiled_use *use = tiled_use_of(job->state, (uint32_t)id);
    level_list_tiles(job->contents, use ? id - use->first_id : id, "tileset",
                     use && use->tileset ? use->tileset->name : NULL, count);
    return level_charge(job, LISTING_WORK) && list_use(job, use, (uint32_t)id, NULL, count);
}

bool tiled_list_object(level_job *job, const tiled_object *object) {
    const tiled_level *level = job->state;
    level_list_object(job->contents);
    return list_facts(job, &level->object_facts, object->number, NULL, 1) &&
           list_use(job, tiled_use_of(level, object->id), object->id, object, 1);
}
