#include "loop/virtual-time.h"

#include <math.h>
#include <string.h>

/* Not 0, which the loop takes for "never". */
#define START_NS (1000 * NS_PER_MS)

/* A program is taken to be waiting once it has asked, or turned, this often. From then on each few times take a millisecond. */
enum { TIMES_BEFORE_WAITING = 10000, TIMES_PER_MS = 50 };

static virtual_time *clock_of(loop_policy *policy) {
    return container_of(policy, virtual_time, policy);
}

static uint64_t virtual_now(loop_policy *policy) {
    return clock_of(policy)->now_ns;
}

void virtual_time_advance_to(virtual_time *clock, uint64_t time_ns) {
    if (time_ns > clock->now_ns) clock->now_ns = time_ns;
}

static void count_toward_a_millisecond(virtual_time *clock, uint64_t *times) {
    if (++*times > TIMES_BEFORE_WAITING && *times % TIMES_PER_MS == 0) clock->now_ns += NS_PER_MS;
}

static void on_clock_read(loop_policy *policy) {
    count_toward_a_millisecond(clock_of(policy), &clock_of(policy)->reads);
}

void virtual_time_before_timers(loop_policy *policy, event_loop *loop) {
    virtual_time *clock = clock_of(policy);
    clock->reads = 0;
    /* How many turns fit in while a job runs differs from run to run, so those do not count. */
    if (!loop->immediates.referenced) clock->idle_turns = 0;
    else if (list_is_empty(&loop->jobs)) count_toward_a_millisecond(clock, &clock->idle_turns);
}

/* A child, a worker or the engine is at work; or nothing is afoot but a server that waits for the outside world. */
static bool waits_for_real_time(event_loop *loop) {
    bool has_connection = false;
    LIST_EACH (link, &loop->handles) {
        const loop_handle *handle = container_of(link, loop_handle, link);
        const char *kind = handle->task.kind;
        if (!uv_has_ref(handle->uv) || !uv_is_active(handle->uv)) continue;
        if (!strcmp(kind, "ProcessWrap") || !strcmp(kind, "Worker") || !strcmp(kind, "QueryReqWrap")) return true;
        has_connection |= !strcmp(kind, "TCPSocketWrap");
    }
    return loop->holds || (!loop->timers.referenced && !has_connection);
}

uint64_t virtual_time_wait_ms(loop_policy *policy, event_loop *loop, uint64_t deadline_ns) {
    virtual_time *clock = clock_of(policy);
    if (deadline_ns <= clock->now_ns || !loop_is_quiet(loop)) return 0;
    /* A job wakes the loop when it finishes. */
    if (!list_is_empty(&loop->jobs)) return INT32_MAX;
    if (waits_for_real_time(loop)) {
        if (clock->awaited_ns != deadline_ns) {
            clock->awaited_ns = deadline_ns;
            clock->give_up_real_ns = policy_real_time.now_ns(&policy_real_time) + (deadline_ns - clock->now_ns);
        }
        uint64_t left_ms = policy_real_time.wait_ms(&policy_real_time, loop, clock->give_up_real_ns);
        if (left_ms) return left_ms;
    }
    virtual_time_advance_to(clock, deadline_ns);
    return 0;
}

void virtual_time_init(virtual_time *clock, double wall_ms) {
    loop_policy policy = {virtual_now, virtual_time_wait_ms, on_clock_read, virtual_time_before_timers};
    policy.wall_origin_ms = floor(wall_ms) - (double)START_NS / NS_PER_MS;
    *clock = (virtual_time){policy, START_NS};
}
