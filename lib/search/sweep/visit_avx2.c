#include "lib/base/tuned.h"
#include "lib/search/sweep/sweep.h"

#if TP_HAS_TUNED
#define TP_VECTOR_AVX2
#include "lib/search/sweep/visit.h"

TP_TUNED uint32_t tp_visit_block_avx2(tp_sweep *sweep, tp_block *block) {
    return tp_visit_whole(sweep, block);
}
#endif
