#include "proto/codec/queries/listing.h"

const char *const wire_encoding_names[] = {"tiles", "runs", NULL};

bool wire_check_listing(const wire_part *part, bool list, tp_listing *listing, wire_error *error) {
    uint32_t only = part->table->count - 2;
    listing->has_only = wire_given(part, only);
    return list || wire_refuse(part, WIRE_BIT(only + 1), "when list is false", error);
}

const tp_runs *wire_runs_of(const tp_runs *runs, tp_encoding encoding) {
    static const tp_runs none = {0};
    if (encoding != TP_ENCODING_RUNS) {
        return NULL;
    }
    return runs ? runs : &none;
}

static void write_exits(const wire_run *run, const tp_runs *runs) {
    WIRE_WRITE(run->out, ",\"exits\":[");
    for (uint32_t i = 0; wire_next_item(run, i, runs->exit_count); i++) {
        const tp_exit *way = &runs->exits[i];
        wire_write_integers(run->out, (int64_t[]){way->at.x, way->at.y, way->link.x, way->link.y},
                            4);
    }
    WIRE_WRITE(run->out, "]");
}

static void write_linked_run(wire_buffer *out, const tp_run *piece, const char *links) {
    WIRE_WRITE(out, "[");
    wire_write_integer(out, piece->at.x);
    WIRE_WRITE(out, ",");
    wire_write_integer(out, piece->at.y);
    WIRE_WRITE(out, ",\"");
    wire_write(out, links, (size_t)piece->length);
    WIRE_WRITE(out, "\"]");
}

void wire_write_runs(const wire_run *run, const tp_runs *runs, bool with_links) {
    size_t linked = 0;
    WIRE_WRITE(run->out, ",\"runs\":[");
    for (uint32_t i = 0; wire_next_item(run, i, runs->run_count); i++) {
        const tp_run *piece = &runs->runs[i];
        if (with_links) {
            write_linked_run(run->out, piece, runs->links + linked);
            linked += (size_t)piece->length;
        } else {
            wire_write_integers(run->out, (int64_t[]){piece->at.x, piece->at.y, piece->length}, 3);
        }
    }
    WIRE_WRITE(run->out, "]");
    if (runs->exit_count > 0) {
        write_exits(run, runs);
    }
}

tp_error wire_write_tiles_result(wire_run *run, const tp_tiles_result *result, bool list,
                                 tp_encoding encoding) {
    const tp_runs *runs = wire_runs_of(result->runs, encoding);
    tp_error error = list ? wire_charge_list(run, runs ? runs->run_count : result->count) : TP_OK;
    if (error != TP_OK || !wire_write_status(run, result->status, result->steps, result->needed)) {
        return error;
    }
    WIRE_KEY(run->out, "count");
    wire_write_integer(run->out, result->count);
    if (runs) {
        wire_write_runs(run, runs, false);
    } else if (list) {
        WIRE_KEY(run->out, "tiles");
        wire_write_points(run->out, result->tiles, result->count);
    }
    return TP_OK;
}
