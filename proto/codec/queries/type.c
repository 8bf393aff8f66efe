#include "proto/codec/queries/type.h"

const char *const wire_diagonal_names[] = {"strict", "loose", "always", "never", NULL};
const char *const wire_sight_mode_names[] = {"supercover", "fair", "bresenham", NULL};
const char *const wire_stopped_by_names[] = {"opaque", "solid", NULL};

bool wire_write_status(wire_run *run, tp_status status, int64_t steps, int32_t needed) {
    static const char *const names[] = {
        [TP_STATUS_FOUND] = "found",         [TP_STATUS_UNREACHABLE] = "unreachable",
        [TP_STATUS_EXHAUSTED] = "exhausted", [TP_STATUS_COMPLETE] = "complete",
        [TP_STATUS_VALID] = "valid",         [TP_STATUS_INVALID] = "invalid",
    };
    wire_buffer *out = run->out;
    run->tally->steps += (uint64_t)steps;
    run->tally->exhausted += status == TP_STATUS_EXHAUSTED;
    WIRE_WRITE(out, "\"status\":\"");
    wire_write_raw(out, names[status]);
    WIRE_WRITE(out, "\",\"steps\":");
    wire_write_integer(out, steps);
    if (status != TP_STATUS_EXHAUSTED || needed == 0) {
        return true;
    }
    WIRE_KEY(out, "needed");
    wire_write_integer(out, needed);
    return false;
}

void wire_write_reason(wire_buffer *out, tp_reason reason) {
    static const char *const names[] = {
        [TP_REASON_NONE] = "none",
        [TP_REASON_START_OUTSIDE] = "start_outside",
        [TP_REASON_START_BLOCKED] = "start_blocked",
        [TP_REASON_GOAL_OUTSIDE] = "goal_outside",
        [TP_REASON_GOAL_BLOCKED] = "goal_blocked",
        [TP_REASON_NO_ROUTE] = "no_route",
        [TP_REASON_BLOCKED] = "blocked",
        [TP_REASON_NOT_ADJACENT] = "not_adjacent",
        [TP_REASON_DIAGONAL] = "diagonal",
        [TP_REASON_TOO_FAR] = "too_far",
    };
    WIRE_WRITE(out, ",\"reason\":\"");
    wire_write_raw(out, names[reason]);
    WIRE_WRITE(out, "\"");
}

tp_error wire_charge_list(const wire_run *run, uint32_t count) {
    if (run->listable) {
        if (count > *run->listable) {
            return TP_ERROR_WORK_LIMIT;
        }
        *run->listable -= count;
    }
    return TP_OK;
}
