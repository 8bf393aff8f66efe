/* Orders arrivals of equal cost by their moves back, as far as the parent and one move more. That
 * is enough: no scan passes a jump point of its own direction, so arrivals never agree beyond it.
 */
#include "lib/search/jump/nodes.h"

enum { RUN_BITS = 13 };

/* A run that ends in an earlier move beats any that goes on, and one that ends in a later move
 * loses to them. */
static inline uint32_t run_order(int32_t back, int32_t length, int32_t next_back) {
    return (uint32_t)length ^ (next_back >= back ? (1U << RUN_BITS) - 1 : 0);
}

TP_INLINE uint32_t arrival_order(tp_point at, int32_t back, uint32_t parent, tp_diagonal diagonal) {
    tp_arrival way = tp_arrival_at(at, back, parent, diagonal);
    int32_t parent_back = (int32_t)(parent >> TP_PLACE_BITS);
    int32_t turn = way.a ? way.lead_back : parent_back;
    return (run_order(back, way.b, turn) << 3 | (uint32_t)turn) << RUN_BITS |
           run_order(turn, way.a, parent_back);
}

uint32_t tp_break_tie(tp_point at, int32_t back, uint32_t one, uint32_t other,
                      tp_diagonal diagonal) {
    return arrival_order(at, back, one, diagonal) < arrival_order(at, back, other, diagonal)
               ? one
               : other;
}
