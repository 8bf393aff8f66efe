#include "proto/import/format.h"

static const wire_format *const formats[] = {
    &wire_movingai_format,
    &wire_text_format,
    &wire_csv_format,
    &wire_tiled_format,
};

const wire_format *wire_format_at(size_t index) {
    return index < WIRE_COUNT(formats) ? formats[index] : NULL;
}

const wire_format *wire_format_find(const cJSON *name, wire_error *error) {
    const char *names[WIRE_COUNT(formats) + 1] = {NULL};
    for (size_t i = 0; i < WIRE_COUNT(formats); i++) {
        if (strcmp(formats[i]->name, name->valuestring) == 0) {
            return formats[i];
        }
        names[i] = formats[i]->name;
    }
    if (strcmp(name->valuestring, "ldtk") == 0) {
        wire_fail_field(error, "format",
                        "an LDtk file is read by rules: leave the URL bare, and send a JSON body "
                        "with \"format\", \"file\" and \"rules\"");
    } else {
        wire_fail_choice(error, "format", names, name);
    }
    return NULL;
}

bool wire_import_either(const wire_import *import, const wire_part *parameters, const char *how) {
    const wire_field *fields = parameters->table->fields;
    bool both = wire_given(parameters, 0) && wire_given(parameters, 1);
    return (parameters->given && !both) ||
           wire_fail_field(import->error, fields[both].name, "give either %s or %s%s: %s",
                           fields[0].name, fields[1].name, both ? ", not both" : "", how);
}
