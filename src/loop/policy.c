#include "loop/policy.h"

#include <time.h>

static uint64_t real_now(loop_policy *policy) {
    (void)policy;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 * NS_PER_MS + (uint64_t)now.tv_nsec;
}

static uint64_t real_wait(loop_policy *policy, uint64_t deadline_ns, bool work_in_flight) {
    (void)work_in_flight;
    uint64_t now = real_now(policy);
    return deadline_ns <= now ? 0 : (deadline_ns - now + NS_PER_MS - 1) / NS_PER_MS;
}

static list *first_finished(loop_policy *policy, list *finished) {
    (void)policy;
    return finished->next;
}

loop_policy policy_real_time = {real_now, real_wait, first_finished};
