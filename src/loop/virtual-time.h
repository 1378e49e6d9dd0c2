/*
 * A clock that stands still while anything can run, and then jumps to the next timer. Where the loop waits for something that
 * runs on real time, such as a child process, it waits in real time for as long as the jump would take.
 */
#pragma once

#include <stdatomic.h>

#include "loop/loop.h"

typedef struct {
    loop_policy policy;
    _Atomic uint64_t now_ns;
    uint64_t reads, idle_turns;           /* of a program that is waiting for time to pass */
    uint64_t awaited_ns, give_up_real_ns; /* the deadline that is being waited for in real time, and until when */
} virtual_time;

/* The clock starts at `wall_ms`, cut to a whole millisecond. */
void virtual_time_init(virtual_time *clock, double wall_ms);

/* For policies that build on this one. */
void virtual_time_advance_to(virtual_time *clock, uint64_t time_ns);
uint64_t virtual_time_wait_ms(loop_policy *policy, event_loop *loop, uint64_t deadline_ns);
void virtual_time_before_timers(loop_policy *policy, event_loop *loop);
