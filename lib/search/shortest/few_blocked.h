/* A short cut for queries whose `blocked` tiles are few, and mostly out of the way. */
#ifndef TP_SEARCH_SHORTEST_FEW_BLOCKED_H
#define TP_SEARCH_SHORTEST_FEW_BLOCKED_H

#include "lib/search/shortest/attempt.h"

/* TP_GOING_ON means that the query needs the usual search. */
tp_outcome tp_try_with_few_blocked(tp_search *search);

#endif
