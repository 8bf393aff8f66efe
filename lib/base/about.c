#include <tilepath.h>

const char *tp_release(void) {
    return TP_RELEASE;
}

int32_t tp_engine(void) {
    return TP_ENGINE;
}

const char *tp_error_text(tp_error error) {
    switch (error) {
    case TP_OK:
        return "no error";
    case TP_ERROR_ARGUMENT:
        return "an argument is missing, out of range or does not apply";
    case TP_ERROR_MEMORY:
        return "out of memory";
    case TP_ERROR_WORK_LIMIT:
        return "the scratch's work limit was reached";
    case TP_ERROR_PORTAL_LIMIT:
        return "the map would have too many portals";
    }
    return "unknown error";
}
