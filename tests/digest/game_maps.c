/* Kinds, profiles and portals, all made by edits. */
#include "tests/digest/workload.h"

enum { KIND_STRIDE = 21, MOST_PORTAL_EDITS = 100 };

static void apply(workload *work, const tp_edit *edits, uint32_t count) {
    tp_map *before = work->map;
    uint32_t changed = 0;
    must(tp_map_edit(before, edits, count, &work->map, &changed));
    tp_map_release(before);
    note(work, changed);
    note_hash(work);
}

static void paint_kind(workload *work) {
    tp_edit edit = tp_edit_defaults();
    edit.op = TP_EDIT_PAINT;
    draw_shape(work, &edit, work->points);
    edit.kind = TP_PAINT_KIND(KIND_STRIDE * draw(work, 0, TP_LIMIT_KIND / KIND_STRIDE));
    apply(work, &edit, 1);
}

static bool is_inside(const tp_map_facts *facts, tp_point at) {
    return at.x >= 0 && at.y >= 0 && at.x < facts->width && at.y < facts->height;
}

/* False if the ends drawn are ones that no portal may have. */
static bool draw_portal_edit(workload *work, tp_edit *edit) {
    *edit = tp_edit_defaults();
    edit->op = TP_EDIT_CONNECT;
    edit->from = draw_tile(work);
    edit->to = one_in(work, 3) ? draw_near(work, edit->from, 3) : draw_tile(work);
    uint32_t count = 0;
    const tp_portal *portals = tp_map_portals(work->map, &count);
    if (count > 0 && one_in(work, 3)) {
        tp_portal old = portals[draw(work, 0, (int32_t)count - 1)];
        edit->op = (tp_edit_op)draw(work, TP_EDIT_CONNECT, TP_EDIT_DISCONNECT);
        edit->from = old.from;
        edit->to = edit->op == TP_EDIT_DISCONNECT || one_in(work, 2) ? old.to : edit->to;
    }
    edit->cost = edit->op == TP_EDIT_CONNECT ? draw_amount(work, TP_LIMIT_COST + 1) - 1 : 0;
    const tp_map_facts *facts = tp_map_describe(work->map);
    if (!is_inside(facts, edit->from) || !is_inside(facts, edit->to)) {
        return false;
    }
    tp_point span = {edit->to.x - edit->from.x, edit->to.y - edit->from.y};
    if (one_in(work, 4)) {
        edit->space = TP_SPACE_WORLD;
        edit->from = draw_in_world(work, edit->from);
        edit->to = draw_in_world(work, edit->to);
    }
    return span.x * span.x > 1 || span.y * span.y > 1;
}

void edit_kinds_and_portals(workload *work) {
    paint_kind(work);
    tp_edit edits[MOST_PORTAL_EDITS] = {0};
    uint32_t count = 0;
    for (int32_t left = draw_amount(work, MOST_PORTAL_EDITS); left > 0; left--) {
        count += draw_portal_edit(work, &edits[count]);
    }
    apply(work, edits, count);
}

static tp_profile draw_profile(workload *work, const char *name) {
    tp_profile profile = tp_profile_defaults();
    profile.name = name;
    profile.size = one_in(work, 2) ? draw_amount(work, 6) : 1;
    profile.solid_factor = one_in(work, 4) ? draw_amount(work, 255) : 0;
    for (int32_t kind = KIND_STRIDE; kind <= TP_LIMIT_KIND; kind += KIND_STRIDE) {
        int32_t highest = one_in(work, 3) ? 255 : 1;
        profile.kind_factors[kind] = (uint8_t)(one_in(work, 3) ? 0 : draw_amount(work, highest));
    }
    return profile;
}

void furnish_map(workload *work) {
    static const char *const names[] = {"tank", "Foot", "mole-2"};
    tp_profile profiles[sizeof names / sizeof *names];
    uint32_t most = sizeof names / sizeof *names;
    uint32_t count = (uint32_t)draw(work, 1, (int32_t)most);
    for (uint32_t i = 0; i < count && i < most; i++) {
        profiles[i] = draw_profile(work, names[i]);
    }
    tp_map *before = work->map;
    must(tp_map_with_profiles(before, profiles, count, &work->map));
    tp_map_release(before);
    for (int32_t left = draw(work, 1, 20); left > 0; left--) {
        paint_kind(work);
    }
}
