#include "loop/policy.h"

#include <time.h>

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000 * NS_PER_MS + (uint64_t)now.tv_nsec;
}

static uint64_t real_now(loop_policy *policy) {
    (void)policy;
    return read_clock(CLOCK_MONOTONIC);
}

static uint64_t real_wait(loop_policy *policy, struct event_loop *loop, uint64_t deadline_ns) {
    (void)loop;
    uint64_t now = real_now(policy);
    return deadline_ns <= now ? 0 : (deadline_ns - now + NS_PER_MS - 1) / NS_PER_MS;
}

loop_policy policy_real_time = {real_now, real_wait};

double policy_real_wall_ms(void) {
    return (double)read_clock(CLOCK_REALTIME) / NS_PER_MS;
}
