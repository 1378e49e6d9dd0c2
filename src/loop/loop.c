#include "loop/loop.h"

#include <sched.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <poll.h>

#include "loop/pool.h"
#include "loop/timers.h"

static void enter_phase(event_loop *loop, loop_phase phase) {
    loop->phase = phase;
    loop_note(loop, &(loop_task){0}, RECORD_PHASE);
}

static bool has_own_work(const event_loop *loop) {
    return loop->timers.referenced || loop->immediates.referenced || loop->holds || !list_is_empty(&loop->jobs);
}

/* libuv knows nothing of our timers, immediates and jobs: the wakeup handle stands in for them. */
static void show_work_to_libuv(event_loop *loop) {
    if (has_own_work(loop)) uv_ref((uv_handle_t *)&loop->wakeup);
    else uv_unref((uv_handle_t *)&loop->wakeup);
}

bool loop_is_alive(event_loop *loop) {
    show_work_to_libuv(loop);
    return !loop->stopping && uv_loop_alive(&loop->uv);
}

static void on_alarm(uv_timer_t *alarm) {
    (void)alarm;
}

/* Decides how long the poll may wait. It runs after the pending callbacks, which may have scheduled more. */
static void on_before_poll(uv_prepare_t *handle) {
    event_loop *loop = container_of(handle, event_loop, before_poll);
    enter_phase(loop, PHASE_POLL);
    if (loop->on_turn) loop->on_turn(loop);
    if (UNLIKELY(loop->policy->run_jobs) && !loop->stopping) loop->policy->run_jobs(loop->policy, loop);
    show_work_to_libuv(loop);

    uint64_t wait_ms = 0, deadline_ms;
    if (!loop->immediates.referenced && !loop->stopping) {
        if (!timers_next_deadline(loop, &deadline_ms)) return;
        wait_ms = loop->policy->wait_ms(loop->policy, loop, deadline_ms * NS_PER_MS);
    }
    uv_timer_start(&loop->alarm, on_alarm, wait_ms, 0);
}

static void run_immediates(event_loop *loop) {
    enter_phase(loop, PHASE_IMMEDIATES);
    if (loop->immediates.waiting && !loop->stopping) loop->on_immediates(loop);
}

bool loop_skip_to_immediates(event_loop *loop) {
    if (!loop->immediates.referenced || loop->stopping || !list_is_empty(&loop->handles) || !list_is_empty(&loop->jobs))
        return false;
    if (loop->policy->before_timers || loop->record) return false;
    uint64_t now = loop_now_ns(loop), deadline_ms;
    if (!loop->polled_ns) loop->polled_ns = now;
    return now - loop->polled_ns < NS_PER_MS && !(timers_next_deadline(loop, &deadline_ms) && deadline_ms <= now / NS_PER_MS);
}

static void on_after_poll(uv_check_t *handle) {
    event_loop *loop = container_of(handle, event_loop, after_poll);
    uv_timer_stop(&loop->alarm);
    loop->polled_ns = 0;
    run_immediates(loop);
    enter_phase(loop, PHASE_CLOSE);
}

static void on_wakeup(uv_poll_t *handle, int status, int events) {
    (void)status, (void)events;
    event_loop *loop = container_of(handle, event_loop, wakeup);
    eventfd_read(loop->wakeup_fd, &(eventfd_t){0});
    loop->woken = false;
    pool_deliver(loop);
    if (loop->on_wakeup) loop->on_wakeup(loop);
}

static void run_timers(event_loop *loop) {
    enter_phase(loop, PHASE_TIMERS);
    if (UNLIKELY(loop->policy->before_timers)) loop->policy->before_timers(loop->policy, loop);
    timers_run(loop);
}

void loop_run(event_loop *loop) {
    if (!loop_is_alive(loop)) return;
    if (!loop->first_turn_ns) loop->first_turn_ns = loop_now_ns(loop);
    run_timers(loop);
    while (loop_is_alive(loop)) {
        enter_phase(loop, PHASE_PENDING);
        uv_run(&loop->uv, UV_RUN_ONCE);
        run_timers(loop);
    }
    enter_phase(loop, PHASE_MAIN);
}

