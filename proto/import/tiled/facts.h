/* What a file says of its tiles and objects besides their places: classes, custom properties, and
 * the sizes of tiles' own images. They are added as they are read, then sorted for looking up. */
#ifndef WIRE_TILED_FACTS_H
#define WIRE_TILED_FACTS_H

#include "proto/import/rules/job.h"

typedef enum tiled_topic { TILED_CLASS, TILED_WIDTH, TILED_HEIGHT, TILED_PROPERTY } tiled_topic;

typedef struct tiled_fact {
    struct tiled_fact *older;
    uint32_t owner; /* a tile's id within its tileset, or an object's number */
    tiled_topic topic;
    const char *name; /* of a property, and otherwise "" */
    level_value value;
    uint32_t line, order;
} tiled_fact;

typedef struct tiled_facts {
    tiled_fact *newest;
    uint32_t count;
    const tiled_fact **sorted;
} tiled_facts;

/* Copies `fact`, but not its texts. NULL with the error filled. */
tiled_fact *tiled_facts_add(const level_job *job, tiled_facts *facts, tiled_fact fact);

/* Of a fact that is given twice, the first counts. */
bool tiled_facts_sort(const level_job *job, tiled_facts *facts);

/* The place in `sorted` of that fact, or of the next after it. */
uint32_t tiled_facts_place(const tiled_facts *facts, uint32_t owner, tiled_topic topic,
                           const char *name);

/* NULL if there is none. */
const tiled_fact *tiled_facts_find(const tiled_facts *facts, uint32_t owner, tiled_topic topic,
                                   const char *name);

#endif
