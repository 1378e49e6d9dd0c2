#include "builtins/net/socket.h"

#include <errno.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/memory.h"
#include "builtins/net/inbox.h"

enum { MOST_READS_IN_A_TURN = 32, LEAST_PINNED = 16 * 1024 };

static net_socket *socket_of_uv(void *uv) {
    return container_of(uv, net_socket, uv);
}

static net_socket *socket_of(net_stream *stream) {
    return container_of(stream, net_socket, stream);
}

/* Reading */

/* Given no room, libuv reads nothing and reports UV_ENOBUFS: that is how it says that the descriptor is ready. */
static void give_no_room(uv_handle_t *uv, size_t suggested, uv_buf_t *room) {
    (void)uv, (void)suggested;
    *room = (uv_buf_t){0};
}

/* False once there is probably nothing more to read. */
static bool read_once(net_socket *socket) {
    net_stream *stream = &socket->stream;
    bytes room = net_inbox_room(stream->rt);
    int fd = net_endpoint_descriptor(&socket->uv);
    ssize_t count = socket->is_socket ? recv(fd, room.data, room.length, 0) : read(fd, room.data, room.length);
    if (count > 0) {
        net_stream_emit_data(stream, bytes_slice(room, 0, (size_t)count));
        return (size_t)count == room.length;
    }
    int status = count == 0 ? UV_EOF : -errno;
    if (status == UV_EAGAIN || status == UV_EINTR) return false;
    uv_read_stop(&socket->uv.stream);
    net_stream_emit_end(stream, status);
    return false;
}

static void on_readable(uv_stream_t *uv, ssize_t status, const uv_buf_t *room) {
    (void)status, (void)room;
    net_socket *socket = socket_of_uv(uv);
    net_stream *stream = &socket->stream;
    for (int i = 0; i < MOST_READS_IN_A_TURN && stream->reading; i++)
        if (!loop_admits(&stream->rt->loop, stream->task) || !read_once(socket)) break;
}

static int update_reading(net_stream *stream) {
    net_socket *socket = socket_of(stream);
    if (socket->connecting) return 0;
    return stream->reading ? uv_read_start(&socket->uv.stream, give_no_room, on_readable) : uv_read_stop(&socket->uv.stream);
}

/* Writing */

typedef struct {
    uv_write_t uv;
    size_t length;
    js_pin pin;
    uint8_t copy[];
} queued_write;

static void on_written(uv_write_t *uv, int status) {
    queued_write *write = container_of(uv, queued_write, uv);
    net_stream *stream = &socket_of_uv(uv->handle)->stream;
    stream->queued -= write->length;
    js_ref_drop(stream->rt->env, &write->pin.owner);
    free(write);
    if (status < 0 || stream->queued == 0) net_stream_emit(stream, NET_DRAINED, status);
}

static int enqueue(net_socket *socket, const net_chunk *chunk, size_t sent) {
    js_env *env = socket->stream.rt->env;
    size_t length = chunk->data.length - sent;
    js_pin pin = {0};
    if (chunk->owner && length >= LEAST_PINNED && !js_pin_set(env, &pin, chunk->owner)) js_catch(env);
    bool pinned = pin.owner.value;
    queued_write *write = malloc(sizeof *write + (pinned ? 0 : length));
    int status = UV_ENOMEM;
    if (write) {
        write->length = length;
        write->pin = pin;
        uv_buf_t rest = {pinned ? (char *)pin.data.data + sent : memcpy(write->copy, chunk->data.data + sent, length), length};
        status = uv_write(&write->uv, &socket->uv.stream, &rest, 1, on_written);
    }
    if (status < 0) {
        js_ref_drop(env, &pin.owner);
        free(write);
        return status;
    }
    socket->stream.queued += length;
    return 0;
}

/* How many bytes the kernel took, or a negative errno. */
static ssize_t send_now(net_socket *socket, size_t count, const net_chunk *chunks) {
    int fd = net_endpoint_descriptor(&socket->uv);
    if (fd < 0) return fd;
    struct iovec parts[NET_MOST_CHUNKS + 1];
    for (size_t i = 0; i < count; i++) parts[i] = (struct iovec){chunks[i].data.data, chunks[i].data.length};
    ssize_t sent;
    do {
        if (count == 1 && socket->is_socket) sent = send(fd, parts[0].iov_base, parts[0].iov_len, MSG_NOSIGNAL);
        else sent = writev(fd, parts, (int)count);
    } while (sent < 0 && errno == EINTR);
    if (sent >= 0) return sent;
    return errno == EAGAIN || errno == ENOBUFS ? 0 : -errno;
}

static int write_chunks(net_stream *stream, size_t count, const net_chunk *chunks) {
    net_socket *socket = socket_of(stream);
    ssize_t result = stream->queued || socket->connecting ? 0 : send_now(socket, count, chunks);
    if (result < 0) return (int)result;
    size_t sent = (size_t)result;
    for (size_t i = 0; i < count; i++) {
        if (sent >= chunks[i].data.length) {
            sent -= chunks[i].data.length;
            continue;
        }
        int status = enqueue(socket, &chunks[i], sent);
        if (status < 0) return status;
        sent = 0;
    }
    return 0;
}