int loop_init(event_loop *loop, loop_policy *policy) {
    *loop =
        (event_loop){.policy = policy, .finished_lock = PTHREAD_MUTEX_INITIALIZER, .job_finished = PTHREAD_COND_INITIALIZER};
    if ((loop->wakeup_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) < 0) return -errno;
    int status = uv_loop_init(&loop->uv);
    if (status < 0) {
        close(loop->wakeup_fd);
        return status;
    }
    uv_loop_configure(&loop->uv, UV_METRICS_IDLE_TIME);
    list_init(&loop->handles);
    list_init(&loop->jobs);
    list_init(&loop->finished_jobs);

    CHECK(uv_poll_init(&loop->uv, &loop->wakeup, loop->wakeup_fd) == 0);
    uv_poll_start(&loop->wakeup, UV_READABLE, on_wakeup);
    uv_timer_init(&loop->uv, &loop->alarm);
    uv_prepare_init(&loop->uv, &loop->before_poll);
    uv_prepare_start(&loop->before_poll, on_before_poll);
    uv_check_init(&loop->uv, &loop->after_poll);
    uv_check_start(&loop->after_poll, on_after_poll);
    uv_unref((uv_handle_t *)&loop->alarm);
    uv_unref((uv_handle_t *)&loop->before_poll);
    uv_unref((uv_handle_t *)&loop->after_poll);
    return 0;
}

void loop_close_all(event_loop *loop) {
    loop->stopping = true;
    pool_abandon(loop);
    while (!list_is_empty(&loop->handles)) {
        /* Closing one handle may remove others, so each is moved aside before its turn. */
        list open;
        list_init(&open);
        list_splice(&open, &loop->handles);
        for (list *link; (link = list_shift(&open));) {
            list_append(&loop->handles, link);
            loop_handle *handle = container_of(link, loop_handle, link);
            if (!uv_is_closing(handle->uv)) handle->close(handle);
        }
        uv_run(&loop->uv, UV_RUN_NOWAIT);
    }
}

void loop_free(event_loop *loop) {
    while (loop->wakers) sched_yield();
    uv_close((uv_handle_t *)&loop->wakeup, NULL);
    close(loop->wakeup_fd);
    uv_close((uv_handle_t *)&loop->alarm, NULL);
    uv_close((uv_handle_t *)&loop->before_poll, NULL);
    uv_close((uv_handle_t *)&loop->after_poll, NULL);
    uv_run(&loop->uv, UV_RUN_DEFAULT);
    CHECK(uv_loop_close(&loop->uv) == 0);
    timers_free(loop);
}

void loop_wake(event_loop *loop) {
    if (!atomic_exchange(&loop->woken, true)) eventfd_write(loop->wakeup_fd, 1);
}

void loop_unlock_and_wake(event_loop *loop, pthread_mutex_t *lock) {
    loop->wakers++;
    pthread_mutex_unlock(lock);
    loop_wake(loop);
    loop->wakers--;
}

bool loop_is_quiet(event_loop *loop) {
    /* libuv tells the kernel of new watchers only as it polls. Its queue of them is a ring that starts with its `next`. */
    void *const *new_watchers = (void *const *)&loop->uv.watcher_queue;
    return *new_watchers == new_watchers && uv_backend_timeout(&loop->uv) != 0 &&
           poll(&(struct pollfd){uv_backend_fd(&loop->uv), POLLIN, 0}, 1, 0) == 0;
}

uint64_t loop_idle_ns(event_loop *loop) {
    return uv_metrics_idle_time(&loop->uv);
}

void loop_record_scheduled(event_loop *loop, loop_task *task, record_event details) {
    if (loop->record->locate) task->site = loop->record->locate(loop->record, task);
    details.task = *task;
    details.time_ns = loop_now_ns(loop);
    details.step = RECORD_SCHEDULED;
    details.phase = loop->phase;
    record_write(loop->record, details);
}

void loop_record_at(event_loop *loop, const loop_task *task, record_step step, uint64_t time_ns) {
    record_write(loop->record, (record_event){*task, time_ns, step, loop->phase});
}

void loop_handle_add(event_loop *loop, loop_handle *handle, const char *kind, uv_handle_t *uv, void (*close)(loop_handle *)) {
    handle->loop = loop;
    handle->uv = uv;
    handle->close = close;
    list_append(&loop->handles, &handle->link);
    loop_task_identify(loop, &handle->task, kind);
    if (UNLIKELY(loop->record)) loop_record_scheduled(loop, &handle->task, (record_event){.is_handle = true});
    handle->task.tag = 0;
}

void loop_handle_remove(loop_handle *handle) {
    if (!list_is_empty(&handle->link)) loop_note(handle->loop, &handle->task, RECORD_CANCELLED);
    list_remove(&handle->link);
}
