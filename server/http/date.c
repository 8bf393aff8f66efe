#include "server/http/date.h"

wire_text http_date_now(http_date *date) {
    time_t now = time(NULL);
    struct tm parts;
    if (now != date->second && gmtime_r(&now, &parts)) {
        date->second = now;
        /* The names are English, as the program never leaves the C locale. */
        date->length = strftime(date->text, sizeof date->text, "%a, %d %b %Y %H:%M:%S GMT", &parts);
    }
    return (wire_text){date->text, date->length};
}
