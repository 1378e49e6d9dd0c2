/*
 * Timers, in Node's order: those with one delay form a group and run in the order they were started; groups run by their
 * deadlines. Starting and stopping take constant time, plus the logarithm of the number of delays when a group fills or
 * empties.
 */
#pragma once

#include "loop/loop.h"

typedef struct loop_timer loop_timer;

struct loop_timer {
    list link;
    timer_group *group; /* NULL unless it is running */
    uint64_t deadline_ms;
    void (*on_due)(event_loop *loop, loop_timer *timer);
    loop_task task;
    bool referenced; /* whether it keeps the loop alive while it runs */
};

/* `kind` names it in the event record. It starts out referenced. */
static inline void timer_init(loop_timer *timer, const char *kind, void (*on_due)(event_loop *, loop_timer *)) {
    *timer = (loop_timer){.on_due = on_due, .task.kind = kind, .referenced = true};
}

/* Fires once, `delay_ms` (at least 1) after `from_ms`. Restarts a timer that is running. */
void timer_start_from(event_loop *loop, loop_timer *timer, uint32_t delay_ms, uint64_t from_ms);

static inline void timer_start(event_loop *loop, loop_timer *timer, uint32_t delay_ms) {
    timer_start_from(loop, timer, delay_ms, loop_now_ns(loop) / NS_PER_MS);
}

/* Harmless if it is not running. */
void timer_stop(event_loop *loop, loop_timer *timer);
void timer_set_referenced(event_loop *loop, loop_timer *timer, bool referenced);

/* Lets an `on_due` run a whole batch: stops and returns the next timer of this phase if it has the same `on_due`. */
loop_timer *timers_take_next(event_loop *loop, void (*on_due)(event_loop *, loop_timer *));

/* The running timer with the first deadline after `after_ms`, or NULL. It looks at every timer that is due by then. */
const loop_timer *timers_first_after(const event_loop *loop, uint64_t after_ms);

/* `visit` must not start or stop a timer. */
void timers_each(const event_loop *loop, void (*visit)(const loop_timer *timer, void *data), void *data);

/* For the loop itself. */
void timers_run(event_loop *loop);
bool timers_next_deadline(const event_loop *loop, uint64_t *deadline_ms);
void timers_free(event_loop *loop);
