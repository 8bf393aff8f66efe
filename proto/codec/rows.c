#include "proto/codec/rows.h"

#include <inttypes.h>

#include "proto/codec/tables.h"
#include "proto/codec/text.h"

typedef struct entry {
    bool solid, opaque;
    int32_t cost, kind;
} entry;

enum { SOLID, OPAQUE, COST, KIND };
static const wire_field entry_fields[] = {
    [SOLID] = {"solid", WIRE_BOOL_AT(entry, solid), WIRE_DEFAULT(false)},
    [OPAQUE] = {"opaque", WIRE_BOOL_AT(entry, opaque)},
    [COST] = {"cost", WIRE_INT32_AT(entry, cost, 1, TP_LIMIT_COST), WIRE_DEFAULT(1)},
    [KIND] = {"kind", WIRE_INT32_AT(entry, kind, 0, TP_LIMIT_KIND), WIRE_DEFAULT(0)},
};
const wire_table wire_legend_table = WIRE_TABLE(entry_fields);

bool wire_decode_legend_entry(const wire_decoder *decoder, const cJSON *member,
                              wire_legend_entry *meaning) {
    entry tile = {0};
    wire_part part = WIRE_PART(&wire_legend_table, &tile);
    if (!wire_decode_object(decoder, member, "an entry of legend", &part, 1)) {
        return false;
    }
    bool opaque = wire_given(&part, OPAQUE) ? tile.opaque : tile.solid;
    *meaning = (wire_legend_entry){TP_TILE(tile.solid, opaque, tile.cost), (uint8_t)tile.kind};
    return true;
}

/* The tile of each code point, in pages that are made as the legend needs them. */
enum { PAGE_SIZE = 1024, PAGE_COUNT = WIRE_LAST_CODE_POINT / PAGE_SIZE + 1 };

typedef struct page {
    tp_tile tiles[PAGE_SIZE];
    uint8_t kinds[PAGE_SIZE];
    bool in_legend[PAGE_SIZE];
} page;

typedef struct legend_pages {
    page *pages[PAGE_COUNT];
    bool has_kinds;
} legend_pages;

static page *need_page(legend_pages *legend, uint32_t code_point, wire_arena *arena) {
    page **slot = &legend->pages[code_point / PAGE_SIZE];
    if (!*slot) {
        *slot = wire_arena_allocate(arena, sizeof(page));
        for (uint32_t i = 0; *slot && i < PAGE_SIZE; i++) {
            (*slot)->tiles[i] = code_point < PAGE_SIZE ? wire_plain_tile(i) : WIRE_NO_TILE;
            (*slot)->kinds[i] = 0;
            (*slot)->in_legend[i] = false;
        }
    }
    return *slot;
}

static bool add_entry(const wire_decoder *decoder, legend_pages *legend, const cJSON *member) {
    const char *key = member->string;
    size_t length = strlen(key);
    uint32_t code_point = 0;
    if (length == 0 || wire_read_utf8(key, length, &code_point) != length) {
        return wire_fail_field(decoder->error, "",
                               "a key of legend must be one Unicode code point; got \"%.64s\"",
                               key);
    }
    page *found = need_page(legend, code_point, decoder->arena);
    if (!found) {
        return wire_fail_memory(decoder->error);
    }
    if (found->in_legend[code_point % PAGE_SIZE]) {
        return wire_fail_field(decoder->error, "", "legend gives \"%s\" twice; give it once", key);
    }
    found->in_legend[code_point % PAGE_SIZE] = true;
    if (cJSON_IsNull(member)) {
        return true;
    }
    wire_legend_entry meaning;
    if (!wire_decode_legend_entry(decoder, member, &meaning)) {
        return false;
    }
    found->tiles[code_point % PAGE_SIZE] = meaning.tile;
    found->kinds[code_point % PAGE_SIZE] = meaning.kind;
    legend->has_kinds |= meaning.kind != 0;
    return true;
}

/* The parser has checked that the text is UTF-8. */
static size_t count_code_points(const char *text) {
    size_t count = 0;
    for (size_t i = strlen(text); i-- > 0;) {
        count += (text[i] & 0xC0) != 0x80;
    }
    return count;
}

bool wire_check_row_length(size_t length, size_t width, wire_error *error) {
    if (length < 1 || length > TP_LIMIT_SIDE) {
        return wire_fail_field(error, "", "a row must have 1 to %d tiles; got %zu", TP_LIMIT_SIDE,
                               length);
    }
    return length == width ||
           wire_fail_field(error, "",
                           "this row has %zu tiles, but the first has %zu; make every row the same "
                           "length",
                           length, width);
}

bool wire_allocate_rows(const wire_import *import, size_t width, uint32_t height, tp_tile **tiles,
                        uint8_t **kinds) {
    if (!wire_import_size(import, (int64_t)width, height, "rows")) {
        return false;
    }
    *tiles = wire_import_tiles(import);
    if (kinds) {
        *kinds = wire_import_kinds(import);
    }
    return *tiles && (!kinds || *kinds);
}

/* `kinds` may be NULL. */
static bool read_row(const legend_pages *legend, const char *text, tp_tile *tiles, uint8_t *kinds,
                     wire_error *error) {
    size_t length = strlen(text);
    for (size_t at = 0, x = 0; at < length; x++) {
        uint32_t code_point = (unsigned char)text[at];
        size_t size = code_point < 0x80 ? 1 : wire_read_utf8(text + at, length - at, &code_point);
        const page *found = size ? legend->pages[code_point / PAGE_SIZE] : NULL;
        if (!found || found->tiles[code_point % PAGE_SIZE] == WIRE_NO_TILE) {
            return wire_fail_field(error, "",
                                   "\"%.*s\" (U+%04" PRIX32
                                   ") at x = %zu is not a tile; use . # or "
                                   "1 to 9, or add it to legend",
                                   (int)size, text + at, code_point, x);
        }
        tiles[x] = found->tiles[code_point % PAGE_SIZE];
        if (kinds) {
            kinds[x] = found->kinds[code_point % PAGE_SIZE];
        }
        at += size;
    }
    return true;
}

bool wire_decode_rows(const wire_import *import, const cJSON *rows, uint32_t height,
                      const cJSON *legend) {
    wire_error *error = import->error;
    wire_decoder decoder = {import->request->arena, error, false};
    legend_pages known = {0};
    if (!need_page(&known, 0, decoder.arena)) {
        return wire_fail_memory(error);
    }
    for (const cJSON *member = legend; member; member = member->next) {
        if (!add_entry(&decoder, &known, member)) {
            return wire_fail_within(error, "legend.%.64s", member->string);
        }
    }

    size_t width = count_code_points(rows->valuestring);
    size_t y = 0;
    for (const cJSON *row = rows; row; row = row->next, y++) {
        if (!wire_check_row_length(count_code_points(row->valuestring), width, error)) {
            return wire_fail_within(error, "rows[%zu]", y);
        }
    }
    tp_tile *tiles = NULL;
    uint8_t *kinds = NULL;
    if (!wire_allocate_rows(import, width, height, &tiles, known.has_kinds ? &kinds : NULL)) {
        return false;
    }
    y = 0;
    for (const cJSON *row = rows; row; row = row->next, y++) {
        if (!read_row(&known, row->valuestring, tiles + y * width, kinds ? kinds + y * width : NULL,
                      error)) {
            return wire_fail_within(error, "rows[%zu]", y);
        }
    }
    return true;
}
