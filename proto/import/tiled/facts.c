#include "proto/import/tiled/facts.h"

#include <stdlib.h>

tiled_fact *tiled_facts_add(const level_job *job, tiled_facts *facts, tiled_fact fact) {
    tiled_fact *added = level_allocate(job, sizeof *added);
    if (added) {
        fact.older = facts->newest;
        fact.order = facts->count++;
        *added = fact;
        facts->newest = added;
    }
    return added;
}

static int compare_subjects(const tiled_fact *a, const tiled_fact *b) {
    if (a->owner != b->owner) {
        return a->owner < b->owner ? -1 : 1;
    }
    if (a->topic != b->topic) {
        return a->topic < b->topic ? -1 : 1;
    }
    return strcmp(a->name, b->name);
}

static int compare_facts(const void *a, const void *b) {
    const tiled_fact *first = *(const tiled_fact *const *)a;
    const tiled_fact *second = *(const tiled_fact *const *)b;
    int order = compare_subjects(first, second);
    return order ? order : (first->order > second->order) - (first->order < second->order);
}

bool tiled_facts_sort(const level_job *job, tiled_facts *facts) {
    const tiled_fact **sorted = facts->sorted =
        level_allocate(job, facts->count * sizeof(const tiled_fact *));
    if (!sorted) {
        return false;
    }
    for (const tiled_fact *fact = facts->newest; fact; fact = fact->older) {
        sorted[fact->order] = fact;
    }
    qsort(sorted, facts->count, sizeof(const tiled_fact *), compare_facts);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < facts->count; i++) {
        if (kept == 0 || compare_subjects(sorted[kept - 1], sorted[i]) != 0) {
            sorted[kept++] = sorted[i];
        }
    }
    facts->count = kept;
    return true;
}

uint32_t tiled_facts_place(const tiled_facts *facts, uint32_t owner, tiled_topic topic,
                           const char *name) {
    tiled_fact key = {.owner = owner, .topic = topic, .name = name};
    uint32_t low = 0;
    for (uint32_t high = facts->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_subjects(facts->sorted[middle], &key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const tiled_fact *tiled_facts_find(const tiled_facts *facts, uint32_t owner, tiled_topic topic,
                                   const char *name) {
    uint32_t place = tiled_facts_place(facts, owner, topic, name);
    const tiled_fact *found = place < facts->count ? facts->sorted[place] : NULL;
    return found && found->owner == owner && found->topic == topic && strcmp(found->name, name) == 0
               ? found
               : NULL;
}
