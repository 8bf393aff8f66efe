#include "lib/search/sweep/visit.h"

uint32_t tp_visit_block(tp_sweep *sweep, tp_block *block) {
    return tp_visit_whole(sweep, block);
}
