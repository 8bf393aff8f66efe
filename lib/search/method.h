/* For tests: tp_path() with the choice between the searches of `shortest` taken away. */
#ifndef TP_SEARCH_METHOD_H
#define TP_SEARCH_METHOD_H

#include <tilepath.h>

typedef enum tp_method {
    TP_METHOD_CHOSEN,
    TP_METHOD_JUMPS,
    TP_METHOD_SWEEPS,
    TP_METHOD_HAND_OVER, /* jumps that hand over to sweeps after a few steps */
    TP_METHOD_COUNT
} tp_method;

tp_error tp_path_by(tp_method method, const tp_map *map, tp_scratch *scratch,
                    const tp_path_options *options, tp_path_result *result);

#endif
