/* Making maps and editing them. */
#include <stdlib.h>

#include "tests/digest/workload.h"

enum { MOST_EDITS = 6, MOST_LISTED = LONGEST_LIST / MOST_EDITS };

/* A number that the tiles of one `side` by `side` square share. */
static int32_t of_square(uint64_t seed, int32_t x, int32_t y, int32_t side) {
    return (int32_t)(mix(mix(seed + (uint64_t)(x / side)) + (uint64_t)(y / side)) >> 33);
}

static bool is_room_wall(uint64_t seed, int32_t x, int32_t y) {
    const int32_t side = 13;
    int32_t along = x % side == 0 ? y % side : x % side;
    int32_t door = of_square(seed, x, y, side) % 14;
    return (x % side == 0 || y % side == 0) && (along < door || along > door + 2);
}

static tp_tile tile_of(int32_t style, uint64_t seed, int32_t x, int32_t y) {
    int32_t own = of_square(seed, x, y, 1);
    int32_t patch = of_square(~seed, x + y / 3, y + x / 5, 9);
    bool solid = false;
    switch (style) {
    case SCATTERED:
        solid = own % 100 < 22;
        break;
    case ROOMS:
        solid = is_room_wall(seed, x, y);
        break;
    case CAVES:
        solid = patch % 100 < 33;
        break;
    case PATCHES_OF_MUD:
        return TP_TILE(patch % 8 == 0, patch % 8 == 0, patch % 8 == 1 ? 2 + patch / 8 % 4 : 1);
    case EVERY_KIND:
        return TP_TILE(own % 9 == 0, own % 11 == 0, own % 4 ? 1 : 1 + own / 4 % TP_LIMIT_COST);
    default:
        break;
    }
    return solid ? TP_TILE_ROCK : TP_TILE_OPEN;
}

void note_hash(workload *work) {
    note(work, (int64_t)(tp_map_describe(work->map)->hash >> 32));
    note(work, (uint32_t)tp_map_describe(work->map)->hash);
}

void make_map(workload *work, int32_t width, int32_t height, int32_t style) {
    tp_tile *tiles = NULL;
    if (style != OPEN_GROUND) {
        tiles = malloc((size_t)width * (size_t)height * sizeof *tiles);
        must(tiles ? TP_OK : TP_ERROR_MEMORY);
    }
    uint64_t seed = mix(work->random++);
    for (int32_t i = 0; tiles && i < width * height; i++) {
        tiles[i] = tile_of(style, seed, i % width, i / width);
    }
    tp_map_options options = tp_map_defaults();
    options.width = width;
    options.height = height;
    options.tiles = tiles;
    options.tile_size = draw_amount(work, 100000);
    options.origin = draw_near(work, options.origin, draw_amount(work, 500000000));
    tp_map_release(work->map);
    must(tp_map_create(&options, NULL, &work->map));
    free(tiles);
    note_hash(work);
}

static tp_point draw_in(workload *work, tp_space space) {
    tp_point tile = draw_near(work, draw_tile(work), 2);
    return space == TP_SPACE_WORLD ? draw_in_world(work, tile) : tile;
}

void draw_shape(workload *work, tp_edit *edit, tp_point *list) {
    edit->space = one_in(work, 3) ? TP_SPACE_WORLD : TP_SPACE_TILES;
    edit->shape = (tp_edit_shape)draw(work, TP_SHAPE_CIRCLE, TP_SHAPE_TILES);
    int32_t unit = edit->space == TP_SPACE_WORLD ? tp_map_describe(work->map)->tile_size : 1;
    if (edit->shape == TP_SHAPE_CIRCLE) {
        edit->center = draw_in(work, edit->space);
        edit->radius = draw(work, 0, 9 * unit);
    } else if (edit->shape == TP_SHAPE_RECT) {
        tp_point corner = draw_in(work, edit->space);
        int32_t length = draw(work, 0, 90 * unit);
        int32_t breadth = draw(work, 0, 3 * unit);
        edit->rect = one_in(work, 2) ? (tp_rect){corner.x, corner.y, length, breadth}
                                     : (tp_rect){corner.x, corner.y, breadth, length};
    } else {
        edit->tiles = list;
        edit->tile_count = (uint32_t)draw_amount(work, MOST_LISTED);
        for (uint32_t i = 0; i < edit->tile_count; i++) {
            list[i] = draw_in(work, edit->space);
        }
    }
}

static void note_a_row(workload *work) {
    const tp_map_facts *facts = tp_map_describe(work->map);
    tp_rect row = {0, draw(work, 0, facts->height - 1), facts->width, 1};
    tp_tile tiles[TP_LIMIT_SIDE];
    must(tp_map_read(work->map, row, tiles));
    for (int32_t x = 0; x < row.width; x++) {
        note(work, tiles[x]);
    }
}

/* Without costs a map stays even, which is where `shortest` takes its short cuts. */
void edit_map(workload *work, bool with_costs) {
    tp_edit edits[MOST_EDITS];
    uint32_t count = (uint32_t)draw_amount(work, MOST_EDITS);
    for (uint32_t i = 0; i < count; i++) {
        tp_edit *edit = &edits[i];
        *edit = tp_edit_defaults();
        draw_shape(work, edit, &work->points[i * MOST_LISTED]);
        edit->op = (tp_edit_op)draw(work, TP_EDIT_CARVE, TP_EDIT_PAINT);
        if (edit->op == TP_EDIT_PAINT) {
            edit->cost = with_costs && !one_in(work, 3) ? draw_amount(work, TP_LIMIT_COST) : 0;
            edit->solid = (tp_paint)draw(work, TP_PAINT_KEEP, TP_PAINT_SET);
            bool needed = edit->cost == 0 && edit->solid == TP_PAINT_KEEP;
            edit->opaque =
                (tp_paint)draw(work, needed ? TP_PAINT_CLEAR : TP_PAINT_KEEP, TP_PAINT_SET);
        }
    }
    tp_map *before = work->map;
    uint32_t changed = 0;
    must(tp_map_edit(before, edits, count, &work->map, &changed));
    tp_map_release(before);
    note(work, changed);
    note_hash(work);
    note_a_row(work);
}
