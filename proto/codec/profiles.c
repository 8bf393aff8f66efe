#include "proto/codec/profiles.h"

#include <inttypes.h>

#include "proto/codec/tables.h"
#include "proto/codec/text.h"

_Static_assert(TP_LIMIT_PROFILE_NAME == WIRE_LIMIT_NAME, "profiles are named as maps are");
_Static_assert(TP_LIMIT_KIND < 64, "a set of kinds is a uint64_t");

typedef struct profile_body {
    tp_profile profile;
    const cJSON *kinds;
} profile_body;

static const wire_field profile_fields[] = {
    {"kinds", WIRE_AT(WIRE_DICTIONARY, profile_body, kinds)},
    {"size", WIRE_INT32_AT(profile_body, profile.size, 1, TP_LIMIT_UNIT_SIZE), WIRE_DEFAULT(1)},
    {"solid_factor", WIRE_INT32_AT(profile_body, profile.solid_factor, 0, TP_LIMIT_COST),
     WIRE_DEFAULT(0)},
};
const wire_table wire_profile_table = WIRE_TABLE(profile_fields);

/* ---- Decoding ---- */

/* Each kind has one spelling, so "02" and "2.0" are not kinds. */
static bool read_kind(const char *key, int64_t *kind) {
    size_t length = strlen(key);
    return wire_read_integer((wire_text){key, length}, kind) && *kind >= 0 &&
           *kind <= TP_LIMIT_KIND && length == (*kind < 10 ? 1U : 2U);
}

static bool decode_factor(const wire_decoder *decoder, const cJSON *member, uint64_t *seen,
                          tp_profile *profile) {
    static const wire_field factor_field = {"a factor", WIRE_INT32, .max = TP_LIMIT_COST};
    int64_t kind = 0;
    if (!read_kind(member->string, &kind)) {
        return wire_fail_field(decoder->error, "",
                               "a key of kinds must be a kind from \"0\" to \"%d\"; got \"%.64s\"",
                               TP_LIMIT_KIND, member->string);
    }
    if (*seen >> kind & 1) {
        return wire_fail_field(decoder->error, "", "kinds gives \"%s\" twice; give it once",
                               member->string);
    }
    *seen |= UINT64_C(1) << kind;
    int32_t factor = profile->kind_factors[kind];
    if (!cJSON_IsNull(member) && !wire_decode_value(decoder, &factor_field, member, &factor)) {
        decoder->error->field[0] = '\0'; /* its key names it */
        return false;
    }
    profile->kind_factors[kind] = (uint8_t)factor;
    return true;
}

static bool decode_profile(const wire_decoder *decoder, const cJSON *member, tp_profile *profile) {
    profile_body body = {.profile = tp_profile_defaults()};
    if (!wire_decode_object(decoder, member, "a profile", &WIRE_PART(&wire_profile_table, &body),
                            1)) {
        return false;
    }
    *profile = body.profile;
    profile->name = member->string;
    uint64_t seen = 0;
    for (const cJSON *factor = body.kinds; factor; factor = factor->next) {
        if (!decode_factor(decoder, factor, &seen, profile)) {
            return wire_fail_within(decoder->error, "kinds.%.32s", factor->string);
        }
    }
    return true;
}

static bool check_name(const cJSON *first, const cJSON *member, wire_error *error) {
    if (!wire_is_name(member->string, strlen(member->string))) {
        return wire_fail_field(error, "",
                               "a profile's name must be " WIRE_NAME_RULE "; got \"%.80s\"",
                               member->string);
    }
    for (const cJSON *earlier = first; earlier != member; earlier = earlier->next) {
        if (strcmp(earlier->string, member->string) == 0) {
            return wire_fail_field(error, "", "profiles gives \"%s\" twice; give it once",
                                   member->string);
        }
    }
    return true;
}

bool wire_decode_profiles(const wire_decoder *decoder, const cJSON *first,
                          const tp_profile **profiles, uint32_t *count) {
    uint32_t listed = 0;
    for (const cJSON *member = first; member; member = member->next) {
        listed++;
    }
    if (listed > TP_LIMIT_PROFILES) {
        return wire_fail_field(decoder->error, "profiles",
                               "profiles must have 0 to %d entries; got %" PRIu32,
                               TP_LIMIT_PROFILES, listed);
    }
    tp_profile *decoded = wire_arena_allocate(decoder->arena, listed * sizeof *decoded);
    if (!decoded) {
        return wire_fail_memory(decoder->error);
    }
    *profiles = decoded;
    *count = 0;
    for (const cJSON *member = first; member; member = member->next) {
        if (!check_name(first, member, decoder->error) ||
            (!cJSON_IsNull(member) && !decode_profile(decoder, member, &decoded[(*count)++]))) {
            return wire_fail_within(decoder->error, "profiles.%.64s", member->string);
        }
    }
    return true;
}

/* ---- Encoding ---- */

static void write_factors(wire_buffer *out, const tp_profile *profile) {
    bool any = false;
    for (int kind = 0; kind <= TP_LIMIT_KIND; kind++) {
        if (profile->kind_factors[kind] != 1) {
            wire_write_raw(out, any ? ",\"" : "\"kinds\":{\"");
            wire_write_integer(out, kind);
            WIRE_WRITE(out, "\":");
            wire_write_integer(out, profile->kind_factors[kind]);
            any = true;
        }
    }
    wire_write(out, "}", any);
}

static void write_profile(wire_buffer *out, const tp_profile *profile) {
    wire_write_string(out, profile->name, strlen(profile->name));
    WIRE_WRITE(out, ":{");
    size_t start = out->length;
    write_factors(out, profile);
    if (profile->size != 1) {
        wire_write(out, ",", out->length > start);
        WIRE_WRITE(out, "\"size\":");
        wire_write_integer(out, profile->size);
    }
    if (profile->solid_factor != 0) {
        wire_write(out, ",", out->length > start);
        WIRE_WRITE(out, "\"solid_factor\":");
        wire_write_integer(out, profile->solid_factor);
    }
    WIRE_WRITE(out, "}");
}

void wire_write_profiles(wire_buffer *out, const tp_map *map) {
    uint32_t count = 0;
    const tp_profile *profiles = tp_map_profiles(map, &count);
    wire_write_profile_list(out, profiles, count);
}

void wire_write_profile_list(wire_buffer *out, const tp_profile *profiles, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        wire_write_raw(out, i > 0 ? "," : ",\"profiles\":{");
        write_profile(out, &profiles[i]);
    }
    wire_write(out, "}", count > 0);
}

/* ---- Choosing ---- */

static bool fail_unknown(const tp_profile *profiles, uint32_t count, const char *name,
                         wire_error *error) {
    if (count == 0) {
        return wire_fail_field(error, "profile",
                               "the map has no profile \"%.64s\", nor any other; declare profiles "
                               "in the PUT that makes it",
                               name);
    }
    wire_words known = {{0}};
    for (uint32_t i = 0; i < count; i++) {
        wire_words_add(&known, profiles[i].name);
    }
    return wire_fail_field(error, "profile", "the map has no profile \"%.64s\"; it has %s", name,
                           known.text);
}

bool wire_check_profile(const tp_map *map, const char *name, wire_error *error) {
    if (!name) {
        return true;
    }
    uint32_t count = 0;
    const tp_profile *profiles = tp_map_profiles(map, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(profiles[i].name, name) == 0) {
            return true;
        }
    }
    return fail_unknown(profiles, count, name, error);
}
