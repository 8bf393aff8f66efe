/* tilepath convert */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "proto/codec/maps.h"
#include "proto/codec/text.h"
#include "proto/import/rules/form.h"
#include "server/cli/commands.h"
#include "server/cli/level_files.h"
#include "server/cli/listing.h"

typedef struct convert_settings {
    const char *path, *rules, *level;
} convert_settings;

static const flag flags[] = {
    {"rules", "FILE", FLAG_TEXT, offsetof(convert_settings, rules),
     .help = "JSON: a list of rules, or a PUT body without file and tilesets"},
    {"level", "NAME", FLAG_TEXT, offsetof(convert_settings, level),
     .help = "which level of an LDtk project"},
    {0},
};

static char first_mark(wire_text text) {
    for (size_t i = 0; i < text.length; i++) {
        if ((unsigned char)text.data[i] > ' ') {
            return text.data[i];
        }
    }
    return '\0';
}

/* A file that is named as an editor's, but is neither XML nor JSON, gets that editor's refusal. */
static const char *format_of(const char *path, wire_text file, wire_arena *arena) {
    const char *suffix = strrchr(level_file_name(path), '.');
    suffix = suffix ? suffix : "";
    if (strncmp(suffix, ".ldtk", strlen(".ldtk")) == 0) {
        return "ldtk";
    }
    char mark = first_mark(wire_without_bom(file));
    if (mark != '{') {
        bool is_tiled = mark == '<' || !strcmp(suffix, ".tmx") || !strcmp(suffix, ".tmj") ||
                        !strcmp(suffix, ".json");
        return is_tiled ? "tiled" : "csv";
    }
    wire_error ignored;
    const cJSON *root = wire_parse_file(file, arena, &ignored);
    return cJSON_HasObjectItem(root, "levels") || cJSON_HasObjectItem(root, "worlds") ||
                   cJSON_HasObjectItem(root, "layerInstances")
               ? "ldtk"
               : "tiled";
}

static bool read_named(const char *path, wire_arena *arena, wire_text *text) {
    if (!read_whole_file(path, arena, text)) {
        (void)fprintf(stderr, "tilepath: cannot read %s: %s\n", path, strerror(errno));
        return false;
    }
    return true;
}

static void write_request(wire_buffer *body, wire_text rules) {
    rules = wire_without_bom(rules);
    bool is_list = first_mark(rules) == '[';
    wire_write_raw(body, is_list ? "{\"rules\":" : "");
    wire_write(body, rules.data, rules.length);
    wire_write_raw(body, is_list ? "}" : "");
}

static void print_contents(FILE *out, wire_text contents) {
    cJSON *parsed = cJSON_ParseWithLength(contents.data, contents.length);
    listing_print(out, parsed);
    cJSON_Delete(parsed);
}

static int report(const convert_settings *settings, wire_error *error) {
    /* Without rules the listing is what was asked for, unless a level was named in vain. */
    bool has_layers =
        error->contents.length > 0 && !memmem(error->contents.data, error->contents.length,
                                              "\"layers\":[]", strlen("\"layers\":[]"));
    if (!settings->rules && error->contents.length > 0 && (has_layers || !settings->level)) {
        print_contents(stdout, error->contents);
        if (!has_layers) {
            (void)fprintf(stderr, "tilepath: %s\n", error->message);
        }
        return EXIT_SUCCESS;
    }
    bool is_in_rules =
        settings->rules && error->code != WIRE_BAD_MAP_FILE && error->code != WIRE_OVER_LIMIT;
    for (char *at = error->message; *at; at++) {
        *at = (char)((unsigned char)*at < ' ' ? ' ' : *at);
    }
    (void)fprintf(stderr, "tilepath: %s: %s%s%s\n", is_in_rules ? settings->rules : settings->path,
                  error->field, error->field[0] ? ": " : "", error->message);
    print_contents(stderr, error->contents);
    return EXIT_FAILURE;
}

static int print_map(const wire_put *put) {
    tp_map *map = NULL;
    wire_buffer out;
    wire_buffer_init(&out, NULL);
    tp_error failure = tp_map_create(&put->options, NULL, &map);
    if (failure == TP_OK) {
        wire_write_export(&out, map);
        if (put->idle_seconds > 0 && !out.failed) {
            wire_buffer_truncate(&out, out.length - 1);
            WIRE_WRITE(&out, ",\"idle_seconds\":");
            wire_write_integer(&out, put->idle_seconds);
            WIRE_WRITE(&out, "}");
        }
        WIRE_WRITE(&out, "\n");
        failure = out.failed ? TP_ERROR_MEMORY : TP_OK;
    }
    if (failure == TP_OK) {
        (void)fwrite(out.data, 1, out.length, stdout);
        (void)fprintf(stderr, "hash %016" PRIx64 ", matched", tp_map_describe(map)->hash);
        for (uint32_t i = 0; i < put->rule_count; i++) {
            (void)fprintf(stderr, " %" PRId64, put->matched[i]);
        }
        (void)fprintf(stderr, ", skipped %" PRId64 "\n", put->skipped);
    } else {
        (void)fprintf(stderr, "tilepath: cannot make the map: %s\n", tp_error_text(failure));
    }
    wire_buffer_free(&out);
    tp_map_release(map);
    return failure == TP_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int convert_level(const convert_settings *settings, wire_arena *arena) {
    level_folder folder = {.level_path = settings->path, .arena = arena};
    level_source source = {.level = settings->level,
                           .is_on_disk = true,
                           .find = level_folder_find,
                           .context = &folder};
    wire_text rules = {"[]", 2};
    if (!read_named(settings->path, arena, &source.file) ||
        (settings->rules && !read_named(settings->rules, arena, &rules))) {
        return EXIT_FAILURE;
    }
    wire_buffer body;
    wire_buffer_init(&body, NULL);
    write_request(&body, rules);
    wire_request request = {.body = {body.data, body.length},
                            .limits =
                                wire_limits_from_flags(0, (int64_t)TP_LIMIT_SIDE * TP_LIMIT_SIDE),
                            .arena = arena};
    wire_put put = {0};
    wire_error error = {0};
    bool decoded = body.failed ? wire_fail_memory(&error)
                               : level_decode_from(&request, &source,
                                                   format_of(settings->path, source.file, arena),
                                                   &put, &error);
    wire_buffer_free(&body);
    return decoded ? print_map(&put) : report(settings, &error);
}

static int convert(int count, char **arguments) {
    convert_settings settings = {0};
    flags_outcome outcome = flags_read(&convert_command, count, arguments, &settings);
    if (outcome != FLAGS_READ) {
        return outcome == FLAGS_ANSWERED ? EXIT_SUCCESS : EXIT_USAGE;
    }
    wire_arena arena;
    wire_arena_init(&arena, NULL);
    int status = convert_level(&settings, &arena);
    wire_arena_free(&arena);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        (void)fprintf(stderr, "tilepath: cannot write the output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}

const command convert_command = {
    .name = "convert",
    .summary = "Print a level as a PUT body, or without --rules list what it has",
    .flags = flags,
    .operand = "LEVEL",
    .operand_offset = offsetof(convert_settings, path),
    .run = convert};
