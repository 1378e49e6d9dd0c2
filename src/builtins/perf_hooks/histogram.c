/* Histograms for programs, one of which can sample the loop's delay by itself. */
#include "base/histogram.h"

#include "base/memory.h"
#include "loop/timers.h"
#include "runtime/runtime.h"

typedef struct {
    histogram values;
    uint64_t previous_ns; /* of the last recordDelta or sample; 0 before the first */
    /* While it samples: */
    loop_timer timer;
    uint32_t resolution_ms;
    js_ref owner;
    list link;
} recorder;

static void recorder_free(void *pointer) {
    histogram_reset(&((recorder *)pointer)->values);
    free(pointer);
}

static const js_native_type recorder_type = {"histogram", recorder_free};

static void stop_sampling(runtime *rt, recorder *r) {
    timer_stop(&rt->loop, &r->timer);
    list_remove(&r->link);
    js_ref_drop(rt->env, &r->owner);
}

static void samplers_init(runtime *rt, void *samplers) {
    (void)rt;
    list_init(samplers);
}

static void samplers_destroy(runtime *rt, void *samplers) {
    for (list *link; (link = list_shift(samplers));) stop_sampling(rt, container_of(link, recorder, link));
}

static void record_elapsed(event_loop *loop, recorder *r) {
    uint64_t now = loop_now_ns(loop);
    if (r->previous_ns) histogram_record(&r->values, now - r->previous_ns, 1);
    r->previous_ns = now;
}

static void on_sample(event_loop *loop, loop_timer *timer) {
    recorder *r = container_of(timer, recorder, timer);
    record_elapsed(loop, r);
    timer_start(loop, timer, r->resolution_ms);
}

/* A resolution of 0 stops. Gives whether that changed anything. */
static js_value sample(js_env *env, const js_arg *arg) {
    static runtime_state_type samplers_type = {sizeof(list), samplers_init, samplers_destroy};
    runtime *rt = runtime_of(env);
    recorder *r = arg[0].native;
    if ((r->owner.value != NULL) == (arg[1].integer > 0)) return js_boolean(env, false);
    r->resolution_ms = (uint32_t)arg[1].integer;
    if (r->resolution_ms) {
        r->previous_ns = 0;
        js_ref_set(env, &r->owner, arg[0].value);
        list_append(runtime_state(rt, &samplers_type), &r->link);
        timer_start(&rt->loop, &r->timer, r->resolution_ms);
    } else {
        stop_sampling(rt, r);
    }
    return js_boolean(env, true);
}

static uint64_t whole_number(js_env *env, js_value value) {
    return js_type_of(env, value) == JS_BIGINT ? js_bigint_value(env, value) : (uint64_t)js_number_value(env, value);
}

static js_value create(js_env *env, const js_arg *arg) {
    recorder *r = MEMORY_NEW(recorder);
    histogram_init(&r->values, whole_number(env, arg[0].value), whole_number(env, arg[1].value), (unsigned)arg[2].integer);
    timer_init(&r->timer, "EventLoopDelay", on_sample);
    timer_set_referenced(&runtime_of(env)->loop, &r->timer, false);
    js_report_memory(env, 8 * (sizeof(uint64_t) << r->values.step_bits));
    return js_native(env, &recorder_type, r);
}

static histogram *values_of(const js_arg *arg) {
    return &((recorder *)arg->native)->values;
}

static js_value record(js_env *env, const js_arg *arg) {
    histogram_record(values_of(arg), whole_number(env, arg[1].value), 1);
    return js_undefined(env);
}

static js_value record_delta(js_env *env, const js_arg *arg) {
    record_elapsed(&runtime_of(env)->loop, arg[0].native);
    return js_undefined(env);
}

static js_value add(js_env *env, const js_arg *arg) {
    histogram_add(values_of(arg), values_of(arg + 1));
    return js_undefined(env);
}

static js_value reset(js_env *env, const js_arg *arg) {
    histogram_reset(values_of(arg));
    ((recorder *)arg[0].native)->previous_ns = 0;
    return js_undefined(env);
}

/* In the order of WHOLE_FIGURES in histogram.js. */
static js_value whole_figure(js_env *env, const js_arg *arg) {
    const histogram *h = values_of(arg);
    uint64_t figures[] = {h->count, histogram_least(h), histogram_most(h), h->exceeds};
    return js_bigint_unsigned(env, figures[arg[1].integer]);
}

static js_value percentile(js_env *env, const js_arg *arg) {
    return js_bigint_unsigned(env, histogram_percentile(values_of(arg), arg[1].number));
}

static js_value mean(js_env *env, const js_arg *arg) {
    return js_number(env, histogram_mean(values_of(arg)));
}

static js_value deviation(js_env *env, const js_arg *arg) {
    return js_number(env, histogram_deviation(values_of(arg)));
}

#define ARG_HISTOGRAM ARG_NATIVE(&recorder_type, "histogram")

static const js_binding bindings[] = {
    {"create", create, {ARG_VALUE, ARG_VALUE, ARG_INTEGER(1, 5, "options.figures")}},
    {"record", record, {ARG_HISTOGRAM, ARG_VALUE}},
    {"recordDelta", record_delta, {ARG_HISTOGRAM}},
    {"add", add, {ARG_HISTOGRAM, ARG_HISTOGRAM}},
    {"reset", reset, {ARG_HISTOGRAM}},
    {"sample", sample, {ARG_HISTOGRAM, ARG_INTEGER(0, INT32_MAX, "options.resolution")}},
    {"wholeFigure", whole_figure, {ARG_HISTOGRAM, ARG_INTEGER(0, 3, "figure")}},
    {"percentile", percentile, {ARG_HISTOGRAM, ARG_NUMBER("percentile")}},
    {"mean", mean, {ARG_HISTOGRAM}},
    {"deviation", deviation, {ARG_HISTOGRAM}},
    {0},
};

JS_MODULE(histogram, bindings);
