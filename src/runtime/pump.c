#include "runtime/pump.h"

#include "runtime/dispatch.h"

static void on_timer(uv_timer_t *timer);

static int pump(runtime *rt) {
    rt->depth++;
    js_pump_result result = js_pump(rt->env);
    rt->depth--;
    if (result.timeout_ms >= 0) uv_timer_start(&rt->pump.timer, on_timer, (uint64_t)result.timeout_ms, 0);
    else uv_timer_stop(&rt->pump.timer);
    /* The engine has run its microtasks, but knows nothing of ticks and rejections. */
    if (result.ran && rt->dispatch.value) runtime_checkpoint(rt);
    return result.fd;
}

static void on_timer(uv_timer_t *timer) {
    runtime *rt = container_of(timer, runtime, pump.timer);
    if (!rt->loop.stopping) pump(rt);
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    on_timer(&container_of(poll, runtime, pump.poll)->pump.timer);
}

void pump_start(runtime *rt) {
    uv_timer_init(&rt->loop.uv, &rt->pump.timer);
    CHECK(uv_poll_init(&rt->loop.uv, &rt->pump.poll, pump(rt)) == 0);
    uv_poll_start(&rt->pump.poll, UV_READABLE, on_readable);
    uv_unref((uv_handle_t *)&rt->pump.timer);
    uv_unref((uv_handle_t *)&rt->pump.poll);
}

void pump_stop(runtime *rt) {
    uv_close((uv_handle_t *)&rt->pump.timer, NULL);
    uv_close((uv_handle_t *)&rt->pump.poll, NULL);
}
