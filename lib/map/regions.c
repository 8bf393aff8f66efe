#include "lib/map/regions.h"

#include <string.h>

enum { TOP, BOTTOM, LEFT, RIGHT, SIDES };

/* A chequerboard has the most: 2048 runs in a chunk, and 2048 outer labels in any square. */
enum { MOST_RUNS = 2048, MOST_PARTS = 4 * MOST_RUNS, MOST_LEVELS = 6, UNLABELLED = UINT16_MAX };

/* Open tiles along a side, in map coordinates, `end` excluded. */
typedef struct side_run {
    uint16_t begin, end, label;
} side_run;

struct tp_regions {
    tp_shared shared;
    side_run *runs;                    /* they follow the labels */
    uint16_t outer_count;              /* labels below this are outer */
    uint16_t first_run[SIDES + 1];     /* into `runs` */
    uint16_t first_part[TP_CHUNK + 1]; /* of each row, or each child */
    uint16_t labels[];                 /* of each part */
};

/* Regions being made: a union-find forest over the parts. */
typedef struct labelling {
    tp_regions *regions;
    int32_t part_count, run_count;
    uint16_t parents[MOST_PARTS];
} labelling;

static bool begin_labelling(labelling *work, const tp_map *map, int32_t parts, int32_t most_runs) {
    size_t size = sizeof(tp_regions) + (size_t)parts * sizeof(uint16_t) +
                  (size_t)most_runs * sizeof(side_run);
    work->regions = tp_shared_create(&map->allocator, size);
    if (!work->regions) {
        return false;
    }
    work->regions->outer_count = 0;
    work->regions->runs = (side_run *)&work->regions->labels[parts];
    work->part_count = parts;
    work->run_count = 0;
    for (int32_t part = 0; part < parts; part++) {
        work->parents[part] = (uint16_t)part;
        work->regions->labels[part] = UNLABELLED;
    }
    return true;
}

static int32_t root_of(labelling *work, int32_t part) {
    while (work->parents[part] != part) {
        work->parents[part] = work->parents[work->parents[part]];
        part = work->parents[part];
    }
    return part;
}

static void join(labelling *work, int32_t a, int32_t b) {
    a = root_of(work, a);
    b = root_of(work, b);
    work->parents[tp_max(a, b)] = (uint16_t)tp_min(a, b);
}

/* Outer labels go out in the order of the perimeter, so equal perimeters have equal bytes. */
static void add_side_run(labelling *work, int side, int32_t begin, int32_t end, int32_t part) {
    tp_regions *regions = work->regions;
    if (work->run_count > regions->first_run[side] &&
        regions->runs[work->run_count - 1].end == begin) {
        regions->runs[work->run_count - 1].end = (uint16_t)end;
        return;
    }
    uint16_t *label = &regions->labels[root_of(work, part)];
    if (*label == UNLABELLED) {
        *label = regions->outer_count++;
    }
    regions->runs[work->run_count++] = (side_run){(uint16_t)begin, (uint16_t)end, *label};
}

static tp_regions *finish_labelling(labelling *work) {
    tp_regions *regions = work->regions;
    regions->first_run[SIDES] = (uint16_t)work->run_count;
    uint16_t next_label = regions->outer_count;
    /* A part's parent comes before it, so has its label by then. */
    for (int32_t part = 0; part < work->part_count; part++) {
        uint16_t label = regions->labels[work->parents[part]];
        regions->labels[part] = label == UNLABELLED ? next_label++ : label;
    }
    return regions;
}

static bool faces_map(const tp_map *map, tp_square square, int side) {
    int32_t span = 1 << square.level;
    const bool faces[SIDES] = {square.chunk_y > 0,
                               square.chunk_y + span<map->chunks_high, square.chunk_x> 0,
                               square.chunk_x + span < map->chunks_wide};
    return faces[side];
}

static uint64_t run_starts(uint64_t open) {
    return open & ~(open << 1);
}

static uint64_t first_run_of(uint64_t open) {
    return open & ~(open + (open & (0 - open)));
}

static int32_t part_at(const tp_regions *regions, const tp_chunk *chunk, int32_t x, int32_t y) {
    uint64_t starts = run_starts(~chunk->solid[y]) & tp_bits_through(x);
    return regions->first_part[y] + tp_count_bits(starts) - 1;
}

