/* What may differ between the replies of two engines: see `shortest` and "Crowds" in
 * proto/rules.md. */
#ifndef SERVER_REPLAY_ENGINES_H
#define SERVER_REPLAY_ENGINES_H

#include <stdbool.h>

#include <cjson/cJSON.h>

/* Removes from a recorded reply whatever another engine, which replied `got`, may answer
 * differently. Either may be NULL. */
void engines_keep_fixed_fields(cJSON *recorded, const cJSON *got);

/* Whether one reply was refused for its size, while the other holds an answer of `shortest` or
 * `crowd`, which may be longer on the first engine. Either may be NULL. */
bool engines_differ_in_size(const cJSON *recorded, const cJSON *got);

#endif
