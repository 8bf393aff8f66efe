#include "lib/movement/moves.h"

#define OPEN(around, bit) (((around) >> (bit)) & 1)
#define PASSES(around, to, one, other) (OPEN(around, to) & OPEN(around, one) & OPEN(around, other))
#define MOVES(around)                                                                              \
    (OPEN(around, 1) | OPEN(around, 3) << 1 | OPEN(around, 5) << 2 | OPEN(around, 7) << 3 |        \
     PASSES(around, 0, 1, 3) << 4 | PASSES(around, 2, 1, 5) << 5 | PASSES(around, 6, 7, 3) << 6 |  \
     PASSES(around, 8, 7, 5) << 7)
#define MOVES_4(n) MOVES(n), MOVES((n) + 1), MOVES((n) + 2), MOVES((n) + 3)
#define MOVES_16(n) MOVES_4(n), MOVES_4((n) + 4), MOVES_4((n) + 8), MOVES_4((n) + 12)
#define MOVES_64(n) MOVES_16(n), MOVES_16((n) + 16), MOVES_16((n) + 32), MOVES_16((n) + 48)
#define MOVES_256(n) MOVES_64(n), MOVES_64((n) + 64), MOVES_64((n) + 128), MOVES_64((n) + 192)

const uint8_t tp_strict_moves[512] = {MOVES_256(0), MOVES_256(256)};