static void add_chunk_side(labelling *work, tp_square square, const tp_chunk *chunk, int side) {
    const tp_regions *regions = work->regions;
    if (side == TOP || side == BOTTOM) {
        int32_t y = side == TOP ? 0 : 63;
        int32_t left = square.chunk_x * TP_CHUNK;
        int32_t part = regions->first_part[y];
        for (uint64_t open = ~chunk->solid[y]; open; open ^= first_run_of(open)) {
            add_side_run(work, side, left + tp_lowest_bit(open),
                         left + tp_highest_bit(first_run_of(open)) + 1, part++);
        }
        return;
    }
    int32_t top = square.chunk_y * TP_CHUNK;
    for (int32_t y = 0; y < TP_CHUNK; y++) {
        if (!tp_has_bit(chunk->solid[y], side == LEFT ? 0 : 63)) {
            int32_t part = side == LEFT ? regions->first_part[y] : regions->first_part[y + 1] - 1;
            add_side_run(work, side, top + y, top + y + 1, part);
        }
    }
}

tp_regions *tp_regions_of_chunk(const tp_map *map, tp_square square, const tp_chunk *chunk) {
    uint16_t first_part[TP_CHUNK + 1] = {0};
    int32_t side_runs = 0;
    uint64_t above = 0;
    for (int32_t y = 0; y < TP_CHUNK; y++) {
        uint64_t open = ~chunk->solid[y];
        int32_t runs = tp_count_bits(run_starts(open));
        first_part[y + 1] = (uint16_t)(first_part[y] + runs);
        side_runs += (y == 0 || y == 63 ? runs : 0) + tp_has_bit(open & ~above, 0) +
                     tp_has_bit(open & ~above, 63);
        above = open;
    }
    labelling work;
    if (!begin_labelling(&work, map, first_part[TP_CHUNK], side_runs)) {
        return NULL;
    }
    memcpy(work.regions->first_part, first_part, sizeof first_part);
    for (int32_t y = 1; y < TP_CHUNK; y++) {
        uint64_t contacts = run_starts(~(chunk->solid[y] | chunk->solid[y - 1]));
        for (; contacts; contacts &= contacts - 1) {
            int32_t x = tp_lowest_bit(contacts);
            join(&work, part_at(work.regions, chunk, x, y - 1), part_at(work.regions, chunk, x, y));
        }
    }
    for (int side = 0; side < SIDES; side++) {
        work.regions->first_run[side] = (uint16_t)work.run_count;
        if (faces_map(map, square, side)) {
            add_chunk_side(&work, square, chunk, side);
        }
    }
    return finish_labelling(&work);
}

typedef struct child_side {
    const side_run *runs;
    int32_t count, first_part;
} child_side;

static child_side side_of(tp_node *const children[4], const uint16_t *first_part, int child,
                          int side) {
    if (!children[child]) {
        return (child_side){NULL, 0, 0};
    }
    const tp_regions *regions = children[child]->regions;
    return (child_side){&regions->runs[regions->first_run[side]],
                        regions->first_run[side + 1] - regions->first_run[side], first_part[child]};
}

static void join_seam(labelling *work, child_side a, child_side b) {
    for (int32_t i = 0, j = 0; i < a.count && j < b.count;) {
        side_run left = a.runs[i];
        side_run right = b.runs[j];
        if (left.begin < right.end && right.begin < left.end) {
            join(work, a.first_part + left.label, b.first_part + right.label);
        }
        i += left.end <= right.end;
        j += right.end <= left.end;
    }
}

tp_regions *tp_regions_of_children(const tp_map *map, tp_node *const children[4]) {
    static const int children_along[SIDES][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}};
    uint16_t first[TP_CHUNK + 1] = {0};
    for (int child = 0; child < 4; child++) {
        int32_t outer = children[child] ? children[child]->regions->outer_count : 0;
        first[child + 1] = (uint16_t)(first[child] + outer);
    }
    child_side halves[SIDES][2];
    int32_t side_runs = 0;
    for (int side = 0; side < SIDES; side++) {
        for (int half = 0; half < 2; half++) {
            halves[side][half] = side_of(children, first, children_along[side][half], side);
            side_runs += halves[side][half].count;
        }
    }
    labelling work;
    if (!begin_labelling(&work, map, first[4], side_runs)) {
        return NULL;
    }
    memcpy(work.regions->first_part, first, sizeof first);
    for (int i = 0; i < 2; i++) {
        join_seam(&work, side_of(children, first, 2 * i, RIGHT),
                  side_of(children, first, 2 * i + 1, LEFT));
        join_seam(&work, side_of(children, first, i, BOTTOM), side_of(children, first, i + 2, TOP));
    }
    for (int side = 0; side < SIDES; side++) {
        work.regions->first_run[side] = (uint16_t)work.run_count;
        for (int half = 0; half < 2; half++) {
            child_side from = halves[side][half];
            for (int32_t i = 0; i < from.count; i++) {
                side_run run = from.runs[i];
                add_side_run(&work, side, run.begin, run.end, from.first_part + run.label);
            }
        }
    }
    return finish_labelling(&work);
}

