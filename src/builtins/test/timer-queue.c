/* The loop's timers on a loop that never turns, so that mock timers fire in the order that real ones would. */
#include <glib.h>

#include "base/memory.h"
#include "engine/binding.h"
#include "loop/timers.h"

typedef struct {
    loop_timer timer;
    int64_t id;
} entry;

typedef struct {
    event_loop loop; /* only its timers are used */
    GHashTable *entries;
} timer_list;

static void on_collected(void *pointer) {
    timer_list *queue = pointer;
    g_hash_table_destroy(queue->entries);
    timers_free(&queue->loop);
    free(queue);
}

static const js_native_type queue_type = {"TimerQueue", on_collected};

static js_value create(js_env *env, const js_arg *arg) {
    (void)arg;
    timer_list *queue = MEMORY_NEW(timer_list);
    queue->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free);
    return js_native(env, &queue_type, queue);
}

static js_value stop(js_env *env, const js_arg *arg) {
    timer_list *queue = arg[0].native;
    entry *e = g_hash_table_lookup(queue->entries, &arg[1].integer);
    if (e) timer_stop(&queue->loop, &e->timer);
    g_hash_table_remove(queue->entries, &arg[1].integer);
    return js_undefined(env);
}

static js_value start(js_env *env, const js_arg *arg) {
    timer_list *queue = arg[0].native;
    stop(env, arg);
    entry *e = MEMORY_NEW(entry);
    e->id = arg[1].integer;
    g_hash_table_insert(queue->entries, &e->id, e);
    timer_init(&e->timer, "Timeout", NULL);
    timer_start_from(&queue->loop, &e->timer, (uint32_t)arg[2].integer, (uint64_t)arg[3].integer);
    return js_undefined(env);
}

/* Stops the first timer that is due by a time, and gives its id; or 0. */
static js_value take_due(js_env *env, const js_arg *arg) {
    timer_list *queue = arg[0].native;
    for (uint64_t deadline; timers_next_deadline(&queue->loop, &deadline) && deadline <= (uint64_t)arg[1].integer;) {
        queue->loop.timers.phase_time_ms = deadline;
        loop_timer *timer = timers_take_next(&queue->loop, NULL);
        if (!timer) continue;
        int64_t id = container_of(timer, entry, timer)->id;
        g_hash_table_remove(queue->entries, &id);
        return js_number(env, (double)id);
    }
    return js_number(env, 0);
}

#define ARG_QUEUE ARG_NATIVE(&queue_type, "queue")

static const js_binding bindings[] = {
    {"create", create},
    {"start", start, {ARG_QUEUE, ARG_SIZE("id"), ARG_UINT32("delay"), ARG_SIZE("from")}},
    {"stop", stop, {ARG_QUEUE, ARG_SIZE("id")}},
    {"takeDue", take_due, {ARG_QUEUE, ARG_SIZE("time")}},
    {0},
};

JS_MODULE(timer_queue, bindings);