/* Ending */

static void on_shut_down(uv_shutdown_t *request, int status) {
    net_stream *stream = &socket_of_uv(request->handle)->stream;
    free(request);
    net_stream_emit(stream, NET_SHUT_DOWN, status);
}

static int shut_down(net_stream *stream) {
    uv_shutdown_t *request = MEMORY_NEW(uv_shutdown_t);
    int status = uv_shutdown(request, &socket_of(stream)->uv.stream, on_shut_down);
    if (status < 0) free(request);
    return status;
}

static void on_closed(uv_handle_t *uv) {
    net_socket *socket = socket_of_uv(uv);
    loop_handle_remove(&socket->base);
    net_stream_emit(&socket->stream, NET_CLOSED, 0);
    free(socket);
}

static void close_stream(net_stream *stream) {
    uv_close(&socket_of(stream)->uv.handle, on_closed);
}

static void close_handle(loop_handle *base) {
    net_stream_close(&container_of(base, net_socket, base)->stream);
}

int net_socket_reset_on_close(net_socket *socket) {
    struct linger none = {.l_onoff = true};
    return setsockopt(net_endpoint_descriptor(&socket->uv), SOL_SOCKET, SO_LINGER, &none, sizeof none) < 0 ? -errno : 0;
}

/* Starting */

static const net_stream_type socket_type = {write_chunks, update_reading, shut_down, close_stream};

static net_socket *enlist(net_socket *socket, runtime *rt, net_kind kind) {
    static const char *const names[] = {[NET_TCP] = "TCPSocketWrap", [NET_PIPE] = "PipeWrap", [NET_TTY] = "TTYWrap"};
    socket->stream = (net_stream){.type = &socket_type, .rt = rt, .task = &socket->base.task};
    socket->is_socket = kind == NET_TCP;
    loop_handle_add(&rt->loop, &socket->base, names[kind], &socket->uv.handle, close_handle);
    return socket;
}

net_socket *net_socket_new(runtime *rt, net_kind kind) {
    net_socket *socket = MEMORY_NEW(net_socket);
    net_endpoint_init(&socket->uv, rt, kind);
    return enlist(socket, rt, kind);
}

static int keep_unless_failed(net_socket *socket, int status, net_socket **out) {
    if (status < 0) net_stream_close(&socket->stream);
    else *out = socket;
    return status;
}

/* libuv reopens a terminal, so that making it non-blocking does not affect the other processes that share it. */
static int open_terminal(runtime *rt, int fd, net_socket **out) {
    net_socket *socket = MEMORY_NEW(net_socket);
    int status = uv_tty_init(&rt->loop.uv, &socket->uv.tty, fd, true);
    if (status < 0) free(socket);
    else *out = enlist(socket, rt, NET_TTY);
    return status;
}

int net_socket_open(runtime *rt, int fd, net_socket **out) {
    int kind = net_kind_of_descriptor(fd);
    if (kind < 0) return kind;
    if (kind == NET_TTY) return open_terminal(rt, fd, out);
    net_socket *socket = net_socket_new(rt, kind);
    return keep_unless_failed(socket, net_endpoint_open(&socket->uv, fd), out);
}

int net_socket_accept(net_endpoint *listener, net_socket **out) {
    net_socket *socket =
        net_socket_new(runtime_of_uv(listener->handle.loop), listener->handle.type == UV_TCP ? NET_TCP : NET_PIPE);
    socket->is_socket = true;
    return keep_unless_failed(socket, uv_accept(&listener->stream, &socket->uv.stream), out);
}

static void on_connected(uv_connect_t *request, int status) {
    net_socket *socket = socket_of_uv(request->handle);
    free(request);
    socket->connecting = false;
    if (status == 0 && socket->stream.reading) status = update_reading(&socket->stream);
    net_stream_emit(&socket->stream, NET_CONNECTED, status);
}

int net_socket_connect(net_socket *socket, const net_address *address) {
    if (socket->uv.handle.type != UV_TCP) return UV_EINVAL;
    uv_connect_t *request = MEMORY_NEW(uv_connect_t);
    int status = uv_tcp_connect(request, &socket->uv.tcp, &address->any, on_connected);
    if (status < 0) free(request);
    else socket->connecting = true;
    return status;
}

int net_socket_connect_path(net_socket *socket, bytes path) {
    if (socket->uv.handle.type != UV_NAMED_PIPE) return UV_EINVAL;
    socket->is_socket = true;
    return net_endpoint_connect_path(&socket->uv, path);
}

net_socket *net_socket_under(net_stream *stream) {
    while (stream && stream->type != &socket_type) stream = stream->below;
    return stream && !stream->closing ? socket_of(stream) : NULL;
}
