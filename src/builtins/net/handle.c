#include "builtins/net/handle.h"

#include <errno.h>

#include "base/memory.h"
#include "builtins/net/socket.h"

/* What JS hears of, besides each net_event. */
enum { HANDLE_DATA = NET_CLOSED + 1, HANDLE_END };

typedef struct {
    net_consumer consumer;
    net_stream *stream;
    js_ref native, object;
    runtime_callback on_event;
} handle;

const js_native_type net_handle_type = {"socket"};

static void notify(handle *h, int event, js_value detail) {
    runtime *rt = h->stream->rt;
    if (h->object.value)
        runtime_dispatch(rt, h->stream->task, &h->on_event, JS_VALUES(h->object.value, js_number(rt->env, event), detail));
}

static void on_data(net_consumer *consumer, bytes data) {
    handle *h = container_of(consumer, handle, consumer);
    notify(h, HANDLE_DATA, net_offer_bytes(h->stream->rt, data));
}

static void on_end(net_consumer *consumer, int status) {
    handle *h = container_of(consumer, handle, consumer);
    notify(h, HANDLE_END, js_number(h->stream->rt->env, status));
}

static void on_event(net_consumer *consumer, net_event event, int status) {
    handle *h = container_of(consumer, handle, consumer);
    js_env *env = h->stream->rt->env;
    if (event == NET_CLOSED) js_native_detach(env, h->native.value);
    notify(h, (int)event, js_number(env, status));
    if (event != NET_CLOSED) return;
    js_ref_drop(env, &h->native);
    js_ref_drop(env, &h->object);
    runtime_callback_drop(env, &h->on_event);
    free(h);
}

js_value net_handle_new(net_stream *stream) {
    static const net_consumer_type type = {on_data, on_end, on_event};
    js_env *env = stream->rt->env;
    handle *h = MEMORY_NEW(handle);
    h->consumer.type = &type;
    h->stream = stream;
    stream->owner = &h->consumer;
    js_ref_set(env, &h->native, js_native(env, &net_handle_type, stream));
    return h->native.value;
}

/* Bindings. Those that can fail return a negative errno, which JS words; a stream that has closed gives UV_EBADF. */

static net_socket *socket_of(const js_arg *arg) {
    return net_socket_under(arg->native);
}

static net_socket *tcp_of(const js_arg *arg) {
    net_socket *socket = socket_of(arg);
    return socket && socket->uv.handle.type == UV_TCP ? socket : NULL;
}

static js_value create(js_env *env, const js_arg *arg) {
    return net_handle_new(&net_socket_new(runtime_of(env), arg[0].boolean ? NET_PIPE : NET_TCP)->stream);
}

static js_value open_descriptor(js_env *env, const js_arg *arg) {
    net_socket *socket;
    int status = net_socket_open(runtime_of(env), (int)arg[0].integer, &socket);
    return status < 0 ? js_number(env, status) : net_handle_new(&socket->stream);
}

static js_value attach(js_env *env, const js_arg *arg) {
    net_stream *stream = arg[0].native;
    handle *h = container_of(stream->owner, handle, consumer);
    js_ref_set(env, &h->object, arg[1].value);
    runtime_callback_set(env, &h->on_event, arg[2].value);
    return js_undefined(env);
}

static js_value bind_local(js_env *env, const js_arg *arg) {
    net_socket *socket = tcp_of(arg);
    net_address address;
    int status = socket ? net_address_parse(&address, arg[1].text, (int)arg[2].integer) : UV_EBADF;
    return js_number(env, status < 0 ? status : net_endpoint_bind(&socket->uv, &address, 0));
}

static js_value connect_address(js_env *env, const js_arg *arg) {
    net_socket *socket = socket_of(arg);
    net_address address;
    int status = socket ? net_address_parse(&address, arg[1].text, (int)arg[2].integer) : UV_EBADF;
    return js_number(env, status < 0 ? status : net_socket_connect(socket, &address));
}

