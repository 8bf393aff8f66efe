#include "lib/movement/avoid.h"

#include <string.h>

#include "lib/base/check.h"
#include "lib/map/shape.h"
#include "lib/map/world.h"

enum { CHUNK_TICKS = 24, SHAPES_PER_TICK = 4, ROW_TICKS = 2, SHAPE_WORK = 60 };

typedef struct shape {
    tp_shape_bounds bounds;
    int32_t add;
    bool round;
    int64_t x, y, radius; /* of a circle, from the centre of the map's first tile */
    tp_point nearest;     /* the tile whose centre is nearest a circle's */
} shape;

typedef struct tp_avoided {
    uint64_t chunks[TP_MAX_CHUNKS_ACROSS]; /* see tp_avoid_meets() */
    int64_t spacing;                       /* of tile centres */
    uint32_t count;
    shape shapes[TP_LIMIT_AVOID];
} tp_avoided;

static tp_edit as_edit(const tp_avoid *avoid, tp_space space) {
    return (tp_edit){.shape = avoid->shape,
                     .space = space,
                     .center = avoid->center,
                     .radius = avoid->radius,
                     .rect = avoid->rect};
}

bool tp_valid_avoid(const tp_avoid *avoid, uint32_t count, tp_space space) {
    bool valid = count <= TP_LIMIT_AVOID && (avoid || count == 0);
    for (uint32_t i = 0; valid && i < count; i++) {
        tp_edit edit = as_edit(&avoid[i], space);
        valid = edit.shape != TP_SHAPE_TILES && tp_valid_shape(&edit) &&
                tp_within(avoid[i].add, 1, TP_LIMIT_COST - 1) && TP_UNUSED(avoid[i].reserved);
    }
    return valid;
}

static shape measure(const tp_map_facts *facts, const tp_avoid *avoid, tp_space space) {
    tp_edit edit = as_edit(avoid, space);
    shape made = {.bounds = tp_shape_measure(facts, &edit), .add = avoid->add};
    if (avoid->shape == TP_SHAPE_CIRCLE) {
        int64_t spacing = space == TP_SPACE_WORLD ? facts->tile_size : 1;
        tp_point origin = space == TP_SPACE_WORLD ? facts->origin : (tp_point){0, 0};
        made.round = true;
        made.x = (int64_t)avoid->center.x - origin.x - spacing / 2;
        made.y = (int64_t)avoid->center.y - origin.y - spacing / 2;
        made.radius = avoid->radius;
        made.nearest = (tp_point){(int32_t)tp_floor_div(made.x + spacing / 2, spacing),
                                  (int32_t)tp_floor_div(made.y + spacing / 2, spacing)};
    }
    return made;
}

void tp_avoid_begin(tp_model *model, const tp_avoid *avoid, uint32_t count, tp_space space) {
    tp_avoided *avoided = tp_scratch_buffer(model->scratch, TP_BUFFER_AVOID, sizeof *avoided);
    if (!avoided) {
        return;
    }
    const tp_map_facts *facts = &model->map->facts;
    memset(avoided, 0, offsetof(tp_avoided, shapes));
    avoided->spacing = space == TP_SPACE_WORLD ? facts->tile_size : 1;
    for (uint32_t i = 0; i < count; i++) {
        shape made = measure(facts, &avoid[i], space);
        tp_span columns = made.bounds.columns;
        tp_span rows = made.bounds.rows;
        if (columns.first > columns.last || rows.first > rows.last) {
            continue;
        }
        avoided->shapes[avoided->count++] = made;
        uint64_t chunks =
            tp_bits_from(tp_max(columns.first - 1, 0) >> TP_CHUNK_SHIFT) &
            tp_bits_through(tp_min(columns.last + 1, facts->width - 1) >> TP_CHUNK_SHIFT);
        for (int32_t y = tp_max(rows.first - 1, 0) >> TP_CHUNK_SHIFT;
             y <= tp_min(rows.last + 1, facts->height - 1) >> TP_CHUNK_SHIFT; y++) {
            avoided->chunks[y] |= chunks;
        }
    }
    model->avoided = avoided;
    model->altered = true;
    tp_scratch_spend(model->scratch, (uint64_t)count * SHAPE_WORK);
}

bool tp_avoid_meets(const tp_model *model, tp_point at) {
    return model->avoided &&
           tp_has_bit(model->avoided->chunks[at.y >> TP_CHUNK_SHIFT], at.x >> TP_CHUNK_SHIFT);
}

static bool covers(const tp_avoided *avoided, const shape *circle, int32_t x, int32_t y) {
    int64_t dx = x * avoided->spacing - circle->x;
    int64_t dy = y * avoided->spacing - circle->y;
    return dx * dx + dy * dy <= circle->radius * circle->radius;
}

static tp_span clip(tp_span span, int32_t first, int32_t count) {
    return (tp_span){tp_max(span.first, first), tp_min(span.last, first + count - 1)};
}

