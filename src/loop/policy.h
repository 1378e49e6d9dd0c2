/* The clock, and the choice of what runs next. Nothing else reads the system's clock on a program's behalf. */
#pragma once

#include "loop/record.h"

#define NS_PER_MS UINT64_C(1000000)

struct event_loop;
typedef struct loop_policy loop_policy;

/* The first two are required. Only real time may serve more than one loop. */
struct loop_policy {
    /* Never goes back. Pool threads call it too. */
    uint64_t (*now_ns)(loop_policy *policy);
    /* The poll is about to wait, at the latest for a timer due at `deadline_ns`. Returns how many real milliseconds it may. */
    uint64_t (*wait_ms)(loop_policy *policy, struct event_loop *loop, uint64_t deadline_ns);

    /* The program is asking the time. */
    void (*on_clock_read)(loop_policy *policy);
    /* The clock may move now. */
    void (*before_timers)(loop_policy *policy, struct event_loop *loop);
    /* If set, no pool thread takes jobs: this runs those that finish in the coming poll, with pool_run_here. */
    void (*run_jobs)(loop_policy *policy, struct event_loop *loop);
    /* Whether a socket that has something to read is read in this poll. If not, the next poll asks again. */
    bool (*admit)(loop_policy *policy, struct event_loop *loop, const loop_task *socket);

    /* The wall clock's milliseconds when now_ns was 0; 0 if the system's wall clock holds. */
    double wall_origin_ms;
};

/* The system's clock; first finished, first served. */
extern loop_policy policy_real_time;

/* The system's wall clock. */
double policy_real_wall_ms(void);
