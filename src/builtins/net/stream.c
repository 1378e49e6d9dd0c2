#include "builtins/net/stream.h"

/* Beyond this a system call costs less than the copy. */
enum { MOST_HELD = 32 * 1024 };

static size_t total_length(size_t count, const net_chunk *chunks) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) total += chunks[i].data.length;
    return total;
}

static int send_all(net_stream *stream, size_t count, const net_chunk *chunks) {
    if (UNLIKELY(stream->closing)) return UV_EBADF;
    CHECK(count <= NET_MOST_CHUNKS);
    stream->bytes_written += total_length(count, chunks);
    if (LIKELY(!stream->held.length)) return stream->type->write(stream, count, chunks);

    buf held = buf_take(&stream->held);
    net_chunk all[NET_MOST_CHUNKS + 1] = {{buf_bytes(&held)}};
    for (size_t i = 0; i < count; i++) all[i + 1] = chunks[i];
    int status = stream->type->write(stream, count + 1, all);
    buf_free(&held);
    return status;
}

int net_stream_hold(net_stream *stream, size_t count, const net_chunk *chunks) {
    size_t total = total_length(count, chunks);
    if (stream->closing || stream->held.length + total > MOST_HELD) return send_all(stream, count, chunks);
    stream->bytes_written += total;
    for (size_t i = 0; i < count; i++) buf_append(&stream->held, chunks[i].data);
    return 0;
}

int net_stream_write(net_stream *stream, size_t count, const net_chunk *chunks) {
    return stream->corked ? net_stream_hold(stream, count, chunks) : send_all(stream, count, chunks);
}

int net_stream_set_corked(net_stream *stream, bool corked) {
    bool was_corked = stream->corked;
    stream->corked = corked;
    return was_corked && !corked ? net_stream_flush(stream) : 0;
}

int net_stream_set_reading(net_stream *stream, bool reading) {
    if (stream->closing || stream->reading == reading) return 0;
    stream->reading = reading;
    return stream->type->update_reading(stream);
}

int net_stream_shut_down(net_stream *stream) {
    stream->corked = false;
    int status = stream->closing ? UV_ENOTCONN : net_stream_flush(stream);
    return status < 0 ? status : stream->type->shut_down(stream);
}

void net_stream_close(net_stream *stream) {
    if (stream->closing) return;
    net_stream_set_corked(stream, false);
    stream->closing = true;
    stream->reading = false;
    buf_free(&stream->held);
    stream->type->close(stream);
}

static net_consumer *receiver_of(const net_stream *stream) {
    if (stream->closing) return NULL;
    return stream->reader ? stream->reader : stream->owner;
}

void net_stream_emit_data(net_stream *stream, bytes data) {
    net_consumer *receiver = receiver_of(stream);
    stream->bytes_read += data.length;
    if (receiver) receiver->type->on_data(receiver, data);
}

void net_stream_emit_end(net_stream *stream, int status) {
    net_consumer *receiver = receiver_of(stream);
    if (receiver) receiver->type->on_end(receiver, status);
}

static void tell(const net_stream *stream, net_consumer *consumer, net_event event, int status) {
    if (consumer && (!stream->closing || event == NET_CLOSED)) consumer->type->on_event(consumer, event, status);
}

void net_stream_emit(net_stream *stream, net_event event, int status) {
    if (event == NET_CLOSED) {
        stream->closing = true;
        buf_free(&stream->held);
    }
    tell(stream, stream->reader, event, status);
    if (event == NET_CLOSED) stream->reader = NULL;
    tell(stream, stream->owner, event, status);
}
