/*
 * The thread pool, shared by every loop in the process. Each lane has its own queue and threads, so a file read never waits
 * behind a hash. A lane has up to UV_THREADPOOL_SIZE threads (4 by default; read when the first job arrives), started on
 * demand.
 */
#pragma once

#include "loop/loop.h"

typedef enum { LANE_CPU, LANE_FILE, LANE_DNS, LANE_COUNT } pool_lane;

typedef struct pool_job pool_job;

/* A job owns its inputs. */
struct pool_job {
    pool_lane lane;
    /* On a pool thread. */
    void (*work)(pool_job *job);
    /* On the loop, exactly once; the job may be freed here. If the loop is stopping or `cancelled` is set, only free it. */
    void (*done)(pool_job *job);
    /* The work takes less time than waking a thread. If one is free for it, the loop does it at once instead. */
    bool brief;

    event_loop *loop;
    loop_task task;
    bool cancelled;
    bool held;   /* it waits for the policy to run it */
    bool queued; /* under the lane's lock */
    list queue, in_flight;
    bool timed;
    uint16_t thread; /* which of its lane's took it, from 1; else 0 */
    uint64_t submitted_ns, started_ns, finished_ns;
};

/* The caller has set `lane`, `work` and `done`. Fails, with a negative errno, only if the lane can start no thread at all. */
int pool_submit(event_loop *loop, pool_job *job, const char *kind);

/* In place of pool_submit, for a job whose work the caller has done itself. `done` runs as it would have. */
void pool_submit_finished(event_loop *loop, pool_job *job, const char *kind);

/* False if a thread has taken the job already. Either way `done` still runs. */
bool pool_cancel(pool_job *job);

typedef struct {
    size_t queued, running;
} lane_load;

/* Over the whole process. Any thread may call it. */
lane_load pool_lane_load(pool_lane which);

/* For a policy that runs jobs itself. Its `done` follows in the next poll. */
void pool_run_here(pool_job *job);

/* How many threads a lane may have, once there has been a job. */
size_t pool_lane_size(void);

/* For the loop itself: runs `done` for the jobs that have finished, or for all of them. */
void pool_deliver(event_loop *loop);
void pool_abandon(event_loop *loop);
