/* UDP sockets. A binding that can fail returns a negative errno, which JS words. */
#include <errno.h>
#include <unistd.h>

#include "base/memory.h"
#include "builtins/net/endpoint.h"
#include "builtins/net/handle.h"
#include "runtime/dispatch.h"

/* libuv reads as many datagrams in one system call as there are 64 KB parts in the room that it is given. */
enum { DATAGRAM_ROOM = 1 << 16, RECEIVE_ROOM = 16 * DATAGRAM_ROOM };
enum { UDP_REUSE_ADDRESS = 1, UDP_REUSE_PORT = 2, UDP_IPV6_ONLY = 4 };
enum { UDP_BROADCAST, UDP_TTL, UDP_MULTICAST_TTL, UDP_MULTICAST_LOOPBACK };

typedef struct {
    loop_handle base;
    uv_udp_t uv;
    bool is_ipv6;
    bool is_shared; /* other processes read it too, so it takes only one datagram at a time */
    js_ref native;
    runtime_callback on_datagram;
} udp_socket;

typedef struct {
    uv_udp_send_t uv;
    runtime_callback on_sent;
    uint8_t data[];
} queued_datagram;

static const js_native_type socket_type = {"UDP socket"};

static void on_closed(uv_handle_t *uv) {
    udp_socket *s = container_of(uv, udp_socket, uv);
    loop_handle_remove(&s->base);
    runtime_callback_drop(runtime_of_uv(uv->loop)->env, &s->on_datagram);
    free(s);
}

static void socket_close(loop_handle *base) {
    udp_socket *s = container_of(base, udp_socket, base);
    js_env *env = runtime_of_uv(s->uv.loop)->env;
    js_native_detach(env, s->native.value);
    js_ref_drop(env, &s->native);
    /* Closing alone would not end a batch of datagrams that is being delivered. */
    uv_udp_recv_stop(&s->uv);
    uv_close((uv_handle_t *)&s->uv, on_closed);
}

static js_value create(js_env *env, const js_arg *arg) {
    event_loop *loop = &runtime_of(env)->loop;
    udp_socket *s = MEMORY_NEW(udp_socket);
    s->is_ipv6 = arg[0].boolean;
    uv_udp_init_ex(&loop->uv, &s->uv, AF_UNSPEC | UV_UDP_RECVMMSG);
    loop_handle_add(loop, &s->base, "UDPWrap", (uv_handle_t *)&s->uv, socket_close);
    js_ref_set(env, &s->native, js_native(env, &socket_type, s));
    return s->native.value;
}

static js_value close_socket(js_env *env, const js_arg *arg) {
    socket_close(&((udp_socket *)arg[0].native)->base);
    return js_undefined(env);
}

static uv_udp_t *uv_of(const js_arg *arg) {
    return &((udp_socket *)arg->native)->uv;
}

/* From a socket, an address and a port, in that order. */
static int parse_address(const js_arg *arg, net_address *out) {
    int port = (int)arg[2].integer;
    return ((udp_socket *)arg[0].native)->is_ipv6 ? uv_ip6_addr(arg[1].text, port, &out->v6)
                                                  : uv_ip4_addr(arg[1].text, port, &out->v4);
}

static js_value descriptor(js_env *env, const js_arg *arg) {
    int fd, status = uv_fileno((uv_handle_t *)uv_of(arg), &fd);
    return js_number(env, status < 0 ? status : fd);
}

static js_value adopt(js_env *env, const js_arg *arg) {
    int fd = (int)arg[1].integer;
    ((udp_socket *)arg[0].native)->is_shared = true;
    return js_number(env, uv_guess_handle(fd) == UV_UDP ? uv_udp_open(uv_of(arg), fd) : UV_ENOTSOCK);
}

