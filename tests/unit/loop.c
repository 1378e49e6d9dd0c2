/* The loop, on virtual time. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

#include "loop/pool.h"
#include "loop/timers.h"
#include "loop/virtual-time.h"

static virtual_time virtual_clock;
static event_loop loop;
static char order[16];

static int start(void **state) {
    (void)state;
    virtual_time_init(&virtual_clock, 1e12);
    memset(order, 0, sizeof order);
    return loop_init(&loop, &virtual_clock.policy);
}

static int finish(void **state) {
    (void)state;
    loop_close_all(&loop);
    loop_free(&loop);
    return 0;
}

static void note_kind(const loop_task *task) {
    order[strlen(order)] = task->kind[0];
}

static void on_named_timer(event_loop *l, loop_timer *timer) {
    (void)l;
    note_kind(&timer->task);
}

static size_t fired;
static uint64_t last_fired_ms;

static void on_punctual_timer(event_loop *l, loop_timer *timer) {
    assert_int_equal(loop_now_ns(l) / NS_PER_MS, timer->deadline_ms);
    assert_true(timer->deadline_ms >= last_fired_ms);
    last_fired_ms = timer->deadline_ms;
    fired++;
}

static void random_timers_fire_at_their_deadlines(void **state) {
    (void)state;
    static loop_timer timers[5000];
    unsigned seed = 1;
    for (size_t i = 0; i < COUNT_OF(timers); i++) timer_init(&timers[i], "t", on_punctual_timer);
    for (size_t step = 0; step < 4 * COUNT_OF(timers); step++) {
        loop_timer *timer = &timers[(size_t)rand_r(&seed) % COUNT_OF(timers)];
        if (rand_r(&seed) % 3) timer_start(&loop, timer, 100 + (uint32_t)(rand_r(&seed) % 700) * 86400);
        else timer_stop(&loop, timer);
        virtual_clock.now_ns += step % 500 == 0 ? NS_PER_MS : 0;
    }
    size_t running = loop.timers.referenced;
    loop_run(&loop);
    assert_true(running > 1000);
    assert_int_equal(fired, running);
}

static void overdue_timers_run_group_by_group(void **state) {
    (void)state;
    loop_timer a, b, c, unreferenced;
    timer_init(&a, "a", on_named_timer);
    timer_init(&b, "b", on_named_timer);
    timer_init(&c, "c", on_named_timer);
    timer_init(&unreferenced, "u", on_named_timer);
    timer_start(&loop, &a, 10);
    timer_start(&loop, &b, 15);
    timer_start(&loop, &unreferenced, 1000);
    timer_set_referenced(&loop, &unreferenced, false);
    virtual_clock.now_ns += 9 * NS_PER_MS;
    timer_start(&loop, &c, 10);
    virtual_clock.now_ns += 100 * NS_PER_MS;
    loop_run(&loop);
    assert_string_equal(order, "acb");
    timer_stop(&loop, &unreferenced);
}

static sem_t gate;

static void wait_at_gate(pool_job *job) {
    (void)job;
    sem_wait(&gate);
}

static void do_nothing(pool_job *job) {
    (void)job;
}

static void on_named_job(pool_job *job) {
    note_kind(&job->task);
}

static void open_gate(pool_job *job) {
    on_named_job(job);
    for (int i = 0; i < 4; i++) sem_post(&gate);
}

static void a_full_lane_holds_up_no_other(void **state) {
    (void)state;
    sem_init(&gate, 0, 0);
    pool_job hashes[4], fifth = {LANE_CPU, do_nothing, do_nothing}, file = {LANE_FILE, do_nothing, open_gate};
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        hashes[i] = (pool_job){LANE_CPU, wait_at_gate, on_named_job};
        assert_int_equal(pool_submit(&loop, &hashes[i], "h"), 0);
    }
    pool_submit(&loop, &fifth, "5");
    pool_submit(&loop, &file, "f");
    assert_true(pool_cancel(&fifth));
    loop_run(&loop);
    assert_string_equal(order, "fhhhh");
    assert_true(fifth.cancelled);
}

static void the_record_keeps_the_latest_events(void **state) {
    (void)state;
    loop_record record;
    record_init(&record, 4);
    loop.record = &record;
    loop_task task;
    for (int i = 0; i < 10; i++) loop_task_schedule(&loop, &task, "t");
    record_event event;
    for (uint64_t id = 7; id <= 10; id++) {
        assert_true(record_read(&record, &event));
        assert_int_equal(event.task.id, id);
    }
    assert_false(record_read(&record, &event));
    assert_int_equal(record.dropped, 6);
    loop.record = NULL;
    record_free(&record);
}

#define LOOP_TEST(test) cmocka_unit_test_setup_teardown(test, start, finish)

int main(void) {
    unsetenv("UV_THREADPOOL_SIZE");
    const struct CMUnitTest tests[] = {
        LOOP_TEST(random_timers_fire_at_their_deadlines),
        LOOP_TEST(overdue_timers_run_group_by_group),
        LOOP_TEST(a_full_lane_holds_up_no_other),
        LOOP_TEST(the_record_keeps_the_latest_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
