#include "tests/support/reference_heap.h"

#include <stdlib.h>

void ref_heap_push(ref_heap *heap, ref_key key) {
    if (heap->count == heap->capacity) {
        heap->capacity = 2 * heap->capacity + 64;
        ref_key *grown = realloc(heap->keys, heap->capacity * sizeof(ref_key));
        if (!grown) {
            abort();
        }
        heap->keys = grown;
    }
    size_t at = heap->count++;
    for (; at > 0 && ref_key_less(key, heap->keys[(at - 1) / 2]); at = (at - 1) / 2) {
        heap->keys[at] = heap->keys[(at - 1) / 2];
    }
    heap->keys[at] = key;
}

ref_key ref_heap_pop(ref_heap *heap) {
    ref_key *keys = heap->keys;
    ref_key lowest = keys[0];
    ref_key last = keys[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; child = 2 * at + 1) {
        child += child + 1 < heap->count && ref_key_less(keys[child + 1], keys[child]);
        if (!ref_key_less(keys[child], last)) {
            break;
        }
        keys[at] = keys[child];
        at = child;
    }
    keys[at] = last;
    return lowest;
}
