/*
 * A net_stream whose bytes travel through any JS Duplex, so that TLS can run over one. bridge.js is the other half. Neither
 * side calls the other directly: each leaves its news here, and the loop passes it on.
 */
#include "base/memory.h"
#include "builtins/net/handle.h"

/* What JS is asked to do. */
enum { BRIDGE_WRITE, BRIDGE_READ, BRIDGE_SHUT_DOWN };

typedef struct {
    net_stream stream;
    loop_handle base;
    uv_idle_t later;
    runtime_callback on_request;
    buf outgoing, incoming;
    size_t sent; /* taken by the Duplex, but not yet deducted from `queued` */
    int write_status;
    bool is_flowing; /* whether JS has been asked to read, since it last gave something */
    bool ends_input, must_shut_down, has_shut_down;
} bridge;

static bool take_flag(bool *flag) {
    bool was_set = *flag;
    *flag = false;
    return was_set;
}

static void ask(bridge *b, int request, js_value detail) {
    runtime *rt = b->stream.rt;
    if (!b->stream.closing)
        runtime_dispatch(rt, b->stream.task, &b->on_request, JS_VALUES(js_number(rt->env, request), detail));
}

static void pass_on_input(bridge *b) {
    net_stream *stream = &b->stream;
    if (stream->reading && b->incoming.length) {
        buf data = buf_take(&b->incoming);
        net_stream_emit_data(stream, buf_bytes(&data));
        buf_free(&data);
    }
    if (!stream->reading || b->incoming.length) return;
    if (take_flag(&b->ends_input)) {
        net_stream_emit_end(stream, UV_EOF);
    } else if (!b->is_flowing) {
        b->is_flowing = true;
        ask(b, BRIDGE_READ, js_undefined(stream->rt->env));
    }
}

static void on_later(uv_idle_t *idle) {
    bridge *b = container_of(idle, bridge, later);
    net_stream *stream = &b->stream;
    js_env *env = stream->rt->env;
    uv_idle_stop(idle);
    if (b->sent) {
        stream->queued -= b->sent;
        b->sent = 0;
        if (!stream->queued || b->write_status) net_stream_emit(stream, NET_DRAINED, b->write_status);
    }
    pass_on_input(b);
    if (b->outgoing.length) ask(b, BRIDGE_WRITE, js_array_buffer(env, buf_take(&b->outgoing)));
    if (!b->outgoing.length && take_flag(&b->must_shut_down)) ask(b, BRIDGE_SHUT_DOWN, js_undefined(env));
    if (take_flag(&b->has_shut_down)) net_stream_emit(stream, NET_SHUT_DOWN, 0);
}

static bridge *bridge_of(net_stream *stream) {
    return container_of(stream, bridge, stream);
}

static int schedule(net_stream *stream) {
    return stream->closing ? 0 : uv_idle_start(&bridge_of(stream)->later, on_later);
}

static int write_chunks(net_stream *stream, size_t count, const net_chunk *chunks) {
    for (size_t i = 0; i < count; i++) {
        if (!buf_try_reserve(&bridge_of(stream)->outgoing, chunks[i].data.length)) return UV_ENOMEM;
        buf_append(&bridge_of(stream)->outgoing, chunks[i].data);
        stream->queued += chunks[i].data.length;
    }
    return schedule(stream);
}

static int shut_down(net_stream *stream) {
    bridge_of(stream)->must_shut_down = true;
    return schedule(stream);
}

static void on_closed(uv_handle_t *uv) {
    bridge *b = container_of(uv, bridge, later);
    js_env *env = b->stream.rt->env;
    /* A socket would have sent this before it closed. It may be the alert that says why. */
    if (b->outgoing.length)
        runtime_dispatch(b->stream.rt, b->stream.task, &b->on_request,
                         JS_VALUES(js_number(env, BRIDGE_WRITE), js_array_buffer(env, buf_take(&b->outgoing))));
    loop_handle_remove(&b->base);
    net_stream_emit(&b->stream, NET_CLOSED, 0);
    runtime_callback_drop(env, &b->on_request);
    buf_free(&b->outgoing);
    buf_free(&b->incoming);
    free(b);
}

static void close_stream(net_stream *stream) {
    uv_close((uv_handle_t *)&bridge_of(stream)->later, on_closed);
}

static void close_handle(loop_handle *base) {
    net_stream_close(&container_of(base, bridge, base)->stream);
}

static const net_stream_type bridge_type = {write_chunks, schedule, shut_down, close_stream};

static js_value create(js_env *env, const js_arg *arg) {
    runtime *rt = runtime_of(env);
    bridge *b = MEMORY_NEW(bridge);
    b->stream = (net_stream){.type = &bridge_type, .rt = rt, .task = &b->base.task};
    uv_idle_init(&rt->loop.uv, &b->later);
    loop_handle_add(&rt->loop, &b->base, "JSStream", (uv_handle_t *)&b->later, close_handle);
    runtime_callback_set(env, &b->on_request, arg[0].value);
    return net_handle_new(&b->stream);
}

/* NULL once it has closed. Its news will be passed on. */
static bridge *awakened(const js_arg *arg) {
    net_stream *stream = arg->native;
    if (!stream || stream->type != &bridge_type) return NULL;
    schedule(stream);
    return bridge_of(stream);
}

/* Without data, it is the end. JS gives no more until it is asked to read. */
static js_value receive(js_env *env, const js_arg *arg) {
    bridge *b = awakened(arg);
    if (!b) return js_undefined(env);
    if (!buf_try_reserve(&b->incoming, arg[1].bytes.length)) return js_throw_out_of_memory(env);
    buf_append(&b->incoming, arg[1].bytes);
    b->ends_input = b->is_flowing = !arg[1].given;
    return js_undefined(env);
}

static js_value note_sent(js_env *env, const js_arg *arg) {
    bridge *b = awakened(arg);
    if (b) b->sent += (size_t)arg[1].integer;
    if (b && arg[2].boolean) b->write_status = UV_EPIPE;
    return js_undefined(env);
}

static js_value note_shut_down(js_env *env, const js_arg *arg) {
    bridge *b = awakened(arg);
    if (b) b->has_shut_down = true;
    return js_undefined(env);
}

#define ARG_STREAM ARG_NATIVE(&net_handle_type, "handle", OPTIONAL)

static const js_binding bindings[] = {
    {"create", create, {ARG_FUNCTION("callback")}},
    {"receive", receive, {ARG_STREAM, ARG_BYTES("chunk", OPTIONAL)}},
    {"noteSent", note_sent, {ARG_STREAM, ARG_SIZE("count"), ARG_BOOL}},
    {"noteShutDown", note_shut_down, {ARG_STREAM}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(BRIDGE_WRITE), JS_CONSTANT(BRIDGE_READ), JS_CONSTANT(BRIDGE_SHUT_DOWN), {0}};

JS_MODULE(tls_bridge, bindings, constants);
