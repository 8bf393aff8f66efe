#include "server/disk/rebuild.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/map_edits.h"
#include "server/disk/lists.h"
#include "server/disk/tree.h"

/* Enough to paint each tile of a block, or to exchange every portal for another. */
enum { MOST_EDITS = MOST_PORTAL_EDITS };
_Static_assert((int)BLOCK_TILES <= (int)MOST_EDITS, "a block is painted in one call");

struct rebuilder {
    database *db;
    const tp_allocator *allocator;
    ZSTD_DCtx *unpacker;
    packed_block packed;
    block wanted, present;
    profile_list profiles;
    portal_list portals;
    tp_edit edits[MOST_EDITS];
    uint32_t edit_count; /* not yet applied */

    /* What the tree being read holds, where it differs from another. */
    struct {
        bool profiles, portals;
        int64_t profiles_node, portals_node;
        int32_t block_count;
        struct {
            tp_rect area;
            int64_t node;
        } blocks[PROFILES_PLACE * PROFILES_PLACE];
    } differing;
};

rebuilder *rebuilder_create(database *db, const tp_allocator *allocator) {
    rebuilder *self = calloc(1, sizeof *self);
    ZSTD_DCtx *unpacker = self ? ZSTD_createDCtx() : NULL;
    if (!unpacker) {
        free(self);
        return NULL;
    }
    self->db = db;
    self->allocator = allocator;
    self->unpacker = unpacker;
    return self;
}

void rebuilder_destroy(rebuilder *self) {
    if (self) {
        ZSTD_freeDCtx(self->unpacker);
        free(self);
    }
}

static bool check_library(rebuilder *self, tp_error failure) {
    return failure == TP_OK ||
           database_fail(self->db, failure == TP_ERROR_MEMORY ? SQLITE_NOMEM : SQLITE_CORRUPT);
}

/* ---- Reading ---- */

static bool compare_strips(rebuilder *self, int64_t strip, int64_t other, const tp_map_facts *frame,
                           int32_t row) {
    int64_t ours[PLACE_COUNT];
    int64_t theirs[PLACE_COUNT];
    if (!tree_read_children(self->db, strip, ours) ||
        !tree_read_children(self->db, other, theirs)) {
        return false;
    }
    for (int32_t column = 0; column < blocks_along(frame->width); column++) {
        if (ours[column] != theirs[column]) {
            int32_t next = self->differing.block_count++;
            self->differing.blocks[next].area = block_area(frame, column, row);
            self->differing.blocks[next].node = ours[column];
        }
    }
    return true;
}

/* Fills in `differing`. */
static bool compare_trees(rebuilder *self, int64_t root, int64_t other, const tp_map_facts *frame) {
    int64_t ours[PLACE_COUNT];
    int64_t theirs[PLACE_COUNT];
    if (!tree_read_children(self->db, root, ours) || !tree_read_children(self->db, other, theirs)) {
        return false;
    }
    self->differing.profiles = ours[PROFILES_PLACE] != theirs[PROFILES_PLACE];
    self->differing.portals = ours[PORTALS_PLACE] != theirs[PORTALS_PLACE];
    self->differing.profiles_node = ours[PROFILES_PLACE];
    self->differing.portals_node = ours[PORTALS_PLACE];
    self->differing.block_count = 0;
    for (int32_t row = 0; row < blocks_along(frame->height); row++) {
        if (ours[row] != theirs[row] && !compare_strips(self, ours[row], theirs[row], frame, row)) {
            return false;
        }
    }
    return true;
}

static bool read_differing_block(rebuilder *self, int32_t index) {
    return tree_read_block(self->db, self->differing.blocks[index].node, &self->packed) &&
           (block_unpack(self->unpacker, &self->packed, self->differing.blocks[index].area,
                         &self->wanted) ||
            database_fail(self->db, SQLITE_CORRUPT));
}

static bool read_profiles(rebuilder *self) {
    return tree_read_block(self->db, self->differing.profiles_node, &self->packed) &&
           (profiles_unpack(self->unpacker, &self->packed, &self->profiles) ||
            database_fail(self->db, SQLITE_CORRUPT));
}

static bool read_portals(rebuilder *self) {
    return tree_read_block(self->db, self->differing.portals_node, &self->packed) &&
           (portals_unpack(self->unpacker, &self->packed, &self->portals) ||
            database_fail(self->db, SQLITE_CORRUPT));
}

/* ---- From nothing ---- */

static bool read_all_tiles(rebuilder *self, int32_t width, tp_tile *tiles, uint8_t *kinds) {
    const block *part = &self->wanted;
    for (int32_t i = 0; i < self->differing.block_count && read_differing_block(self, i); i++) {
        for (int32_t y = 0; y < part->area.height; y++) {
            int32_t to = (part->area.y + y) * width + part->area.x;
            int32_t from = y * part->area.width;
            memcpy(&tiles[to], &part->tiles[from], (size_t)part->area.width * sizeof *tiles);
            memcpy(&kinds[to], &part->kinds[from], (size_t)part->area.width);
        }
    }
    return self->db->error == SQLITE_OK;
}

