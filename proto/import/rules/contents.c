#include "proto/import/rules/contents.h"

#include "proto/import/names.h"

enum {
    MOST_ENTRIES = 256,
    MOST_LEVELS = 4096,
    MOST_VALUES = 8192, /* in all lists together, beyond the first few of each */
    FEW_VALUES = 16,
    MOST_BYTES = 1000 * 1000 /* no entry begins after this */
};

typedef struct level_entry {
    const char *name; /* of a layer's value, its label; may be NULL */
    int64_t number, count;
    const char *detail; /* a level's world, a tileset's source, a layer's type or a label's key */
    level_list values;
} level_entry;

const char *level_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

/* ---- Gathering ---- */

static bool fits(level_contents *contents, const char *text) {
    bool is_short = !text || strnlen(text, LEVEL_LIMIT_NAME + 1) <= LEVEL_LIMIT_NAME;
    contents->truncated |= !is_short;
    return is_short;
}

static level_entry *insert(level_contents *contents, level_list *list, uint32_t place,
                           level_entry entry, uint32_t most) {
    if (list->count >= most || !fits(contents, entry.name) || !fits(contents, entry.detail)) {
        contents->truncated = true;
        return NULL;
    }
    if (list->count == list->capacity) {
        uint32_t capacity = list->capacity ? 2 * list->capacity : 4;
        level_entry *grown = contents->arena->failed
                                 ? NULL
                                 : wire_arena_allocate(contents->arena, capacity * sizeof entry);
        if (!grown) {
            return NULL;
        }
        list->entries =
            list->count ? memcpy(grown, list->entries, list->count * sizeof entry) : grown;
        list->capacity = capacity;
    }
    memmove(list->entries + place + 1, list->entries + place,
            (list->count++ - place) * sizeof entry);
    list->entries[place] = entry;
    return &list->entries[place];
}

static int compare(const level_entry *a, const level_entry *b) {
    if (a->number != b->number) {
        return a->number < b->number ? -1 : 1;
    }
    return strcmp(a->name ? a->name : "", b->name ? b->name : "");
}

/* Adds to the count of the like entry, in a list that is kept in order. */
static level_entry *tally(level_contents *contents, level_list *list, level_entry entry,
                          uint32_t most) {
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        int order = compare(&entry, &list->entries[middle]);
        if (order == 0) {
            list->entries[middle].count += entry.count;
            return &list->entries[middle];
        }
        low = order > 0 ? middle + 1 : low;
        high = order > 0 ? high : middle;
    }
    return insert(contents, list, low, entry, most);
}

static void tally_value(level_contents *contents, level_list *list, level_entry entry) {
    uint32_t before = list->count;
    tally(contents, list, entry, contents->value_count < MOST_VALUES ? MOST_ENTRIES : FEW_VALUES);
    contents->value_count += list->count - before;
}

void level_list_level(level_contents *contents, const char *name, const char *world) {
    insert(contents, &contents->levels, contents->levels.count,
           (level_entry){name, .detail = world}, MOST_LEVELS);
}

void level_list_tileset(level_contents *contents, const char *name, const char *source,
                        int64_t count) {
    insert(contents, &contents->tilesets, contents->tilesets.count,
           (level_entry){name, .count = count, .detail = source}, MOST_ENTRIES);
}

void level_list_class(level_contents *contents, const char *name, int64_t count) {
    tally(contents, &contents->classes, (level_entry){name, .count = count}, MOST_ENTRIES);
}

void level_list_property(level_contents *contents, const char *name, level_value value,
                         int64_t count) {
    level_entry *property =
        tally(contents, &contents->properties,
              (level_entry){name, .count = level_value_is_set(value) ? count : 0}, MOST_ENTRIES);
    if (property) {
        tally_value(contents, &property->values, (level_entry){value.text, .count = count});
    }
}

void level_list_layer(level_contents *contents, const char *name, const char *type) {
    contents->layer = insert(contents, &contents->layers, contents->layers.count,
                             (level_entry){name, .detail = type}, MOST_ENTRIES);
}

void level_list_object(level_contents *contents) {
    if (contents->layer) {
        contents->layer->count++;
    }
}

void level_list_tiles(level_contents *contents, int64_t value, const char *key, const char *label,
                      int64_t count) {
    if (contents->layer) {
        contents->layer->count += count;
        tally_value(
            contents, &contents->layer->values,
            (level_entry){fits(contents, label) ? label : NULL, value, count, .detail = key});
    }
}

