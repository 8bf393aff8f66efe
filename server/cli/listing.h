/* A level's `contents`, for a person to read. */
#ifndef SERVER_CLI_LISTING_H
#define SERVER_CLI_LISTING_H

#include <cjson/cJSON.h>
#include <stdio.h>

void listing_print(FILE *out, const cJSON *contents);

#endif
