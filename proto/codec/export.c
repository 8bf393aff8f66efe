/* A map as `rows` and a `legend`. */
#include "proto/codec/maps.h"

#include "proto/codec/rows.h"

enum { TILE_VALUES = 4 * TP_LIMIT_COST, LONGEST_GLYPH = 3 };

/* A tile's character, in UTF-8. It is copied whole, and the extra bytes are then written over. */
typedef struct glyph {
    char bytes[LONGEST_GLYPH];
    uint8_t length; /* 0 until a tile needs it */
} glyph;

typedef struct alphabet {
    glyph of_tile[TILE_VALUES];
    tp_tile legend[TILE_VALUES]; /* in order of first use */
    size_t legend_count;
} alphabet;

static void start_alphabet(alphabet *glyphs) {
    memset(glyphs, 0, sizeof *glyphs);
    /* Backwards, so that open ground is '.' rather than '1'. */
    for (char character = '9'; character >= '#'; character--) {
        tp_tile tile = wire_plain_tile((uint32_t)character);
        if (tile != WIRE_NO_TILE) {
            glyphs->of_tile[tile] = (glyph){{character}, 1};
        }
    }
}

/* Letters, then ideographs from U+4E00: a long run in which none combines, reorders or is blank. */
static void add_to_legend(alphabet *glyphs, tp_tile tile) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t index = glyphs->legend_count++;
    size_t code = 0x4E00 + index;
    glyphs->legend[index] = tile;
    if (index < sizeof letters - 1) {
        glyphs->of_tile[tile] = (glyph){{letters[index]}, 1};
    } else {
        glyphs->of_tile[tile] = (glyph){{(char)(0xE0 | code >> 12), (char)(0x80 | (code >> 6 & 63)),
                                         (char)(0x80 | (code & 63))},
                                        LONGEST_GLYPH};
    }
}

static void write_row(wire_buffer *out, alphabet *glyphs, const tp_tile *tiles, size_t width) {
    char *at = wire_buffer_reserve(out, width * LONGEST_GLYPH + 2 + sizeof(glyph));
    if (!at) {
        return;
    }
    *at++ = '"';
    for (size_t x = 0; x < width; x++) {
        const glyph *shown = &glyphs->of_tile[tiles[x]];
        if (shown->length == 0) {
            add_to_legend(glyphs, tiles[x]);
        }
        size_t length = shown->length;
        memcpy(at, shown, sizeof *shown);
        at += length;
    }
    *at++ = '"';
    out->length = (size_t)(at - out->data);
}

static void write_legend(wire_buffer *out, const alphabet *glyphs) {
    WIRE_WRITE(out, ",\"legend\":{");
    for (size_t i = 0; i < glyphs->legend_count; i++) {
        tp_tile tile = glyphs->legend[i];
        wire_write(out, ",", i > 0);
        wire_write_string(out, glyphs->of_tile[tile].bytes, glyphs->of_tile[tile].length);
        WIRE_WRITE(out, ":{\"solid\":");
        wire_write_bool(out, (tile & TP_TILE_SOLID) != 0);
        WIRE_WRITE(out, ",\"opaque\":");
        wire_write_bool(out, (tile & TP_TILE_OPAQUE) != 0);
        WIRE_WRITE(out, ",\"cost\":");
        wire_write_integer(out, TP_TILE_COST(tile));
        WIRE_WRITE(out, "}");
    }
    WIRE_WRITE(out, "}");
}

void wire_write_export(wire_buffer *out, const tp_map *map) {
    const tp_map_facts *facts = tp_map_describe(map);
    alphabet glyphs;
    start_alphabet(&glyphs);
    WIRE_WRITE(out, "{\"tile_size\":");
    wire_write_integer(out, facts->tile_size);
    WIRE_WRITE(out, ",\"origin\":");
    wire_write_point(out, facts->origin);
    WIRE_WRITE(out, ",\"rows\":[");
    (void)wire_buffer_reserve(out, (size_t)(facts->width + 3) * (size_t)facts->height +
                                       (size_t)facts->width * LONGEST_GLYPH);
    for (int32_t y = 0; y < facts->height && !out->failed; y++) {
        tp_tile tiles[TP_LIMIT_SIDE];
        if (tp_map_read(map, (tp_rect){0, y, facts->width, 1}, tiles) != TP_OK) {
            out->failed = true;
            return;
        }
        wire_write(out, ",", y > 0);
        write_row(out, &glyphs, tiles, (size_t)facts->width);
    }
    WIRE_WRITE(out, "]");
    if (glyphs.legend_count > 0) {
        write_legend(out, &glyphs);
    }
    WIRE_WRITE(out, "}");
}