static js_value connect_path(js_env *env, const js_arg *arg) {
    net_socket *socket = socket_of(arg);
    return js_number(env, socket ? net_socket_connect_path(socket, arg[1].bytes) : UV_EBADF);
}

static js_value set_reading(js_env *env, const js_arg *arg) {
    return js_number(env, arg[0].given ? net_stream_set_reading(arg[0].native, arg[1].boolean) : UV_EBADF);
}

/* Gives how many bytes are queued. */
static js_value write_data(js_env *env, const js_arg *arg) {
    net_stream *stream = arg[0].native;
    if (!stream) return js_number(env, UV_EBADF);
    net_chunk chunk = {arg[1].bytes, js_type_of(env, arg[1].value) == JS_STRING ? NULL : arg[1].value};
    int status = arg[2].boolean ? net_stream_hold(stream, 1, &chunk) : net_stream_write(stream, 1, &chunk);
    return js_number(env, status < 0 ? status : (double)stream->queued);
}

static js_value flush(js_env *env, const js_arg *arg) {
    net_stream *stream = arg[0].native;
    int status = stream ? net_stream_flush(stream) : UV_EBADF;
    return js_number(env, status < 0 ? status : (double)stream->queued);
}

static js_value shut_down(js_env *env, const js_arg *arg) {
    return js_number(env, arg[0].given ? net_stream_shut_down(arg[0].native) : UV_ENOTCONN);
}

static js_value close_stream(js_env *env, const js_arg *arg) {
    if (arg[0].given) net_stream_close(arg[0].native);
    return js_undefined(env);
}

static js_value reset_on_close(js_env *env, const js_arg *arg) {
    net_socket *socket = tcp_of(arg);
    return js_number(env, socket ? net_socket_reset_on_close(socket) : UV_EBADF);
}

static js_value set_referenced(js_env *env, const js_arg *arg) {
    net_socket *socket = socket_of(arg);
    if (socket) (arg[1].boolean ? uv_ref : uv_unref)(&socket->uv.handle);
    return js_undefined(env);
}

static js_value set_no_delay(js_env *env, const js_arg *arg) {
    net_socket *socket = tcp_of(arg);
    return js_number(env, socket ? uv_tcp_nodelay(&socket->uv.tcp, arg[1].boolean) : 0);
}

static js_value set_keep_alive(js_env *env, const js_arg *arg) {
    /* Linux refuses a delay of 0, which for Node leaves the delay alone. */
    enum { DEFAULT_DELAY_SECONDS = 60 };
    net_socket *socket = tcp_of(arg);
    unsigned delay = arg[2].integer > 0 ? (unsigned)arg[2].integer : DEFAULT_DELAY_SECONDS;
    return js_number(env, socket ? uv_tcp_keepalive(&socket->uv.tcp, arg[1].boolean, delay) : 0);
}

/* Sets the type of service if one is given, and gives the one in force. */
static js_value type_of_service(js_env *env, const js_arg *arg) {
    net_socket *socket = tcp_of(arg);
    int fd = socket ? net_endpoint_descriptor(&socket->uv) : UV_EBADF;
    if (fd < 0) return js_number(env, fd);
    int family = 0, type = (int)arg[1].integer;
    socklen_t size = sizeof family;
    getsockopt(fd, SOL_SOCKET, SO_DOMAIN, &family, &size);
    int level = family == AF_INET6 ? IPPROTO_IPV6 : IPPROTO_IP, name = family == AF_INET6 ? IPV6_TCLASS : IP_TOS;
    int result = arg[1].given ? setsockopt(fd, level, name, &type, size) : getsockopt(fd, level, name, &type, &size);
    return js_number(env, result < 0 ? -errno : type);
}

static js_value set_blocking(js_env *env, const js_arg *arg) {
    net_socket *socket = socket_of(arg);
    return js_number(env, socket ? uv_stream_set_blocking(&socket->uv.stream, arg[1].boolean) : UV_EBADF);
}

