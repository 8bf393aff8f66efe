/* Hot loops are compiled a second time for x86-64 processors with AVX2 and BMI2, and chosen when
 * run. Both versions give the same bytes. -DTP_PORTABLE leaves the second out. */
#ifndef TP_BASE_TUNED_H
#define TP_BASE_TUNED_H

#if defined(__x86_64__) && !defined(TP_PORTABLE)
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
