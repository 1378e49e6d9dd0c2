#include "loop/choices.h"

#include <glib.h>
#include <poll.h>

#include "base/memory.h"
#include "loop/pool.h"
#include "loop/timers.h"

/* How long a job or a socket's data has been kept waiting. */
typedef struct {
    uint64_t since_ms, times, last_turn;
} delay;

static choices *choices_of(loop_policy *policy) {
    return container_of(policy, choices, clock.policy);
}

static uint64_t now_ms(const choices *self) {
    return self->clock.now_ns / NS_PER_MS;
}

static size_t ask(choices *self, const choice *question) {
    return question->count > 1 ? self->choose(self, question) : 0;
}

static bool hit_limit(choices *self) {
    if (self->on_limit) self->on_limit(self);
    return false;
}

static delay *delay_of(choices *self, const loop_task *task) {
    delay *d = g_hash_table_lookup(self->delays, GSIZE_TO_POINTER(task->id));
    if (!d) {
        d = MEMORY_NEW(delay);
        d->since_ms = now_ms(self);
        g_hash_table_insert(self->delays, GSIZE_TO_POINTER(task->id), d);
    }
    return d;
}

static void put_off(choices *self, const loop_task *task) {
    delay *d = delay_of(self, task);
    d->times++;
    d->last_turn = self->turn;
    self->put_off = true;
}

static void let_through(choices *self, const loop_task *task) {
    g_hash_table_remove(self->delays, GSIZE_TO_POINTER(task->id));
    self->progressed = true;
}

static bool has_held_job(event_loop *loop) {
    LIST_EACH (link, &loop->jobs)
        if (container_of(link, pool_job, in_flight)->held) return true;
    return false;
}

/* Other than `except`, and than those put off in this turn. */
static bool has_ready_socket(choices *self, event_loop *loop, const loop_task *except) {
    LIST_EACH (link, &loop->handles) {
        const loop_handle *handle = container_of(link, loop_handle, link);
        struct pollfd socket = {.events = POLLIN};
        if ((handle->uv->type != UV_TCP && handle->uv->type != UV_NAMED_PIPE) || &handle->task == except) continue;
        if (!uv_is_active(handle->uv) || uv_fileno(handle->uv, &socket.fd) < 0 || poll(&socket, 1, 0) < 1) continue;
        const delay *d = g_hash_table_lookup(self->delays, GSIZE_TO_POINTER(handle->task.id));
        if (!d || d->last_turn != self->turn) return true;
    }
    return false;
}

/* Whether something else could run first if `task` were put off to the next turn. */
static bool may_put_off(choices *self, event_loop *loop, const loop_task *task) {
    const delay *d = delay_of(self, task);
    const loop_timer *timer = timers_first_after(loop, 0);
    bool has_rival = self->progressed || has_ready_socket(self, loop, task) ||
                     (timer && timer->deadline_ms <= d->since_ms + CHOICE_SLOWEST_IO_MS);
    return has_rival && (d->times < CHOICE_MOST_PUT_OFF || hit_limit(self));
}

/* A job can finish only once a thread of its lane has taken it up. Returns how many can. */
static size_t list_running_jobs(choices *self, event_loop *loop, pool_job **jobs) {
    size_t count = 0, taken[LANE_COUNT] = {0};
    LIST_EACH (link, &loop->jobs) {
        pool_job *job = container_of(link, pool_job, in_flight);
        if (!job->held || taken[job->lane]++ >= pool_lane_size()) continue;
        if (count < CHOICE_MOST_ANSWERS - 1 || hit_limit(self)) jobs[count++] = job;
    }
    return count;
}

static void run_jobs(loop_policy *policy, event_loop *loop) {
    choices *self = choices_of(policy);
    self->progressed |= loop->immediates.waiting > 0;
    pool_job *jobs[CHOICE_MOST_ANSWERS];
    for (size_t count; (count = list_running_jobs(self, loop, jobs));) {
        choice question = {CHOICE_JOB, count};
        bool all_may_wait = true;
        for (size_t i = 0; i < count; i++) {
            question.answers[i] = &jobs[i]->task;
            all_may_wait &= may_put_off(self, loop, &jobs[i]->task);
        }
        question.count += all_may_wait;
        size_t answer = ask(self, &question);
        if (answer >= count) {
            for (size_t i = 0; i < count; i++) put_off(self, &jobs[i]->task);
            return;
        }
        let_through(self, &jobs[answer]->task);
        pool_run_here(jobs[answer]);
    }
}

static bool admit(loop_policy *policy, event_loop *loop, const loop_task *socket) {
    choices *self = choices_of(policy);
    bool is_later = ask(self, &(choice){CHOICE_SOCKET, 1 + may_put_off(self, loop, socket), {socket, NULL}}) == 1;
    if (is_later) put_off(self, socket);
    else let_through(self, socket);
    return !is_later;
}

static uint64_t wait_ms(loop_policy *policy, event_loop *loop, uint64_t deadline_ns) {
    return has_held_job(loop) ? 0 : virtual_time_wait_ms(policy, loop, deadline_ns);
}

/* Offers to let the clock reach each of the deadlines that a short stall could. */
static void offer_stall(choices *self, event_loop *loop) {
    choice question = {CHOICE_TIMER, 1};
    uint64_t deadlines[CHOICE_LONGEST_STALL_MS + 1] = {now_ms(self)};
    for (const loop_timer *timer; (timer = timers_first_after(loop, deadlines[question.count - 1]));) {
        if (timer->deadline_ms > deadlines[0] + CHOICE_LONGEST_STALL_MS) break;
        deadlines[question.count] = timer->deadline_ms;
        question.answers[question.count++] = &timer->task;
    }
    if (question.count == 1) self->timer_refusals = 0;
    else if (self->timer_refusals >= CHOICE_MOST_PUT_OFF && !hit_limit(self)) return;
    size_t answer = ask(self, &question);
    self->timer_refusals = answer == 0 && question.count > 1 ? self->timer_refusals + 1 : 0;
    virtual_time_advance_to(&self->clock, deadlines[answer] * NS_PER_MS);
}

static void before_timers(loop_policy *policy, event_loop *loop) {
    choices *self = choices_of(policy);
    virtual_time_before_timers(policy, loop);
    const loop_timer *first = timers_first_after(loop, 0);
    /* What was put off, with nothing else to run, was slower than the next timer. */
    if (first && self->put_off && !self->progressed && !loop->immediates.waiting)
        virtual_time_advance_to(&self->clock, first->deadline_ms * NS_PER_MS);
    /* A stall matters only if a timer could overtake something, or share a phase with one that is due. */
    bool is_due = first && first->deadline_ms <= now_ms(self);
    if (is_due || loop->immediates.waiting || has_held_job(loop) || has_ready_socket(self, loop, NULL)) offer_stall(self, loop);
    self->turn++;
    self->put_off = self->progressed = false;
}

void choices_init(choices *self, double wall_ms) {
    *self = (choices){.delays = g_hash_table_new_full(NULL, NULL, NULL, free), .turn = 1};
    virtual_time_init(&self->clock, wall_ms);
    loop_policy *policy = &self->clock.policy;
    policy->wait_ms = wait_ms;
    policy->before_timers = before_timers;
    policy->run_jobs = run_jobs;
    policy->admit = admit;
}

void choices_free(choices *self) {
    g_hash_table_destroy(self->delays);
}
