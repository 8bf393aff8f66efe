/* Answers enter the digests as numbers, never as bytes, whose order and padding vary. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/digest/workload.h"

void must(tp_error error) {
    if (error != TP_OK) {
        fprintf(stderr, "a call failed: %s\n", tp_error_text(error));
        exit(EXIT_FAILURE);
    }
}

void note(workload *work, int64_t value) {
    work->engine = mix(work->engine + (uint64_t)value);
    if (!work->engine_only) {
        work->rules = mix(work->rules + (uint64_t)value);
    }
}

void note_point(workload *work, tp_point point) {
    note(work, point.x * (INT64_C(1) << 32) + point.y);
}

void note_points(workload *work, const tp_point *points, uint32_t count) {
    note(work, count);
    for (uint32_t i = 0; i < count; i++) {
        note_point(work, points[i]);
    }
}

void note_box(workload *work, tp_box box) {
    note(work, box.min_x);
    note(work, box.min_y);
    note(work, box.max_x);
    note(work, box.max_y);
}

bool note_outcome(workload *work, tp_status status, int32_t steps, int32_t needed) {
    note(work, status);
    note(work, steps);
    note(work, needed);
    return needed == 0;
}
