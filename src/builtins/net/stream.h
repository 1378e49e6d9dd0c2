/*
 * A two-way stream of bytes: a socket (socket.h), or a filter such as TLS, which is a stream that consumes the one below it.
 *
 * A stream has an owner and may also have a reader, which can come and go in mid-life. Bytes and their end go to the reader if
 * there is one, and else to the owner. Events go to both, the reader first. No call on a stream calls a consumer back before it
 * returns, and a stream's memory lasts until NET_CLOSED, so a consumer may do anything to it from a callback.
 */
#pragma once

#include "runtime/dispatch.h"

typedef struct net_stream net_stream;
typedef struct net_consumer net_consumer;

typedef enum {
    NET_CONNECTED,
    NET_DRAINED,   /* `queued` is back at 0, or a queued write failed */
    NET_SHUT_DOWN, /* the end has been sent */
    NET_CLOSED,    /* the last one, and the only one after net_stream_close: forget the stream */
} net_event;

/* Embed one and recover its holder with container_of. Statuses are 0 or a negative errno. */
struct net_consumer {
    const struct net_consumer_type *type;
};

typedef struct net_consumer_type {
    /* `data` is never empty, and is gone once this returns. */
    void (*on_data)(net_consumer *consumer, bytes data);
    /* No more will come: UV_EOF, or what went wrong. */
    void (*on_end)(net_consumer *consumer, int status);
    void (*on_event)(net_consumer *consumer, net_event event, int status);
} net_consumer_type;

/* What cannot be sent at once is copied, unless it is large and `owner` is the JS view that `data` is the whole of. */
typedef struct {
    bytes data;
    js_value owner;
} net_chunk;

enum { NET_MOST_CHUNKS = 4 };

/* What a kind of stream supplies. None of these is called once the stream is closing. */
typedef struct {
    /* Takes all of the chunks, at most NET_MOST_CHUNKS + 1. If that leaves `queued` above 0, NET_DRAINED follows. */
    int (*write)(net_stream *stream, size_t count, const net_chunk *chunks);
    /* `reading` has changed. */
    int (*update_reading)(net_stream *stream);
    /* Sends the end after what is queued. Unless it fails, NET_SHUT_DOWN follows. */
    int (*shut_down)(net_stream *stream);
    /* Later, from the loop, it emits NET_CLOSED and frees the stream. */
    void (*close)(net_stream *stream);
} net_stream_type;

struct net_stream {
    const net_stream_type *type;
    runtime *rt;
    const loop_task *task; /* under which its callbacks are dispatched */
    net_stream *below;     /* for a filter, while that stream lasts */
    net_consumer *owner, *reader;
    uint64_t bytes_read, bytes_written;
    size_t queued; /* written, but not yet taken by the kernel */
    buf held;
    bool reading, corked, closing;
};

/* For consumers. Each returns 0 or a negative errno. */

/* Sends what is held and then up to NET_MOST_CHUNKS chunks, in one system call if the kernel takes them. */
int net_stream_write(net_stream *stream, size_t count, const net_chunk *chunks);

/* Like a write, but small amounts wait for the next write, flush or shutdown. Closing drops them. */
int net_stream_hold(net_stream *stream, size_t count, const net_chunk *chunks);

static inline int net_stream_flush(net_stream *stream) {
    return stream->held.length ? net_stream_write(stream, 0, NULL) : 0;
}

/* While it is corked, small writes wait too, but closing still sends them. Keep it so only within one callback. */
int net_stream_set_corked(net_stream *stream, bool corked);

static inline int net_stream_write_bytes(net_stream *stream, bytes data) {
    return net_stream_write(stream, 1, &(net_chunk){data});
}

/* A stream starts out not reading. One that neither reads nor writes does not keep the loop alive. */
int net_stream_set_reading(net_stream *stream, bool reading);
int net_stream_shut_down(net_stream *stream);

/* Drops what is queued. Closing twice is harmless. */
void net_stream_close(net_stream *stream);

/* For the kinds of stream: these call the consumers. */

void net_stream_emit_data(net_stream *stream, bytes data);
void net_stream_emit_end(net_stream *stream, int status);
void net_stream_emit(net_stream *stream, net_event event, int status);