bool rebuild_afresh(rebuilder *self, int64_t root, const tp_map_facts *frame, tp_map **map) {
    if (!compare_trees(self, root, 0, frame) || !read_profiles(self) || !read_portals(self)) {
        return false;
    }
    size_t count = (size_t)frame->width * (size_t)frame->height;
    tp_tile *tiles = calloc(count, sizeof *tiles);
    uint8_t *kinds = calloc(count, sizeof *kinds);
    tp_map_extras extras = {.kinds = kinds,
                            .profiles = self->profiles.items,
                            .profile_count = self->profiles.count,
                            .portals = self->portals.items,
                            .portal_count = self->portals.count};
    tp_map_options options = tp_map_defaults();
    options.width = frame->width;
    options.height = frame->height;
    options.tile_size = frame->tile_size;
    options.origin = frame->origin;
    options.tiles = tiles;
    options.extras = &extras;
    bool built = tiles && kinds
                     ? read_all_tiles(self, frame->width, tiles, kinds) &&
                           check_library(self, tp_map_create(&options, self->allocator, map))
                     : database_fail(self->db, SQLITE_NOMEM);
    free(tiles);
    free(kinds);
    return built;
}

/* ---- From a relative. Each of these replaces `*map` with a version that has the part. ---- */

static bool apply_edits(rebuilder *self, tp_map **map) {
    uint32_t count = self->edit_count;
    self->edit_count = 0;
    tp_map *edited = NULL;
    if (!check_library(self, tp_map_edit(*map, self->edits, count, &edited, NULL))) {
        return false;
    }
    tp_map_release(*map);
    *map = edited;
    return true;
}

static bool same_tile(const block *a, int32_t in_a, const block *b, int32_t in_b) {
    return a->tiles[in_a] == b->tiles[in_b] && a->kinds[in_a] == b->kinds[in_b];
}

/* Each call to the library repairs the indexes, so edits wait while another block's would fit. */
static bool paint_block(rebuilder *self, tp_map **map) {
    const block *wanted = &self->wanted;
    tp_rect area = wanted->area;
    block_read(&self->present, *map, area);
    uint32_t count = self->edit_count;
    for (int32_t y = 0; y < area.height; y++) {
        bool in_run = false;
        for (int32_t x = 0, at = y * area.width; x < area.width; x++, at++) {
            if (in_run && same_tile(wanted, at, wanted, at - 1)) {
                self->edits[count - 1].rect.width++;
                continue;
            }
            in_run = !same_tile(wanted, at, &self->present, at);
            if (in_run) {
                self->edits[count++] = edit_to_set((tp_rect){area.x + x, area.y + y, 1, 1},
                                                   wanted->tiles[at], wanted->kinds[at]);
            }
        }
    }
    self->edit_count = count;
    return count + BLOCK_TILES <= MOST_EDITS || apply_edits(self, map);
}

static bool replace_portals(rebuilder *self, tp_map **map) {
    self->edit_count =
        edits_to_set_portals(*map, self->portals.items, self->portals.count, self->edits);
    return apply_edits(self, map);
}

static bool replace_profiles(rebuilder *self, tp_map **map) {
    tp_map *made = NULL;
    if (!check_library(
            self, tp_map_with_profiles(*map, self->profiles.items, self->profiles.count, &made))) {
        return false;
    }
    tp_map_release(*map);
    *map = made;
    return true;
}

bool rebuild_from(rebuilder *self, int64_t root, const rebuilt_map *relative, tp_map **map) {
    *map = tp_map_retain(relative->map);
    bool built = compare_trees(self, root, relative->root, tp_map_describe(*map));
    for (int32_t i = 0; built && i < self->differing.block_count; i++) {
        built = read_differing_block(self, i) && paint_block(self, map);
    }
    return built && apply_edits(self, map) &&
           (!self->differing.portals || (read_portals(self) && replace_portals(self, map))) &&
           (!self->differing.profiles || (read_profiles(self) && replace_profiles(self, map)));
}

bool rebuild_distance(rebuilder *self, int64_t root, const rebuilt_map *relative, int32_t *blocks) {
    const tp_map_facts *frame = tp_map_describe(relative->map);
    bool compared = compare_trees(self, root, relative->root, frame);
    /* Other profiles need indexes of their own over the whole map. */
    int32_t whole = blocks_along(frame->width) * blocks_along(frame->height);
    *blocks = self->differing.block_count + self->differing.portals +
              (self->differing.profiles ? whole : 0);
    return compared;
}