/* This libuv does not know SO_REUSEPORT, which must be set before the bind. */
static int share_port(uv_udp_t *uv, int family) {
    int fd;
    if (uv_fileno((uv_handle_t *)uv, &fd) < 0) {
        fd = socket(family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
        if (fd < 0) return -errno;
        int status = uv_udp_open(uv, fd);
        if (status < 0) return close(fd), status;
    }
    return setsockopt(fd, SOL_SOCKET, SO_REUSEPORT, &(int){true}, sizeof(int)) < 0 ? -errno : 0;
}

static js_value bind_socket(js_env *env, const js_arg *arg) {
    net_address address;
    int64_t flags = arg[3].integer;
    int status = parse_address(arg, &address);
    if (status == 0 && flags & UDP_REUSE_PORT) status = share_port(uv_of(arg), address.any.sa_family);
    unsigned uv_flags = (flags & UDP_REUSE_ADDRESS ? UV_UDP_REUSEADDR : 0) | (flags & UDP_IPV6_ONLY ? UV_UDP_IPV6ONLY : 0);
    return js_number(env, status < 0 ? status : uv_udp_bind(uv_of(arg), &address.any, uv_flags));
}

/* Without an address, it disconnects. */
static js_value connect_socket(js_env *env, const js_arg *arg) {
    net_address address;
    int status = arg[1].given ? parse_address(arg, &address) : 0;
    return js_number(env, status < 0 ? status : uv_udp_connect(uv_of(arg), arg[1].given ? &address.any : NULL));
}

static void on_allocate(uv_handle_t *uv, size_t suggested, uv_buf_t *room) {
    (void)suggested;
    static runtime_state_type receive_room = {RECEIVE_ROOM};
    *room = uv_buf_init(runtime_state(runtime_of_uv(uv->loop), &receive_room), RECEIVE_ROOM);
    if (container_of(uv, udp_socket, uv)->is_shared) room->len = DATAGRAM_ROOM;
}

/* Calls back with (bytes offered, address, port), or with a negative errno alone. */
static void on_receive(uv_udp_t *uv, ssize_t size, const uv_buf_t *room, const struct sockaddr *sender, unsigned flags) {
    (void)flags;
    udp_socket *s = container_of(uv, udp_socket, uv);
    runtime *rt = runtime_of_uv(uv->loop);
    if (size < 0) {
        runtime_dispatch(rt, &s->base.task, &s->on_datagram, JS_VALUES(js_number(rt->env, (double)size)));
    } else if (sender) {
        js_value address = net_address_describe(rt->env, (const net_address *)sender);
        js_value values[] = {net_offer_bytes(rt, bytes_at(room->base, (size_t)size)), address,
                             js_number(rt->env, js_slots(rt->env)[0])};
        runtime_dispatch(rt, &s->base.task, &s->on_datagram, COUNT_OF(values), values);
    }
}

static js_value start_receiving(js_env *env, const js_arg *arg) {
    udp_socket *s = arg[0].native;
    runtime_callback_set(env, &s->on_datagram, arg[1].value);
    return js_number(env, uv_udp_recv_start(&s->uv, on_allocate, on_receive));
}

static void on_sent(uv_udp_send_t *request, int status) {
    queued_datagram *datagram = container_of(request, queued_datagram, uv);
    udp_socket *s = container_of(request->handle, udp_socket, uv);
    runtime *rt = runtime_of_uv(s->uv.loop);
    runtime_dispatch(rt, &s->base.task, &datagram->on_sent, JS_VALUES(js_number(rt->env, status)));
    runtime_callback_drop(rt->env, &datagram->on_sent);
    free(datagram);
}

/* Without a callback it sends at once, or gives UV_EAGAIN. With one it queues a copy. */
static js_value send_datagram(js_env *env, const js_arg *arg) {
    net_address address;
    int status = arg[3].bytes.length > UINT16_MAX ? UV_EMSGSIZE : arg[1].given ? parse_address(arg, &address) : 0;
    if (status < 0) return js_number(env, status);
    const struct sockaddr *to = arg[1].given ? &address.any : NULL;
    uv_buf_t data = uv_buf_init((char *)arg[3].bytes.data, (unsigned)arg[3].bytes.length);
    if (!arg[4].given) return js_number(env, uv_udp_try_send(uv_of(arg), &data, 1, to));

    queued_datagram *datagram = memory_zeroed(sizeof *datagram + data.len);
    if (data.len) data.base = memcpy(datagram->data, data.base, data.len);
    status = uv_udp_send(&datagram->uv, uv_of(arg), &data, 1, to, on_sent);
    if (status < 0) free(datagram);
    else runtime_callback_set(env, &datagram->on_sent, arg[4].value);
    return js_number(env, status);
}

static js_value address_of(js_env *env, const js_arg *arg) {
    net_address address;
    int status = (arg[1].boolean ? uv_udp_getpeername : uv_udp_getsockname)(uv_of(arg), &address.any, &(int){sizeof address});
    return status < 0 ? js_number(env, status) : net_address_describe(env, &address);
}

static js_value set_option(js_env *env, const js_arg *arg) {
    static int (*const setters[])(uv_udp_t *, int) = {uv_udp_set_broadcast, uv_udp_set_ttl, uv_udp_set_multicast_ttl,
                                                      uv_udp_set_multicast_loop};
    return js_number(env, setters[arg[1].integer](uv_of(arg), (int)arg[2].integer));
}

static js_value set_multicast_interface(js_env *env, const js_arg *arg) {
    return js_number(env, uv_udp_set_multicast_interface(uv_of(arg), arg[1].text));
}

static js_value set_membership(js_env *env, const js_arg *arg) {
    uv_membership change = arg[1].boolean ? UV_JOIN_GROUP : UV_LEAVE_GROUP;
    return js_number(env, arg[4].given ? uv_udp_set_source_membership(uv_of(arg), arg[2].text, arg[3].text, arg[4].text, change)
                                       : uv_udp_set_membership(uv_of(arg), arg[2].text, arg[3].text, change));
}

/* Sets the size of the kernel's buffer or, given 0, reads it. */
static js_value buffer_size(js_env *env, const js_arg *arg) {
    if (arg[2].integer > INT32_MAX) return js_number(env, UV_EINVAL);
    int size = (int)arg[2].integer;
    int status = (arg[1].boolean ? uv_recv_buffer_size : uv_send_buffer_size)((uv_handle_t *)uv_of(arg), &size);
    return js_number(env, status < 0 ? status : size);
}

static js_value queued(js_env *env, const js_arg *arg) {
    return js_number(env, (double)(arg[1].boolean ? uv_udp_get_send_queue_size : uv_udp_get_send_queue_count)(uv_of(arg)));
}

static js_value set_referenced(js_env *env, const js_arg *arg) {
    (arg[1].boolean ? uv_ref : uv_unref)((uv_handle_t *)uv_of(arg));
    return js_undefined(env);
}

#define ARG_SOCKET ARG_NATIVE(&socket_type, "socket")
#define ARG_PEER ARG_SOCKET, ARG_TEXT("address", OPTIONAL), ARG_INTEGER(0, UINT16_MAX, "port", OPTIONAL)

static const js_binding bindings[] = {
    {"create", create, {ARG_BOOL}},
    {"close", close_socket, {ARG_SOCKET}},
    {"descriptor", descriptor, {ARG_SOCKET}},
    {"adopt", adopt, {ARG_SOCKET, ARG_FD("fd")}},
    {"bind", bind_socket, {ARG_SOCKET, ARG_TEXT("address"), ARG_INTEGER(0, UINT16_MAX, "port"), ARG_UINT32("flags")}},
    {"connect", connect_socket, {ARG_PEER}},
    {"startReceiving", start_receiving, {ARG_SOCKET, ARG_FUNCTION("callback")}},
    {"send", send_datagram, {ARG_PEER, ARG_DATA("msg"), ARG_FUNCTION("callback", OPTIONAL)}},
    {"address", address_of, {ARG_SOCKET, ARG_BOOL}},
    {"setOption", set_option, {ARG_SOCKET, ARG_INTEGER(UDP_BROADCAST, UDP_MULTICAST_LOOPBACK, "option"), ARG_INT32("value")}},
    {"setMulticastInterface", set_multicast_interface, {ARG_SOCKET, ARG_TEXT("interfaceAddress")}},
    {"setMembership",
     set_membership,
     {ARG_SOCKET, ARG_BOOL, ARG_TEXT("multicastAddress"), ARG_TEXT("multicastInterface", OPTIONAL),
      ARG_TEXT("sourceAddress", OPTIONAL)}},
    {"bufferSize", buffer_size, {ARG_SOCKET, ARG_BOOL, ARG_UINT32("size")}},
    {"queued", queued, {ARG_SOCKET, ARG_BOOL}},
    {"setReferenced", set_referenced, {ARG_SOCKET, ARG_BOOL}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(UDP_REUSE_ADDRESS),
    JS_CONSTANT(UDP_REUSE_PORT),
    JS_CONSTANT(UDP_IPV6_ONLY),
    JS_CONSTANT(UDP_BROADCAST),
    JS_CONSTANT(UDP_TTL),
    JS_CONSTANT(UDP_MULTICAST_TTL),
    JS_CONSTANT(UDP_MULTICAST_LOOPBACK),
    JS_CONSTANT(UV_EAGAIN),
    JS_CONSTANT(UV_ENOTSOCK),
    {0},
};

JS_MODULE(udp, bindings, constants);
