/* Hot loops are compiled a second time for x86-64 processors with AVX2 and BMI2, and chosen when
 * run. Both versions give the same bytes. -DTP_PORTABLE leaves the second out. */
#ifndef TP_BASE_TUNED_H
#define TP_BASE_TUNED_H

/* On Windows, GCC moves 32-byte vectors to and from a stack that it aligns to only 16 (its bug
 * 54412). TP_UNALIGNED_MOVES says that the assembler is told to make those moves safe. */
#if defined(_WIN32) && !defined(__clang__) && !defined(TP_UNALIGNED_MOVES)
#define TP_STACK_HOLDS_AVX2 0
#else
#define TP_STACK_HOLDS_AVX2 1
#endif

#if defined(__x86_64__) && TP_STACK_HOLDS_AVX2 && !defined(TP_PORTABLE)
#define TP_HAS_TUNED 1
#define TP_TUNED __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define TP_RUN_TUNED (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#else
#define TP_HAS_TUNED 0
#define TP_TUNED
#define TP_RUN_TUNED 0
#endif

/* Tunes a function together with all that it calls in its file. */
#define TP_TUNED_WHOLE TP_TUNED __attribute__((flatten))

#endif
