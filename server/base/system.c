#include "server/base/system.h"

#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

unsigned system_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (unsigned)CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

void system_lower_thread_priority(void) {
#ifdef __linux__
    /* A merely nice thread may finish its time slice, some milliseconds, while a loop waits. */
    struct sched_param none = {0};
    (void)sched_setscheduler(0, SCHED_IDLE, &none);
#endif
}

void system_prepare_process(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        (void)setrlimit(RLIMIT_NOFILE, &files);
    }
#ifdef __GLIBC__
    /* Left to itself glibc raises this threshold, and then copies big buffers to grow them and
     * keeps their memory once they are freed. */
    (void)mallopt(M_MMAP_THRESHOLD, 1 << 20);
    (void)mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}
