/*
 * The IPC channel: messages over a Unix socket, each of which may carry a descriptor. The framing is Node's, so either end may
 * be Node: JSON ends with a newline, and a binary message follows its length in four bytes, high one first.
 */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdalign.h>
#include <unistd.h>

#include "base/memory.h"
#include "runtime/dispatch.h"

enum { READ_SIZE = 64 * 1024, HEADER_SIZE = 4, MOST_GATHERED = 64 };
enum { CHANNEL_MESSAGE, CHANNEL_DRAINED, CHANNEL_ENDED };

typedef struct {
    list link;
    int descriptor; /* our own copy, until it has gone with the first byte; or -1 */
    bytes rest;
    uint8_t frame[];
} outgoing;

typedef struct {
    loop_handle base;
    uv_poll_t uv;
    int fd;
    bool binary, referenced;
    js_ref owner;
    runtime_callback on_event;
    buf received;
    size_t searched; /* how much of `received` is known to hold no newline */
    buf descriptors; /* ints that have arrived and wait for their messages */
    list queue;
    size_t queued;
} channel;

typedef struct {
    alignas(struct cmsghdr) char space[CMSG_SPACE(sizeof(int))];
} descriptor_room;

static const js_native_type channel_type = {"IPC channel"};

static void drop_first(channel *c) {
    outgoing *message = container_of(list_shift(&c->queue), outgoing, link);
    if (message->descriptor >= 0) close(message->descriptor);
    c->queued -= message->rest.length;
    free(message);
}

static int take_descriptor(channel *c) {
    int fd = -1;
    if (c->descriptors.length == 0) return fd;
    memcpy(&fd, c->descriptors.data, sizeof fd);
    buf_consume(&c->descriptors, sizeof fd);
    return fd;
}

static void channel_on_closed(uv_handle_t *uv) {
    channel *c = container_of(uv, channel, uv);
    js_env *env = runtime_of_uv(uv->loop)->env;
    while (!list_is_empty(&c->queue)) drop_first(c);
    while (c->descriptors.length) close(take_descriptor(c));
    buf_free(&c->descriptors);
    buf_free(&c->received);
    loop_handle_remove(&c->base);
    runtime_callback_drop(env, &c->on_event);
    js_ref_drop(env, &c->owner);
    free(c);
}

static void channel_close(loop_handle *base) {
    channel *c = container_of(base, channel, base);
    js_native_detach(runtime_of_uv(c->uv.loop)->env, c->owner.value);
    uv_close(base->uv, channel_on_closed);
    close(c->fd);
}

static void notify(channel *c, int event, js_value detail) {
    runtime *rt = runtime_of_uv(c->uv.loop);
    runtime_dispatch(rt, &c->base.task, &c->on_event, JS_VALUES(js_number(rt->env, event), detail));
}

/* Sending */

