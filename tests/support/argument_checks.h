/* For trying values at and past the ends of their ranges. The test defines ATTEMPT(pointer), which
 * makes the call that takes such a value. */
#ifndef TESTS_SUPPORT_ARGUMENT_CHECKS_H
#define TESTS_SUPPORT_ARGUMENT_CHECKS_H

#include "tests/support/property.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the macros here take the names of fields. */

#define REFUSED(call) EXPECT_EQUAL(call, TP_ERROR_ARGUMENT)

/* These try a copy of `value` with one field changed. */
#define WITH(attempt, value, field, setting, expected)                                             \
    do {                                                                                           \
        __typeof__(value) changed = (value);                                                       \
        changed.field = (setting);                                                                 \
        property_expect(attempt(&changed), expected, #field " = " #setting, __FILE__, __LINE__);   \
    } while (false)
#define REFUSE(value, field, setting) WITH(ATTEMPT, value, field, setting, TP_ERROR_ARGUMENT)
#define ACCEPT(value, field, setting) WITH(ATTEMPT, value, field, setting, TP_OK)
#define RANGE(value, field, lowest, highest)                                                       \
    do {                                                                                           \
        REFUSE(value, field, (lowest)-1);                                                          \
        ACCEPT(value, field, lowest);                                                              \
        ACCEPT(value, field, highest);                                                             \
        REFUSE(value, field, (highest) + 1);                                                       \
    } while (false)

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
