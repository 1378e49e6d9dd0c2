/* A listening socket. listener.js is the other half. Bindings that can fail return a negative errno. */
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "builtins/net/handle.h"
#include "builtins/net/socket.h"

typedef struct {
    loop_handle base;
    net_endpoint uv;
    js_ref native;
    runtime_callback on_connection;
    char *path; /* of the socket file that it made, and removes */
} listener;

static const js_native_type listener_type = {"listener"};

static void on_closed(uv_handle_t *uv) {
    listener *l = container_of(uv, listener, uv);
    js_env *env = runtime_of_uv(uv->loop)->env;
    loop_handle_remove(&l->base);
    js_ref_drop(env, &l->native);
    runtime_callback_drop(env, &l->on_connection);
    free(l->path);
    free(l);
}

static void close_handle(loop_handle *base) {
    listener *l = container_of(base, listener, base);
    if (l->native.value) js_native_detach(runtime_of_uv(l->uv.handle.loop)->env, l->native.value);
    if (l->path) unlink(l->path);
    uv_close(&l->uv.handle, on_closed);
}

static listener *listener_new(js_env *env, net_kind kind) {
    runtime *rt = runtime_of(env);
    listener *l = MEMORY_NEW(listener);
    net_endpoint_init(&l->uv, rt, kind);
    loop_handle_add(&rt->loop, &l->base, kind == NET_TCP ? "TCPServerWrap" : "PipeWrap", &l->uv.handle, close_handle);
    return l;
}

static js_value keep_unless_failed(js_env *env, listener *l, int status) {
    if (status < 0) {
        close_handle(&l->base);
        return js_number(env, status);
    }
    js_ref_set(env, &l->native, js_native(env, &listener_type, l));
    return l->native.value;
}

static js_value bind_address(js_env *env, const js_arg *arg) {
    net_address address;
    int status = net_address_parse(&address, arg[0].text, (int)arg[1].integer);
    if (status < 0) return js_number(env, status);
    listener *l = listener_new(env, NET_TCP);
    unsigned flags = (arg[2].boolean ? NET_BIND_IPV6_ONLY : 0) | (arg[3].boolean ? NET_BIND_REUSE_PORT : 0);
    return keep_unless_failed(env, l, net_endpoint_bind(&l->uv, &address, flags));
}

static int add_permissions(const char *path, mode_t added) {
    struct stat info;
    return stat(path, &info) < 0 || chmod(path, info.st_mode | added) < 0 ? -errno : 0;
}

static js_value bind_path(js_env *env, const js_arg *arg) {
    listener *l = listener_new(env, NET_PIPE);
    int status = net_endpoint_bind_path(&l->uv, arg[0].bytes);
    if (status == 0 && arg[0].text[0]) {
        l->path = memory_copy_text(arg[0].text);
        mode_t added = (arg[1].boolean ? S_IRUSR | S_IRGRP | S_IROTH : 0) | (arg[2].boolean ? S_IWUSR | S_IWGRP | S_IWOTH : 0);
        if (added) status = add_permissions(l->path, added);
    }
    return keep_unless_failed(env, l, status);
}

static js_value open_descriptor(js_env *env, const js_arg *arg) {
    int fd = (int)arg[0].integer;
    int kind = net_kind_of_descriptor(fd);
    if (kind != NET_TCP && kind != NET_PIPE) return js_number(env, UV_EINVAL);
    listener *l = listener_new(env, kind);
    return keep_unless_failed(env, l, net_endpoint_open(&l->uv, fd));
}

static void on_connection(uv_stream_t *uv, int status) {
    listener *l = container_of(uv, listener, uv);
    runtime *rt = runtime_of_uv(uv->loop);
    net_socket *socket = NULL;
    if (status == 0) status = net_socket_accept(&l->uv, &socket);
    js_value accepted = status < 0 ? js_number(rt->env, status) : net_handle_new(&socket->stream);
    runtime_dispatch(rt, &l->base.task, &l->on_connection, 1, &accepted);
}

static js_value start_listening(js_env *env, const js_arg *arg) {
    listener *l = arg[0].native;
    runtime_callback_set(env, &l->on_connection, arg[2].value);
    return js_number(env, uv_listen(&l->uv.stream, (int)arg[1].integer, on_connection));
}

static js_value close_listener(js_env *env, const js_arg *arg) {
    listener *l = arg[0].native;
    if (l) close_handle(&l->base);
    return js_undefined(env);
}

static js_value set_referenced(js_env *env, const js_arg *arg) {
    listener *l = arg[0].native;
    if (l) (arg[1].boolean ? uv_ref : uv_unref)(&l->uv.handle);
    return js_undefined(env);
}

static js_value descriptor(js_env *env, const js_arg *arg) {
    listener *l = arg[0].native;
    return js_number(env, l ? net_endpoint_descriptor(&l->uv) : UV_EBADF);
}

static js_value address(js_env *env, const js_arg *arg) {
    listener *l = arg[0].native;
    return net_endpoint_describe(env, l ? &l->uv : NULL, false);
}

#define ARG_LISTENER ARG_NATIVE(&listener_type, "handle", OPTIONAL)

static const js_binding bindings[] = {
    {"bind", bind_address, {ARG_TEXT("address"), ARG_INTEGER(0, UINT16_MAX, "port"), ARG_BOOL, ARG_BOOL}},
    {"bindPath", bind_path, {ARG_TEXT("path"), ARG_BOOL, ARG_BOOL}},
    {"open", open_descriptor, {ARG_FD("fd")}},
    {"listen", start_listening, {ARG_NATIVE(&listener_type, "handle"), ARG_INT32("backlog"), ARG_FUNCTION("callback")}},
    {"close", close_listener, {ARG_LISTENER}},
    {"setReferenced", set_referenced, {ARG_LISTENER, ARG_BOOL}},
    {"descriptor", descriptor, {ARG_LISTENER}},
    {"address", address, {ARG_LISTENER}},
    {0},
};

JS_MODULE(listener, bindings);