/* A descriptor goes only with the first of the messages in one call, so that it cannot arrive long before its own. */
static ssize_t send_some(channel *c) {
    struct iovec parts[MOST_GATHERED];
    struct msghdr header = {.msg_iov = parts};
    LIST_EACH (link, &c->queue) {
        outgoing *message = container_of(link, outgoing, link);
        if (header.msg_iovlen == MOST_GATHERED || (header.msg_iovlen && message->descriptor >= 0)) break;
        parts[header.msg_iovlen++] = (struct iovec){message->rest.data, message->rest.length};
    }
    outgoing *first = container_of(c->queue.next, outgoing, link);
    descriptor_room room = {0};
    if (first->descriptor >= 0) {
        header.msg_control = room.space;
        header.msg_controllen = sizeof room.space;
        struct cmsghdr *control = CMSG_FIRSTHDR(&header);
        *control = (struct cmsghdr){CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
        memcpy(CMSG_DATA(control), &first->descriptor, sizeof(int));
    }
    ssize_t sent = sendmsg(c->fd, &header, MSG_NOSIGNAL);
    if (sent < 0) return -errno;
    if (first->descriptor >= 0) close(first->descriptor);
    first->descriptor = -1;
    return sent;
}

/* Sends what the kernel will take. After an error, which it returns, nothing is left. */
static int flush(channel *c) {
    while (c->queued) {
        ssize_t sent = send_some(c);
        if (sent == -EAGAIN) return 0;
        while (sent < 0 && c->queued) drop_first(c);
        if (sent < 0) return (int)sent;
        for (size_t left = (size_t)sent, part; left; left -= part) {
            bytes *rest = &container_of(c->queue.next, outgoing, link)->rest;
            part = left < rest->length ? left : rest->length;
            *rest = bytes_slice(*rest, part, rest->length);
            c->queued -= part;
            if (rest->length == 0) drop_first(c);
        }
    }
    return 0;
}

/* Receiving */

/* False at the end. */
static bool receive(channel *c) {
    if (!buf_try_reserve(&c->received, READ_SIZE)) return false;
    descriptor_room room;
    struct iovec space = {c->received.data + c->received.length, c->received.capacity - c->received.length};
    struct msghdr header = {
        .msg_iov = &space, .msg_iovlen = 1, .msg_control = room.space, .msg_controllen = CMSG_LEN(sizeof(int))};
    ssize_t count = recvmsg(c->fd, &header, MSG_CMSG_CLOEXEC);
    if (count <= 0) return count < 0 && errno == EAGAIN;
    c->received.length += (size_t)count;
    /* A descriptor that we had no room for still keeps its place in the line. */
    struct cmsghdr *control = CMSG_FIRSTHDR(&header);
    if (control) buf_append(&c->descriptors, bytes_at(CMSG_DATA(control), sizeof(int)));
    else if (header.msg_flags & MSG_CTRUNC) buf_append(&c->descriptors, bytes_at(&(int){-1}, sizeof(int)));
    return true;
}

/* Finds the message at `*offset`, if it is whole, and steps past it. */
static bool next_message(channel *c, size_t *offset, bytes *message) {
    bytes rest = bytes_slice(buf_bytes(&c->received), *offset, c->received.length);
    if (c->binary) {
        uint32_t length;
        if (rest.length < HEADER_SIZE) return false;
        memcpy(&length, rest.data, HEADER_SIZE);
        if (rest.length - HEADER_SIZE < ntohl(length)) return false;
        *message = bytes_at(rest.data + HEADER_SIZE, ntohl(length));
    } else {
        uint8_t *end = memchr(rest.data + c->searched, '\n', rest.length - c->searched);
        c->searched = end ? 0 : rest.length;
        if (!end) return false;
        *message = bytes_at(rest.data, (size_t)(end - rest.data));
    }
    *offset += message->length + (c->binary ? HEADER_SIZE : 1);
    return true;
}

static void deliver(channel *c) {
    js_env *env = runtime_of_uv(c->uv.loop)->env;
    size_t offset = 0;
    for (bytes message; next_message(c, &offset, &message);)
        notify(c, CHANNEL_MESSAGE, c->binary ? js_array_buffer_copy(env, message) : js_parse_json(env, message));
    if (offset) buf_consume(&c->received, offset);
    if (c->received.length == 0 && c->received.capacity > 2 * READ_SIZE) buf_free(&c->received);
}

static void on_ready(uv_poll_t *uv, int status, int events);

/* Messages that are still to be sent keep the loop alive. */
static void update_interest(channel *c) {
    uv_poll_start(&c->uv, UV_READABLE | (c->queued ? UV_WRITABLE : 0), on_ready);
    (c->referenced || c->queued ? uv_ref : uv_unref)(c->base.uv);
}

static void on_ready(uv_poll_t *uv, int status, int events) {
    channel *c = container_of(uv, channel, uv);
    js_env *env = runtime_of_uv(uv->loop)->env;
    /* libuv stops polling when the other end has left messages unread. What it sent before that is still to be had. */
    if (status < 0) update_interest(c);
    if (events & UV_WRITABLE && c->queued) {
        int error = flush(c);
        if (!c->queued) {
            update_interest(c);
            notify(c, CHANNEL_DRAINED, js_number(env, error));
        }
    }
    if (uv_is_closing(c->base.uv) || !(status < 0 || events & UV_READABLE)) return;
    if (receive(c)) deliver(c);
    else notify(c, CHANNEL_ENDED, js_undefined(env));
}

/* Bindings */

static js_value open_channel(js_env *env, const js_arg *arg) {
    event_loop *loop = &runtime_of(env)->loop;
    channel *c = MEMORY_NEW(channel);
    *c = (channel){.fd = (int)arg[0].integer, .binary = arg[1].boolean, .referenced = true};
    int status = uv_poll_init(&loop->uv, &c->uv, c->fd);
    if (status < 0) {
        free(c);
        return js_throw_errno(env, status, "open", NULL, NULL);
    }
    list_init(&c->queue);
    loop_handle_add(loop, &c->base, "PipeWrap", (uv_handle_t *)&c->uv, channel_close);
    runtime_callback_set(env, &c->on_event, arg[2].value);
    js_ref_set(env, &c->owner, js_native(env, &channel_type, c));
    update_interest(c);
    return c->owner.value;
}

/* Gives a negative errno, or how many bytes are queued; if any are, CHANNEL_DRAINED follows. */
static js_value send_message(js_env *env, const js_arg *arg) {
    channel *c = arg[0].native;
    bytes data = arg[1].bytes;
    size_t start = c->binary ? HEADER_SIZE : 0, length = data.length + (c->binary ? HEADER_SIZE : 1);
    outgoing *message = data.length <= UINT32_MAX ? malloc(sizeof *message + length) : NULL;
    if (!message) return js_number(env, -ENOMEM);
    message->descriptor = arg[2].given ? fcntl((int)arg[2].integer, F_DUPFD_CLOEXEC, 0) : -1;
    if (arg[2].given && message->descriptor < 0) {
        free(message);
        return js_number(env, -errno);
    }
    message->rest = bytes_at(message->frame, length);
    memcpy(message->frame + start, data.data, data.length);
    if (c->binary) memcpy(message->frame, &(uint32_t){htonl((uint32_t)data.length)}, HEADER_SIZE);
    else message->frame[data.length] = '\n';

    bool was_idle = c->queued == 0;
    list_append(&c->queue, &message->link);
    c->queued += length;
    int status = was_idle ? flush(c) : 0;
    if (was_idle && c->queued) update_interest(c);
    return js_number(env, status < 0 ? status : (double)c->queued);
}

/* Waits until all that is queued has gone. What arrives meanwhile is dropped, so that two ends cannot wait for each other. */
static js_value finish_sending(js_env *env, const js_arg *arg) {
    channel *c = arg[0].native;
    shutdown(c->fd, SHUT_RD);
    while (flush(c) == 0 && c->queued) poll(&(struct pollfd){c->fd, POLLOUT}, 1, -1);
    return js_undefined(env);
}

/* The oldest descriptor that has arrived, or -1. */
static js_value next_descriptor(js_env *env, const js_arg *arg) {
    return js_number(env, arg[0].given ? take_descriptor(arg[0].native) : -1);
}

static js_value set_referenced(js_env *env, const js_arg *arg) {
    channel *c = arg[0].native;
    if (!c) return js_undefined(env);
    c->referenced = arg[1].boolean;
    update_interest(c);
    return js_undefined(env);
}

static js_value close_channel(js_env *env, const js_arg *arg) {
    channel *c = arg[0].native;
    channel_close(&c->base);
    return js_undefined(env);
}

#define ARG_CHANNEL(...) ARG_NATIVE(&channel_type, __VA_ARGS__)

static const js_binding bindings[] = {
    {"open", open_channel, {ARG_FD("fd"), ARG_BOOL, ARG_FUNCTION("callback")}},
    {"send", send_message, {ARG_CHANNEL("channel"), ARG_DATA("message"), ARG_FD("handle", OPTIONAL)}},
    {"finishSending", finish_sending, {ARG_CHANNEL("channel")}, BINDING_BLOCKS},
    {"nextDescriptor", next_descriptor, {ARG_CHANNEL("channel", OPTIONAL)}},
    {"setReferenced", set_referenced, {ARG_CHANNEL("channel", OPTIONAL), ARG_BOOL}},
    {"close", close_channel, {ARG_CHANNEL("channel")}},
    {0},
};

static const js_constant constants[] = {JS_CONSTANT(CHANNEL_MESSAGE), JS_CONSTANT(CHANNEL_DRAINED), {0}};

JS_MODULE(channel, bindings, constants);