static js_value descriptor(js_env *env, const js_arg *arg) {
    net_socket *socket = socket_of(arg);
    return js_number(env, socket ? net_endpoint_descriptor(&socket->uv) : UV_EBADF);
}

static js_value is_tcp(js_env *env, const js_arg *arg) {
    return js_boolean(env, tcp_of(arg));
}

static js_value address(js_env *env, const js_arg *arg) {
    net_socket *socket = socket_of(arg);
    return net_endpoint_describe(env, socket ? &socket->uv : NULL, arg[1].boolean);
}

/* Fills the slots with the bytes read, written, and still unsent. False once the stream has closed. */
static js_value measure(js_env *env, const js_arg *arg) {
    net_stream *stream = arg[0].native;
    if (!stream) return js_boolean(env, false);
    net_socket *socket = socket_of(arg);
    js_slots(env)[0] = (double)stream->bytes_read;
    js_slots(env)[1] = (double)stream->bytes_written;
    js_slots(env)[2] = (double)(socket ? uv_stream_get_write_queue_size(&socket->uv.stream) : stream->queued);
    return js_boolean(env, true);
}

#define ARG_STREAM ARG_NATIVE(&net_handle_type, "handle", OPTIONAL)
#define ARG_PORT ARG_INTEGER(0, UINT16_MAX, "port")

static const js_binding bindings[] = {
    {"create", create, {ARG_BOOL}},
    {"open", open_descriptor, {ARG_FD("fd")}},
    {"attach", attach, {ARG_NATIVE(&net_handle_type, "handle"), ARG_VALUE, ARG_FUNCTION("callback")}},
    {"bind", bind_local, {ARG_STREAM, ARG_TEXT("address"), ARG_PORT}},
    {"connect", connect_address, {ARG_STREAM, ARG_TEXT("address"), ARG_PORT}},
    {"connectPath", connect_path, {ARG_STREAM, ARG_TEXT("path")}},
    {"setReading", set_reading, {ARG_STREAM, ARG_BOOL}},
    {"write", write_data, {ARG_STREAM, ARG_DATA("data"), ARG_BOOL}},
    {"flush", flush, {ARG_STREAM}},
    {"shutDown", shut_down, {ARG_STREAM}},
    {"close", close_stream, {ARG_STREAM}},
    {"resetOnClose", reset_on_close, {ARG_STREAM}},
    {"setReferenced", set_referenced, {ARG_STREAM, ARG_BOOL}},
    {"setNoDelay", set_no_delay, {ARG_STREAM, ARG_BOOL}},
    {"setKeepAlive", set_keep_alive, {ARG_STREAM, ARG_BOOL, ARG_INT32("initialDelay")}},
    {"typeOfService", type_of_service, {ARG_STREAM, ARG_INTEGER(0, UINT8_MAX, "tos", OPTIONAL)}},
    {"setBlocking", set_blocking, {ARG_STREAM, ARG_BOOL}},
    {"descriptor", descriptor, {ARG_STREAM}},
    {"isTcp", is_tcp, {ARG_STREAM}},
    {"address", address, {ARG_STREAM, ARG_BOOL}},
    {"measure", measure, {ARG_STREAM}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(NET_CONNECTED),
    JS_CONSTANT(NET_DRAINED),
    JS_CONSTANT(NET_SHUT_DOWN),
    JS_CONSTANT(NET_CLOSED),
    JS_CONSTANT(HANDLE_DATA),
    JS_CONSTANT(HANDLE_END),
    JS_CONSTANT(UV_EOF),
    JS_CONSTANT(UV_EINVAL),
    JS_CONSTANT(UV_ENOTCONN),
    JS_CONSTANT(UV_ECANCELED),
    JS_CONSTANT(UV_ETIMEDOUT),
    JS_CONSTANT(UV_EADDRINUSE),
    {0},
};

JS_MODULE(stream_handle, bindings, constants);
