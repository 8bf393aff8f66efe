/* For `make lint-portable`: calls of POSIX 2024 that macOS and the BSDs have long had, and that
 * glibc declares only as its own extensions. */
#include <stddef.h>

void *memmem(const void *haystack, size_t haystack_length, const void *needle, size_t length);