/* ---- Writing ---- */

static wire_names names_in(level_list list) {
    wire_names names = {.is_cut = false};
    for (uint32_t i = 0; i < list.count; i++) {
        wire_names_add(&names, list.entries[i].name);
    }
    return list.count ? names : (wire_names){.text = "none"};
}

bool level_fail_unselected(const level_contents *contents, wire_error *error) {
    return wire_fail(
        error, WIRE_BAD_MAP_FILE,
        "no rule selects anything; choose from what the file has. Layers: %s. Classes: %s. "
        "Properties: %s",
        names_in(contents->layers).text, names_in(contents->classes).text,
        names_in(contents->properties).text);
}

typedef struct writer {
    wire_buffer out;
    bool truncated;
} writer;

typedef void entry_writer(writer *self, const level_entry *entry);

static void write_key(wire_buffer *out, const char *key) {
    wire_write(out, ",", !out->failed && out->data[out->length - 1] != '{');
    wire_write_string(out, key, strlen(key));
    WIRE_WRITE(out, ":");
}

static void write_text(writer *self, const char *key, const char *text) {
    if (text) {
        write_key(&self->out, key);
        wire_write_string(&self->out, text, strlen(text));
    }
}

static void write_integer(writer *self, const char *key, int64_t number) {
    write_key(&self->out, key);
    wire_write_integer(&self->out, number);
}

static void write_list(writer *self, const char *key, level_list list, entry_writer *write_entry) {
    write_key(&self->out, key);
    WIRE_WRITE(&self->out, "[");
    uint32_t i = 0;
    for (; i < list.count && self->out.length < MOST_BYTES; i++) {
        wire_write_raw(&self->out, i > 0 ? ",{" : "{");
        write_entry(self, &list.entries[i]);
        WIRE_WRITE(&self->out, "}");
    }
    self->truncated |= i < list.count;
    WIRE_WRITE(&self->out, "]");
}

static void write_level(writer *self, const level_entry *entry) {
    write_text(self, "name", entry->name);
    write_text(self, "world", entry->detail);
}

static void write_tileset(writer *self, const level_entry *entry) {
    write_text(self, "name", entry->name);
    write_text(self, "file", entry->detail ? level_file_name(entry->detail) : NULL);
    write_text(self, "source", entry->detail);
    write_key(&self->out, "given");
    wire_write_bool(&self->out, entry->name != NULL);
    write_integer(self, "count", entry->count);
}

static void write_class(writer *self, const level_entry *entry) {
    write_text(self, "name", entry->name);
    write_integer(self, "count", entry->count);
}

static void write_property_value(writer *self, const level_entry *entry) {
    write_text(self, "value", entry->name);
    write_integer(self, "count", entry->count);
}

static void write_property(writer *self, const level_entry *entry) {
    write_class(self, entry);
    write_list(self, "values", entry->values, write_property_value);
}

static void write_layer_value(writer *self, const level_entry *entry) {
    write_integer(self, "value", entry->number);
    write_text(self, entry->detail, entry->name);
    write_integer(self, "count", entry->count);
}

static void write_layer(writer *self, const level_entry *entry) {
    write_text(self, "name", entry->name);
    write_text(self, "type", entry->detail);
    write_integer(self, "count", entry->count);
    write_list(self, "values", entry->values, write_layer_value);
}

void level_contents_attach(level_contents *contents, wire_error *error) {
    writer self = {.truncated = contents->truncated};
    wire_buffer *out = &self.out;
    wire_buffer_init(out, &contents->arena->allocator);
    WIRE_WRITE(out, "{");
    write_list(&self, "levels", contents->levels, write_level);
    write_list(&self, "tilesets", contents->tilesets, write_tileset);
    write_list(&self, "classes", contents->classes, write_class);
    write_list(&self, "properties", contents->properties, write_property);
    write_list(&self, "layers", contents->layers, write_layer);
    write_key(out, "truncated");
    wire_write_bool(out, self.truncated);
    WIRE_WRITE(out, "}");
    char *kept = out->failed || contents->arena->failed
                     ? NULL
                     : wire_arena_allocate(contents->arena, out->length);
    if (kept) {
        error->contents = (wire_text){memcpy(kept, out->data, out->length), out->length};
    } else {
        wire_fail_memory(error);
    }
    wire_buffer_free(out);
}