bool tp_regions_same_perimeter(const tp_regions *a, const tp_regions *b) {
    return a == b || (memcmp(a->first_run, b->first_run, sizeof a->first_run) == 0 &&
                      memcmp(a->runs, b->runs, a->first_run[SIDES] * sizeof(side_run)) == 0);
}

const void *tp_regions_content(const tp_regions *regions, size_t *size) {
    const char *first = (const char *)regions + offsetof(tp_regions, outer_count);
    *size = (size_t)((const char *)&regions->runs[regions->first_run[SIDES]] - first);
    return first;
}

/* The nodes above a chunk, by level. */
typedef struct lineage {
    int32_t chunk_x, chunk_y;
    const tp_node *nodes[MOST_LEVELS + 1];
} lineage;

static void trace_lineage(lineage *line, const tp_map *map, int32_t chunk_x, int32_t chunk_y) {
    line->chunk_x = chunk_x;
    line->chunk_y = chunk_y;
    const tp_node *node = map->root;
    for (int32_t level = MOST_LEVELS; level > 0; level--) {
        line->nodes[level] = node;
        node = level > map->levels ? node : node->children[tp_quadrant(level, chunk_x, chunk_y)];
    }
    line->nodes[0] = node;
}

/* The root faces nothing, so has no outer label, and the climb ends there at the latest. */
static tp_region region_of_label(const lineage *line, int32_t level, int32_t label) {
    while (label < line->nodes[level]->regions->outer_count) {
        const tp_regions *above = line->nodes[++level]->regions;
        int32_t child = tp_quadrant(level, line->chunk_x, line->chunk_y);
        label = above->labels[above->first_part[child] + label];
    }
    return (tp_region){{level, line->chunk_x >> level << level, line->chunk_y >> level << level},
                       label};
}

tp_region tp_region_at(const tp_map *map, tp_point tile) {
    lineage line;
    trace_lineage(&line, map, tile.x >> TP_CHUNK_SHIFT, tile.y >> TP_CHUNK_SHIFT);
    const tp_node *leaf = line.nodes[0];
    int32_t part = part_at(leaf->regions, leaf->chunk, tile.x & 63, tile.y & 63);
    return region_of_label(&line, 0, leaf->regions->labels[part]);
}

/* A region that a smaller square does not enclose can only be there under an outer label. */
bool tp_region_meets(const tp_map *map, tp_region region, tp_square square, uint32_t *climbs) {
    int32_t level = tp_max(square.level, region.square.level);
    bool overlap = square.chunk_x >> level == region.square.chunk_x >> level &&
                   square.chunk_y >> level == region.square.chunk_y >> level;
    if (!overlap || square.level >= region.square.level) {
        return overlap;
    }
    lineage line;
    trace_lineage(&line, map, square.chunk_x, square.chunk_y);
    for (int32_t label = 0; label < line.nodes[square.level]->regions->outer_count; label++) {
        ++*climbs;
        if (tp_same_region(region_of_label(&line, square.level, label), region)) {
            return true;
        }
    }
    return false;
}

int32_t tp_region_add_tiles(const tp_map *map, tp_region region, int32_t chunk_x, int32_t chunk_y,
                            uint64_t rows[TP_CHUNK]) {
    lineage line;
    trace_lineage(&line, map, chunk_x, chunk_y);
    const tp_node *leaf = line.nodes[0];
    uint64_t known[MOST_RUNS / 64] = {0};
    uint64_t inside[MOST_RUNS / 64] = {0};
    int32_t part = 0;
    for (int32_t y = 0; y < TP_CHUNK; y++) {
        for (uint64_t open = ~leaf->chunk->solid[y]; open; open ^= first_run_of(open)) {
            int32_t label = leaf->regions->labels[part++];
            if (!tp_has_bit(known[label / 64], label)) {
                known[label / 64] |= tp_bit(label);
                inside[label / 64] |=
                    tp_same_region(region_of_label(&line, 0, label), region) ? tp_bit(label) : 0;
            }
            rows[y] |= tp_has_bit(inside[label / 64], label) ? first_run_of(open) : 0;
        }
    }
    return part;
}
