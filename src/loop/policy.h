/* The clock, and the choice of what runs next. Nothing else reads the system's clock on a program's behalf. */
#pragma once

#include "base/list.h"

#define NS_PER_MS UINT64_C(1000000)

typedef struct loop_policy loop_policy;

struct loop_policy {
    /* Never goes back. Pool threads call it too. */
    uint64_t (*now_ns)(loop_policy *policy);
    /* Nothing can run before `deadline_ns`, unless work in flight ends first. Returns how many real milliseconds to wait. */
    uint64_t (*wait_ms)(loop_policy *policy, uint64_t deadline_ns, bool work_in_flight);
    /* Which of the finished pool jobs, a list that is not empty, has its callback next. */
    list *(*choose)(loop_policy *policy, list *finished);
};

/* The system's clock; first finished, first served. */
extern loop_policy policy_real_time;
