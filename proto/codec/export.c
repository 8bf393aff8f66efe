/* A map as a PUT body: `rows`, `legend`, `profiles` and `portals`. */
#include "proto/codec/maps.h"

#include "proto/codec/portals.h"
#include "proto/codec/profiles.h"
#include "proto/codec/rows.h"

enum { TILE_VALUES = 4 * TP_LIMIT_COST, KINDS = TP_LIMIT_KIND + 1, LONGEST_GLYPH = 4 };

/* A tile's character, in UTF-8. It is copied whole, and the extra bytes are then written over. */
typedef struct glyph {
    char bytes[LONGEST_GLYPH];
    uint8_t length; /* 0 until a tile needs it */
} glyph;

typedef struct alphabet {
    glyph *of_kind[KINDS]; /* TILE_VALUES each, made when the kind is first met */
    wire_arena arena;
    wire_buffer legend; /* its entries, in order of first use */
    uint32_t legend_count;
} alphabet;

static bool add_kind(alphabet *glyphs, uint8_t kind) {
    glyph *made = wire_arena_allocate(&glyphs->arena, TILE_VALUES * sizeof *made);
    if (!made) {
        return false;
    }
    memset(made, 0, TILE_VALUES * sizeof *made);
    /* Backwards, so that open ground is '.' rather than '1'. */
    for (char character = '9'; kind == 0 && character >= '#'; character--) {
        tp_tile tile = wire_plain_tile((uint32_t)character);
        if (tile != WIRE_NO_TILE) {
            made[tile] = (glyph){{character}, 1};
        }
    }
    glyphs->of_kind[kind] = made;
    return true;
}

static char continuation(uint32_t code, int shift) {
    return (char)(0x80 | (code >> shift & 63));
}

/* Letters, then ideographs from U+4E00 and from U+20000: long runs in which none combines, reorders
 * or is blank. */
static glyph legend_glyph(uint32_t index) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    enum { FIRST_RUN = 0x4E00, FIRST_RUN_END = 0xA000, SECOND_RUN = 0x20000 };
    if (index < sizeof letters - 1) {
        return (glyph){{letters[index]}, 1};
    }
    uint32_t code = FIRST_RUN + index;
    if (code < FIRST_RUN_END) {
        return (glyph){{(char)(0xE0 | code >> 12), continuation(code, 6), continuation(code, 0)},
                       3};
    }
    code += SECOND_RUN - FIRST_RUN_END;
    return (glyph){{(char)(0xF0 | code >> 18), continuation(code, 12), continuation(code, 6),
                    continuation(code, 0)},
                   4};
}

static glyph add_to_legend(alphabet *glyphs, tp_tile tile, uint8_t kind) {
    wire_buffer *out = &glyphs->legend;
    wire_write(out, ",", glyphs->legend_count > 0);
    glyph added = legend_glyph(glyphs->legend_count++);
    wire_write_string(out, added.bytes, added.length);
    WIRE_WRITE(out, ":{\"solid\":");
    wire_write_bool(out, (tile & TP_TILE_SOLID) != 0);
    WIRE_WRITE(out, ",\"opaque\":");
    wire_write_bool(out, (tile & TP_TILE_OPAQUE) != 0);
    WIRE_WRITE(out, ",\"cost\":");
    wire_write_integer(out, TP_TILE_COST(tile));
    if (kind != 0) {
        WIRE_WRITE(out, ",\"kind\":");
        wire_write_integer(out, kind);
    }
    WIRE_WRITE(out, "}");
    return added;
}

static bool write_row(wire_buffer *out, alphabet *glyphs, const tp_map *map, tp_rect row) {
    tp_tile tiles[TP_LIMIT_SIDE];
    uint8_t kinds[TP_LIMIT_SIDE];
    char *at = wire_buffer_reserve(out, (size_t)row.width * LONGEST_GLYPH + 2);
    if (!at || tp_map_read(map, row, tiles) != TP_OK ||
        tp_map_read_kinds(map, row, kinds) != TP_OK) {
        return false;
    }
    *at++ = '"';
    for (int32_t x = 0; x < row.width; x++) {
        if (!glyphs->of_kind[kinds[x]] && !add_kind(glyphs, kinds[x])) {
            return false;
        }
        glyph *shown = &glyphs->of_kind[kinds[x]][tiles[x]];
        if (shown->length == 0) {
            *shown = add_to_legend(glyphs, tiles[x], kinds[x]);
        }
        size_t length = shown->length;
        memcpy(at, shown->bytes, sizeof shown->bytes);
        at += length;
    }
    *at++ = '"';
    out->length = (size_t)(at - out->data);
    return !glyphs->legend.failed;
}

static void write_tiles(wire_buffer *out, const tp_map *map) {
    const tp_map_facts *facts = tp_map_describe(map);
    alphabet glyphs = {0};
    wire_arena_init(&glyphs.arena, &out->allocator);
    wire_buffer_init(&glyphs.legend, &out->allocator);
    WIRE_WRITE(out, ",\"rows\":[");
    (void)wire_buffer_reserve(out, (size_t)(facts->width + 3) * (size_t)facts->height +
                                       (size_t)facts->width * LONGEST_GLYPH);
    for (int32_t y = 0; y < facts->height && !out->failed; y++) {
        wire_write(out, ",", y > 0);
        if (!write_row(out, &glyphs, map, (tp_rect){0, y, facts->width, 1})) {
            out->failed = true;
        }
    }
    WIRE_WRITE(out, "]");
    if (glyphs.legend_count > 0) {
        WIRE_WRITE(out, ",\"legend\":{");
        wire_write(out, glyphs.legend.data, glyphs.legend.length);
        WIRE_WRITE(out, "}");
    }
    wire_buffer_free(&glyphs.legend);
    wire_arena_free(&glyphs.arena);
}

void wire_write_export(wire_buffer *out, const tp_map *map) {
    uint32_t count = 0;
    const tp_profile *profiles = tp_map_profiles(map, &count);
    wire_write_export_with(out, map, profiles, count);
}

void wire_write_export_with(wire_buffer *out, const tp_map *map, const tp_profile *profiles,
                            uint32_t count) {
    const tp_map_facts *facts = tp_map_describe(map);
    WIRE_WRITE(out, "{\"tile_size\":");
    wire_write_integer(out, facts->tile_size);
    WIRE_WRITE(out, ",\"origin\":");
    wire_write_point(out, facts->origin);
    write_tiles(out, map);
    wire_write_profile_list(out, profiles, count);
    wire_write_portals(out, map);
    WIRE_WRITE(out, "}");
}
