#include "builtins/fetch/pool.h"

#include <errno.h>

#include "base/memory.h"
#include "builtins/net/socket.h"
#include "loop/timers.h"

enum { MOST_IDLE = 1024 };

typedef struct {
    list idle; /* oldest first */
    size_t count;
} pool;

typedef struct {
    net_consumer consumer;
    list link;
    net_stream *stream;
    loop_timer timer;
    size_t origin_length;
    uint8_t origin[];
} idle_connection;

static void pool_init(runtime *rt, void *state) {
    (void)rt;
    list_init(&((pool *)state)->idle);
}

static runtime_state_type pool_type = {sizeof(pool), pool_init};

static net_stream *release(idle_connection *idle) {
    net_stream *stream = idle->stream;
    ((pool *)runtime_state(stream->rt, &pool_type))->count--;
    stream->reader = NULL;
    list_remove(&idle->link);
    timer_stop(&stream->rt->loop, &idle->timer);
    free(idle);
    return stream;
}

static void discard(net_consumer *consumer) {
    net_stream_close(release(container_of(consumer, idle_connection, consumer)));
}

static void on_data(net_consumer *consumer, bytes data) {
    (void)data;
    discard(consumer);
}

static void on_end(net_consumer *consumer, int status) {
    (void)status;
    discard(consumer);
}

static void on_event(net_consumer *consumer, net_event event, int status) {
    if (event == NET_CLOSED || status < 0) discard(consumer);
}

static void on_due(event_loop *loop, loop_timer *timer) {
    (void)loop;
    discard(&container_of(timer, idle_connection, timer)->consumer);
}

void connection_pool_keep(net_stream *stream, bytes origin, uint32_t idle_ms) {
    static const net_consumer_type type = {on_data, on_end, on_event};
    runtime *rt = stream->rt;
    pool *p = runtime_state(rt, &pool_type);
    if (p->count == MOST_IDLE) discard(&container_of(p->idle.next, idle_connection, link)->consumer);

    idle_connection *idle = memory_allocate(sizeof *idle + origin.length);
    *idle = (idle_connection){.consumer.type = &type, .stream = stream, .origin_length = origin.length};
    memcpy(idle->origin, origin.data, origin.length);
    list_append(&p->idle, &idle->link);
    p->count++;
    timer_init(&idle->timer, "fetch.keepAlive", on_due);
    timer_set_referenced(&rt->loop, &idle->timer, false);
    timer_start(&rt->loop, &idle->timer, idle_ms);

    stream->reader = &idle->consumer;
    net_stream_set_reading(stream, true);
    net_socket *socket = net_socket_under(stream);
    if (socket) uv_unref(&socket->uv.handle);
}

/* The server may have hung up since the loop last polled, and a request is never sent twice. */
static bool is_quiet(net_socket *socket) {
    uint8_t byte;
    return recv(net_endpoint_descriptor(&socket->uv), &byte, 1, MSG_PEEK | MSG_DONTWAIT) < 0 && errno == EAGAIN;
}

net_stream *connection_pool_take(runtime *rt, bytes origin) {
    pool *p = runtime_state(rt, &pool_type);
    for (list *link = p->idle.previous; link != &p->idle;) {
        idle_connection *idle = container_of(link, idle_connection, link);
        link = link->previous;
        if (!bytes_equal(bytes_at(idle->origin, idle->origin_length), origin)) continue;
        net_stream *stream = release(idle);
        net_socket *socket = stream->closing ? NULL : net_socket_under(stream);
        if (socket && is_quiet(socket)) {
            uv_ref(&socket->uv.handle);
            return stream;
        }
        net_stream_close(stream);
    }
    return NULL;
}