static int32_t clamp(int32_t value, tp_span span) {
    return tp_clamp(value, span.first, span.last);
}

/* Each row of a circle is found by moving the ends of the row before. `middle` is covered. */
static tp_span follow_edges(const tp_avoided *avoided, const shape *circle, int32_t y,
                            tp_span limits, tp_span row) {
    int32_t middle = clamp(circle->nearest.x, limits);
    while (row.first > limits.first && covers(avoided, circle, row.first - 1, y)) {
        row.first--;
    }
    while (row.first < middle && !covers(avoided, circle, row.first, y)) {
        row.first++;
    }
    while (row.last < limits.last && covers(avoided, circle, row.last + 1, y)) {
        row.last++;
    }
    while (row.last > middle && !covers(avoided, circle, row.last, y)) {
        row.last--;
    }
    return row;
}

static void add_to_row(uint8_t costs[TP_CHUNK], tp_span row, uint8_t add) {
    /* A whole row at a time compiles to vector instructions. */
    uint8_t first = (uint8_t)(row.first & 63);
    uint8_t length = (uint8_t)(row.last - row.first);
    for (uint8_t x = 0; x < TP_CHUNK; x++) {
        uint8_t added = (uint8_t)(x - first) <= length ? add : 0;
        uint8_t room = (uint8_t)(TP_LIMIT_COST - costs[x]);
        costs[x] = (uint8_t)(costs[x] + (added < room ? added : room));
    }
}

static bool own_costs(const tp_model *model, tp_model_slot *slot, tp_costs **costs) {
    if (!*costs && (*costs = tp_scratch_keep(model->scratch, sizeof **costs))) {
        memset(*costs, 1, sizeof **costs);
        if (slot->costs) {
            memcpy((*costs)->tiles, slot->costs->tiles, sizeof slot->costs->tiles);
        }
        (*costs)->highest = TP_LIMIT_COST;
        slot->costs = *costs;
        tp_scratch_count_ticks(model->scratch, CHUNK_TICKS);
    }
    return *costs != NULL;
}

static void paint(const tp_model *model, const shape *each, tp_shape_bounds part, tp_costs *costs) {
    const tp_avoided *avoided = model->avoided;
    int32_t middle = clamp(each->nearest.x, part.columns);
    tp_span row = part.columns;
    for (int32_t y = part.rows.first; y <= part.rows.last; y++) {
        if (!each->round || covers(avoided, each, middle, y)) {
            row = each->round ? follow_edges(avoided, each, y, part.columns, row) : row;
            add_to_row(costs->tiles[y & 63], row, (uint8_t)each->add);
        }
    }
    tp_scratch_count_ticks(model->scratch,
                           (uint32_t)(part.rows.last - part.rows.first + 1) * ROW_TICKS);
}

static bool covers_all(const tp_avoided *avoided, const shape *each, tp_shape_bounds part,
                       tp_rect area) {
    bool all = part.columns.last - part.columns.first + 1 == area.width &&
               part.rows.last - part.rows.first + 1 == area.height;
    for (int corner = 0; all && each->round && corner < 4; corner++) {
        all = covers(avoided, each, corner & 1 ? part.columns.last : part.columns.first,
                     corner & 2 ? part.rows.last : part.rows.first);
    }
    return all;
}

void tp_model_add_avoided(const tp_model *model, tp_model_slot *slot) {
    int32_t index = (int32_t)(slot - model->slots);
    const tp_avoided *avoided = model->avoided;
    tp_rect area =
        tp_chunk_area(model->map, index % TP_SLOTS_ACROSS - 1, index / TP_SLOTS_ACROSS - 1);
    tp_costs *costs = NULL;
    int32_t everywhere = 0;
    for (const shape *each = avoided->shapes; each < &avoided->shapes[avoided->count]; each++) {
        tp_shape_bounds part = {clip(each->bounds.columns, area.x, area.width),
                                clip(each->bounds.rows, area.y, area.height)};
        if (part.columns.first > part.columns.last || part.rows.first > part.rows.last ||
            (each->round && !covers(avoided, each, clamp(each->nearest.x, part.columns),
                                    clamp(each->nearest.y, part.rows)))) {
            continue;
        }
        if (covers_all(avoided, each, part, area)) {
            everywhere = tp_min(everywhere + each->add, TP_LIMIT_COST);
        } else if (own_costs(model, slot, &costs)) {
            paint(model, each, part, costs);
        }
    }
    for (int32_t y = 0; everywhere && y < TP_CHUNK && own_costs(model, slot, &costs); y++) {
        add_to_row(costs->tiles[y], (tp_span){0, TP_CHUNK - 1}, (uint8_t)everywhere);
    }
    slot->to_avoid = false;
    tp_scratch_count_ticks(model->scratch, avoided->count / SHAPES_PER_TICK);
}
