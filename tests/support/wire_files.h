/* Checks for the readers of map files, on the session of wire_session.h. */
#ifndef TESTS_SUPPORT_WIRE_FILES_H
#define TESTS_SUPPORT_WIRE_FILES_H

#include "tests/support/wire_session.h"

/* The file makes a map whose export has these `rows`, such as "'.#','#.'". */
void expect_rows(const char *target, const char *file, const char *rows);

/* Each case is a file, and a part of the message with which it is refused as `bad_map_file`. */
void expect_bad_files(const char *target, const char *const (*cases)[2], size_t count);

/* Whichever allocation fails, the file is refused as `out_of_space` or read in full. */
void expect_no_allocation_is_vital(const char *target, const char *file, const char *rows);

#endif
