#include "proto/codec/request.h"

#include <inttypes.h>

#include "proto/codec/fields.h"
#include "proto/codec/text.h"

wire_limits wire_limits_from_flags(int32_t max_steps, int64_t max_tiles) {
    /* Without the flag one query may be large, but a whole request may ask for no more than a full
     * batch of default budgets. */
    int64_t per_query = max_steps ? max_steps : TP_MAX_STEPS;
    return (wire_limits){.max_steps = max_steps ? max_steps : WIRE_DEFAULT_MAX_STEPS,
                         .max_request_steps = WIRE_LIMIT_BATCH * per_query,
                         .max_tiles = max_tiles};
}

bool wire_check_hash(wire_hash if_hash, const tp_map *map, int64_t version, wire_error *error) {
    uint64_t hash = tp_map_describe(map)->hash;
    return !if_hash.given || if_hash.value == hash ||
           wire_fail_conflict(error, WIRE_HASH_MISMATCH, version, hash,
                              "if_hash is %016" PRIx64 ", but version %" PRId64
                              " of the map has the hash %016" PRIx64
                              "; catch up from /changes, or load it again from /tiles",
                              if_hash.value, version, hash);
}

bool wire_decode_no_parameters(const wire_request *request, wire_error *error) {
    return request->query_string.length == 0 ||
           wire_decode_parameters(request, "this route", NULL, 0, error);
}

bool wire_is_name(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        char c = text[i];
        bool is_plain = wire_is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        if (!is_plain && (i == 0 || (c != '_' && c != '.' && c != '-'))) {
            return false;
        }
    }
    return length >= 1 && length <= WIRE_LIMIT_NAME;
}

bool wire_decode_name(wire_text segment, char name[WIRE_LIMIT_NAME + 1], wire_error *error) {
    char decoded[3 * WIRE_LIMIT_NAME]; /* every character of the longest name may be escaped */
    size_t length = 0;
    int shown = segment.length < 80 ? (int)segment.length : 80;
    const char *typed = shown ? segment.data : "";
    if (segment.length <= sizeof decoded &&
        !wire_percent_decode(segment, false, decoded, &length)) {
        return wire_fail(error, WIRE_BAD_REQUEST, "the map's name has a broken escape: \"%.*s\"",
                         shown, typed);
    }
    if (!wire_is_name(decoded, length)) {
        return wire_fail_field(
            error, "name", "a map's name must be " WIRE_NAME_RULE "; got \"%.*s\"", shown, typed);
    }
    memcpy(name, decoded, length);
    name[length] = '\0';
    return true;
}
