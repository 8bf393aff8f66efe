#include "server/base/system.h"

#include <signal.h>
#include <stdint.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#include <sys/syscall.h>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { WORKER_NICENESS = 10, FAVOURED_SLICE_NS = 300 * 1000, MOST_FILES = 1 << 30 };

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
    /* SCHED_IDLE would starve imports whenever other programs fill the cores. A batch thread
     * keeps a share, and never takes a core from a loop by waking. Linux applies both calls to
     * the calling thread alone. */
    struct sched_param none = {0};
    (void)sched_setscheduler(0, SCHED_BATCH, &none);
    (void)setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + WORKER_NICENESS);
#endif
}

void system_favour_thread(void) {
#ifdef __linux__
    /* Since Linux 6.12 a thread that asks for a short time slice takes a core as it wakes, rather
     * than wait some milliseconds for another's to end. The struct is the kernel's sched_attr. */
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice;
        uint32_t priority;
        uint64_t runtime, deadline, period;
    } attributes;
    if (syscall(SYS_sched_getattr, 0, &attributes, sizeof attributes, 0) == 0 &&
        attributes.policy == SCHED_OTHER) {
        attributes.runtime = FAVOURED_SLICE_NS;
        (void)syscall(SYS_sched_setattr, 0, &attributes, 0);
    }
#endif
}

void system_return_free_pages(void) {
#ifdef __GLIBC__
    (void)malloc_trim(0);
#endif
}

/* macOS gives its hard limit as infinite, and may refuse that. */
static void raise_file_limit(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0) {
        return;
    }
    rlim_t present = files.rlim_cur;
    files.rlim_cur = files.rlim_max < MOST_FILES ? files.rlim_max : MOST_FILES;
    while (files.rlim_cur > present && setrlimit(RLIMIT_NOFILE, &files) != 0) {
        files.rlim_cur /= 2;
    }
}

void system_prepare_process(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    /* A limit on file size should fail a write, not end the process. */
    (void)signal(SIGXFSZ, SIG_IGN);
    raise_file_limit();
#ifdef __GLIBC__
    /* Left to itself glibc raises this threshold, and then copies big buffers to grow them and
     * keeps their memory once they are freed. */
    (void)mallopt(M_MMAP_THRESHOLD, 1 << 20);
    (void)mallopt(M_TRIM_THRESHOLD, 8 << 20);
    /* With an arena for each thread, memory that one frees is of no use to another. */
    (void)mallopt(M_ARENA_MAX, 1);
#endif
}
