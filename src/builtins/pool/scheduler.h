/*
 * The queue of a gyre:pool. Workers take tasks from it themselves, so a busy pool needs no turn of the owner's loop to go on.
 * Tasks belong to the owner's thread (owner.c); a worker (seat.c) reaches one only by its id, under the lock.
 */
#pragma once

#include "builtins/worker_threads/message.h"
#include "loop/timers.h"
#include "runtime/bell.h"

typedef struct {
    /* Under the lock: */
    list link;          /* in one of the scheduler's three lists */
    message *message;   /* the input, until a worker takes it; then the outcome */
    uint32_t thread_id; /* of the worker that is running it, or 0 */
    bool failed;
    uint64_t started_ns, finished_ns; /* 0 until then */

    /* The owner's: */
    uint32_t id, timeout_ms;
    uint64_t queued_ns;
    struct pool_owner *owner;
    loop_timer timer;
    loop_task identity;
} pool_task;

/* A worker's place in the pool. All of it is under the lock. */
typedef struct {
    list link, idle_link;
    bell *bell;
    uint32_t thread_id, running;
    bool retired; /* it gets no more tasks */
    uint64_t idle_since_ns;
} pool_seat;

typedef struct {
    pthread_mutex_t lock;
    list waiting, running, finished;
    list seats, idle_seats; /* the longest idle first */
    pool_task **tasks;      /* by id */
    size_t capacity;
    struct _GHashTable *joined; /* the ids of the threads that have joined, until the owner forgets them */
    uint32_t tasks_per_seat;
    bell *owner; /* rung when a task has finished; NULL once the pool has closed */

    /* Under the lock of the list of all schedulers: */
    list link;
    uint32_t number, references;
} scheduler;

scheduler *scheduler_new(bell *owner, uint32_t tasks_per_seat);

/* Gives a reference; NULL if the pool is gone. */
scheduler *scheduler_find(uint32_t number);
void scheduler_release(scheduler *s);

/* For the owner. The task's id is one that no other task has. */
void scheduler_submit(scheduler *s, pool_task *task);

/* Takes a task away, wherever it is. If a worker is running it, retires that worker and returns its thread's id; else 0. */
uint32_t scheduler_withdraw(scheduler *s, pool_task *task);

/* Each gives a task that is then withdrawn, or NULL. A `thread_id` of 0 means one that is waiting. */
pool_task *scheduler_take_finished(scheduler *s);
pool_task *scheduler_take_unfinished(scheduler *s, uint32_t thread_id);

/* When a worker took the task; 0 if it is not running. */
uint64_t scheduler_running_since(scheduler *s, const pool_task *task);

/* Retires a worker that has had nothing to do since that time or before. Its thread's id, or 0. */
uint32_t scheduler_retire_idle(scheduler *s, uint64_t since_ns);

/* For a thread that has ended: whether it got as far as joining. */
bool scheduler_forget(scheduler *s, uint32_t thread_id);
void scheduler_close(scheduler *s);

/* For a worker. */
void scheduler_join(scheduler *s, pool_seat *seat);
void scheduler_leave(scheduler *s, pool_seat *seat);

/* The next task's input; or NULL, and then the seat's bell is rung when there may be one. */
message *scheduler_next(scheduler *s, pool_seat *seat, uint32_t *id, uint64_t now_ns);

/* Takes over `outcome`, unless it returns false: the task has been withdrawn. */
bool scheduler_finish(scheduler *s, pool_seat *seat, uint32_t id, bool failed, message *outcome, uint64_t now_ns);
