/* The monitor, for programs. */
#include "base/memory.h"
#include "builtins/loop/monitor.h"
#include "builtins/loop/resources.h"
#include "loop/timers.h"
#include "runtime/dispatch.h"

enum { MOST_UNTOLD_BLOCKS = 64 };

static double ms(uint64_t ns) {
    return (double)ns / NS_PER_MS;
}

static js_value take_json(js_env *env, buf *json) {
    js_value value = js_parse_json(env, buf_bytes(json));
    buf_free(json);
    return value;
}

static js_value start(js_env *env, const js_arg *arg) {
    (void)arg;
    monitor_of(runtime_of(env))->locates = true;
    return js_undefined(env);
}

static js_value stats(js_env *env, const js_arg *arg) {
    (void)arg;
    loop_figures f = monitor_figures(monitor_of(runtime_of(env)));
    buf json = {0};
    buf_printf(&json, "{\"elapsed\":%.3f,\"utilization\":%.4f,\"callbacks\":%ju,\"longestCallback\":%.3f,", ms(f.elapsed_ns),
               f.elapsed_ns ? (double)f.busy_ns / (double)f.elapsed_ns : 0, (uintmax_t)f.callbacks, ms(f.longest_callback_ns));
    buf_printf(&json, "\"delay\":{\"mean\":%.2f,\"p50\":%.2f,\"p90\":%.2f,\"p99\":%.2f,\"max\":%.2f},\"phases\":",
               f.delay_mean_ns / NS_PER_MS, ms(f.delay_p50_ns), ms(f.delay_p90_ns), ms(f.delay_p99_ns), ms(f.delay_most_ns));
    for (size_t i = 0; i < PHASE_COUNT; i++)
        buf_printf(&json, "%c\"%s\":%.3f", i ? ',' : '{', monitor_phase_names[i], ms(f.phase_ns[i]));
    buf_append_text(&json, "},\"pool\":");
    for (pool_lane i = 0; i < LANE_COUNT; i++) {
        lane_load load = pool_lane_load(i);
        buf_printf(&json,
                   "%c\"%s\":{\"queued\":%zu,\"running\":%zu,\"completed\":%ju,\"waitTime\":%.3f,\"longestWait\":%.3f,"
                   "\"runTime\":%.3f}",
                   i ? ',' : '{', monitor_lane_names[i], load.queued, load.running, (uintmax_t)f.lanes[i].jobs,
                   ms(f.lanes[i].wait_ns), ms(f.lanes[i].longest_wait_ns), ms(f.lanes[i].run_ns));
    }
    buf_append_text(&json, "}}");
    return take_json(env, &json);
}

static void append_field(buf *json, const char *name, const char *text) {
    if (!*text) return;
    buf_printf(json, ",\"%s\":", name);
    buf_append_json(json, bytes_of_text(text));
}

static void append_site(buf *json, runtime *rt, uint32_t number) {
    const site *place = sites_get(rt, number);
    if (!place) return;
    append_field(json, "file", site_path(place, js_scratch(rt->env)));
    buf_printf(json, ",\"line\":%u", place->line);
}

typedef struct {
    runtime *rt;
    buf json;
} listing;

static void list_resource(const loop_task *task, bool keeps_alive, void *data) {
    listing *l = data;
    buf_printf(&l->json, "%s{\"kind\":\"%s\",\"keepsAlive\":%s", l->json.length > 1 ? "," : "", task->kind,
               keeps_alive ? "true" : "false");
    append_site(&l->json, l->rt, task->site);
    buf_append_byte(&l->json, '}');
}

static js_value handles(js_env *env, const js_arg *arg) {
    (void)arg;
    listing l = {runtime_of(env)};
    buf_append_byte(&l.json, '[');
    resources_each(&l.rt->loop, list_resource, &l);
    buf_append_byte(&l.json, ']');
    return take_json(env, &l.json);
}

/* A block ends where no script may run, so the program is told from a timer. */
typedef struct {
    monitor_listener listener;
    runtime *rt;
    loop_timer timer;
    runtime_callback callback;
    buf untold; /* the items of a JSON list */
    size_t untold_count;
} teller;

static void on_block(monitor_listener *listener, const block *b) {
    teller *t = container_of(listener, teller, listener);
    if (t->untold_count == MOST_UNTOLD_BLOCKS) return;
    buf_printf(&t->untold, "%c{\"duration\":%.3f", t->untold_count++ ? ',' : '[', ms(b->wall_ns));
    append_site(&t->untold, t->rt, b->blame.site);
    append_field(&t->untold, "call", b->blame.callee);
    append_field(&t->untold, "package", b->blame.package);
    append_field(&t->untold, "route", b->route);
    buf_append_byte(&t->untold, '}');
    if (t->untold_count == 1) timer_start(&t->rt->loop, &t->timer, 1);
}

static void tell(event_loop *loop, loop_timer *timer) {
    (void)loop;
    teller *t = container_of(timer, teller, timer);
    buf_append_byte(&t->untold, ']');
    t->untold_count = 0;
    js_value blocks = take_json(t->rt->env, &t->untold);
    runtime_dispatch(t->rt, &timer->task, &t->callback, 1, &blocks);
}

static void on_end(monitor_listener *listener) {
    teller *t = container_of(listener, teller, listener);
    timer_stop(&t->rt->loop, &t->timer);
    runtime_callback_drop(t->rt->env, &t->callback);
    buf_free(&t->untold);
    free(t);
}

static js_value watch_blocks(js_env *env, const js_arg *arg) {
    teller *t = MEMORY_NEW(teller);
    t->listener =
        (monitor_listener){.threshold_ns = (uint64_t)arg[0].integer * NS_PER_MS, .on_block = on_block, .on_end = on_end};
    t->rt = runtime_of(env);
    timer_init(&t->timer, "BlockedEvent", tell);
    runtime_callback_set(env, &t->callback, arg[1].value);
    monitor_listen(monitor_of(t->rt), &t->listener);
    return js_undefined(env);
}

static js_value note_request(js_env *env, const js_arg *arg) {
    return js_number(env, monitor_note_request(monitor_of(runtime_of(env)), arg[0].bytes, arg[1].bytes));
}

static const js_binding bindings[] = {
    {"start", start},
    {"stats", stats},
    {"handles", handles},
    {"watchBlocks", watch_blocks, {ARG_INTEGER(1, INT32_MAX, "threshold"), ARG_FUNCTION("callback")}},
    {"noteRequest", note_request, {ARG_DATA("method"), ARG_DATA("url")}},
    {0},
};

JS_MODULE(loop, bindings);
