#include "proto/import/rules/canvas.h"

void level_stamp_add(level_stamp *stamp, const level_rule *rules, uint32_t index) {
    for (uint32_t field = 0; field < WIRE_PAINT_FIELDS; field++) {
        if (rules[index].sets & WIRE_BIT(field)) {
            level_raise(&stamp->ranks[field], (uint8_t)(index + 1));
        }
    }
}

static size_t cell_count(const wire_import *import) {
    return (size_t)import->map->width * (size_t)import->map->height;
}

static bool clear(uint8_t **ranks, void *memory, size_t size) {
    *ranks = memory ? memset(memory, 0, size) : NULL;
    return memory != NULL;
}

bool level_canvas_open(level_canvas *canvas, const wire_import *import, const level_rule *rules,
                       uint32_t count) {
    _Static_assert(sizeof(tp_tile) == 2, "a tile has room for two ranks");
    uint32_t sets = 0;
    for (uint32_t i = 0; i < count; i++) {
        sets |= rules[i].sets;
    }
    size_t cells = cell_count(import);
    return (clear(&canvas->walls, wire_import_tiles(import), 2 * cells) &&
            (!(sets & WIRE_BIT(WIRE_PAINT_KIND)) ||
             clear(&canvas->kinds, wire_import_kinds(import), cells)) &&
            (!(sets & WIRE_BIT(WIRE_PAINT_COST)) ||
             clear(&canvas->costs, wire_arena_allocate(import->request->arena, cells), cells))) ||
           wire_fail_memory(import->error);
}

void level_canvas_close(level_canvas canvas, const wire_import *import, const level_rule *rules,
                        uint32_t count) {
    wire_paint of_rank[LEVEL_LIMIT_RULES + 1] = {{.cost = 1}};
    for (uint32_t i = 0; i < count; i++) {
        of_rank[i + 1] = rules[i].set;
    }
    size_t cells = canvas.walls ? cell_count(import) : 0;
    for (size_t i = 0; i < cells; i++) {
        uint8_t *ranks = canvas.walls + 2 * i;
        tp_tile tile = TP_TILE(of_rank[ranks[0]].solid, of_rank[ranks[1]].opaque,
                               of_rank[canvas.costs ? canvas.costs[i] : 0].cost);
        memcpy(ranks, &tile, sizeof tile);
        if (canvas.kinds) {
            canvas.kinds[i] = (uint8_t)of_rank[canvas.kinds[i]].kind;
        }
    }
}
