#include "builtins/tls/filter.h"

#include "base/memory.h"

enum {
    RECORD_SIZE = SSL3_RT_MAX_PLAIN_LENGTH,
    BATCH_SIZE = 5 * RECORD_SIZE, /* all that one read from a socket can complete */
    MOST_UNSENT = 256 * 1024,
    MOST_UNPROMPTED = 1024 * 1024,
};

static const net_stream_type filter_type;

static tls_filter *filter_of(net_stream *stream) {
    return container_of(stream, tls_filter, stream);
}

tls_filter *tls_filter_of(net_stream *stream) {
    return stream && stream->type == &filter_type ? filter_of(stream) : NULL;
}

js_value tls_filter_tell(tls_filter *f, tls_event event, js_value first, js_value second) {
    js_env *env = f->stream.rt->env;
    if (f->stream.closing) return NULL;
    return runtime_dispatch(
        f->stream.rt, f->stream.task, &f->on_event,
        JS_VALUES(js_number(env, event), first ? first : js_undefined(env), second ? second : js_undefined(env)));
}

/* Room for a batch, which a filter holds only while it uses it. Filters can be stacked, so they cannot simply share one. */

typedef struct {
    buf plaintext, records;
} spare_room;

static void destroy_spare_room(runtime *rt, void *state) {
    (void)rt;
    spare_room *spare = state;
    buf_free(&spare->plaintext);
    buf_free(&spare->records);
}

static spare_room *spare_of(const tls_filter *f) {
    static runtime_state_type type = {sizeof(spare_room), NULL, destroy_spare_room};
    return runtime_state(f->stream.rt, &type);
}

static buf take_room(buf *spare, size_t size) {
    buf room = buf_take(spare);
    buf_reserve(&room, size);
    return room;
}

static void return_room(buf *spare, buf room) {
    if (spare->data) buf_free(spare);
    *spare = (buf){room.data, 0, room.capacity};
}

/* OpenSSL's view of the stream below */

static int read_records(BIO *bio, char *out, size_t room, size_t *count) {
    tls_filter *f = BIO_get_data(bio);
    *count = room < f->input.length ? room : f->input.length;
    BIO_clear_retry_flags(bio);
    if (!*count) {
        BIO_set_retry_read(bio);
        return false;
    }
    memcpy(out, f->input.data, *count);
    f->input = bytes_slice(f->input, *count, f->input.length);
    return true;
}

static void note_write(tls_filter *f, int status) {
    if (status < 0 && !f->write_status) f->write_status = status;
}

/* Always succeeds: a failure below is reported by the filter, and is no business of the protocol's. */
static int write_records(BIO *bio, const char *data, size_t length, size_t *count) {
    tls_filter *f = BIO_get_data(bio);
    if (!f->unsent.data) f->unsent = take_room(&spare_of(f)->records, length);
    buf_append(&f->unsent, bytes_at(data, length));
    if (f->inside && f->stream.below->queued) f->unprompted += length;
    *count = length;
    return true;
}

static long control_records(BIO *bio, int command, long number, void *pointer) {
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static BIO_METHOD *records_method;

static void define_records_method(void) {
    records_method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "net_stream");
    CHECK(records_method);
    BIO_meth_set_read_ex(records_method, read_records);
    BIO_meth_set_write_ex(records_method, write_records);
    BIO_meth_set_ctrl(records_method, control_records);
}

/* A handshake's last flight waits until JS has accepted the peer. It may hold a client's certificate. */
static void flush_records(tls_filter *f) {
    if (!f->unsent.length || f->paused || !(f->handshaking || f->released)) return;
    if (!f->write_status) note_write(f, net_stream_write_bytes(f->stream.below, buf_bytes(&f->unsent)));
    return_room(&spare_of(f)->records, buf_take(&f->unsent));
}

/* After an OpenSSL call that returned `result` and did not succeed. */
static void note_outcome(tls_filter *f, int result) {
    int reason = SSL_get_error(f->ssl, result);
    if (reason == SSL_ERROR_ZERO_RETURN) {
        f->input_end = UV_EOF;
        f->input.length = 0;
    } else if ((reason == SSL_ERROR_SSL || reason == SSL_ERROR_SYSCALL) && !f->failure) {
        f->failure = MEMORY_NEW(crypto_failure);
        *f->failure = crypto_failure_take("The TLS connection failed");
    }
    ERR_clear_error();
}

/* Writing */

static bool can_encrypt(const tls_filter *f) {
    return f->released && !f->handshaking && !f->inside && !f->paused && !f->failure;
}

/* Returns what OpenSSL cannot take yet. */
static bytes encrypt(tls_filter *f, bytes data) {
    while (data.length && can_encrypt(f)) {
        size_t written;
        if (!SSL_write_ex(f->ssl, data.data, data.length, &written)) {
            note_outcome(f, 0);
            break;
        }
        data = bytes_slice(data, written, data.length);
        if (f->unsent.length >= MOST_UNSENT) flush_records(f);
    }
    return data;
}

static void send_waiting(tls_filter *f) {
    if (!f->waiting.length) return;
    buf_consume(&f->waiting, f->waiting.length - encrypt(f, buf_bytes(&f->waiting)).length);
    if (!f->waiting.length) buf_free(&f->waiting);
}

static void send_or_keep(tls_filter *f, bytes data) {
    if (!f->waiting.length) data = encrypt(f, data);
    if (data.length && !buf_try_reserve(&f->waiting, data.length)) note_write(f, UV_ENOMEM);
    else buf_append(&f->waiting, data);
}

/* Chunks share records: each one costs a header, a tag and a setting up of the cipher. */
static void send_gathered(tls_filter *f, size_t count, const net_chunk *chunks) {
    buf record = take_room(&spare_of(f)->plaintext, RECORD_SIZE);
    for (size_t i = 0; i < count; i++) {
        bytes data = chunks[i].data;
        size_t fitting = data.length < RECORD_SIZE - record.length ? data.length : RECORD_SIZE - record.length;
        buf_append(&record, bytes_slice(data, 0, fitting));
        if (fitting == data.length) continue;
        send_or_keep(f, buf_bytes(&record));
        send_or_keep(f, bytes_slice(data, fitting, data.length));
        record.length = 0;
    }
    send_or_keep(f, buf_bytes(&record));
    return_room(&spare_of(f)->plaintext, record);
}

static size_t count_queued(const tls_filter *f) {
    return f->waiting.length + f->stream.below->queued;
}

static int write_chunks(net_stream *stream, size_t count, const net_chunk *chunks) {
    tls_filter *f = filter_of(stream);
    if (count == 1) send_or_keep(f, chunks[0].data);
    else send_gathered(f, count, chunks);
    flush_records(f);
    if (UNLIKELY(f->failure || (f->ended && f->waiting.length))) tls_filter_schedule(f);
    stream->queued = count_queued(f);
    f->owes_drain |= stream->queued > 0;
    return f->write_status;
}

static void report_drain(tls_filter *f) {
    /* What waits for a handshake that can no longer happen is lost. */
    if (f->waiting.length && f->ended && !can_encrypt(f)) {
        buf_free(&f->waiting);
        note_write(f, UV_EPIPE);
    }
    f->stream.queued = count_queued(f);
    if (!f->stream.below->queued) f->unprompted = 0;
    if (!f->owes_drain || (f->stream.queued && !f->write_status)) return;
    f->owes_drain = false;
    net_stream_emit(&f->stream, NET_DRAINED, f->write_status);
}

static bool can_shut_down(const tls_filter *f) {
    return f->ended ? !f->inside && !f->waiting.length : can_encrypt(f) && !f->waiting.length;
}

static int send_end(tls_filter *f) {
    if (can_encrypt(f) && SSL_shutdown(f->ssl) < 0) ERR_clear_error();
    /* A peer that has left cannot be told, and need not be. */
    int status = f->write_status;
    flush_records(f);
    f->write_status = status;
    return net_stream_shut_down(f->stream.below);
}

static int shut_down(net_stream *stream) {
    tls_filter *f = filter_of(stream);
    f->must_shut_down = !can_shut_down(f);
    return f->must_shut_down ? 0 : send_end(f);
}

/* Reading */

static bool has_input(const tls_filter *f) {
    return f->input.length || SSL_pending(f->ssl);
}

static bool wants_input(const tls_filter *f) {
    return f->started && !f->paused && !f->ended && !f->failure && !f->stream.closing &&
           (f->released ? f->stream.reading : f->handshaking);
}

static void shake_hands(tls_filter *f) {
    f->must_renegotiate = false;
    f->inside = true;
    int result = SSL_do_handshake(f->ssl);
    f->inside = false;
    if (result != 1) note_outcome(f, result);
    else if (!f->released) f->handshaking = false, f->news_of_handshake = true;
    flush_records(f);
}

static void decrypt_batch(tls_filter *f) {
    buf batch = take_room(&spare_of(f)->plaintext, BATCH_SIZE);
    f->inside = true;
    while (has_input(f) && batch.length < BATCH_SIZE && !f->news_of_handshake) {
        size_t count;
        if (!SSL_read_ex(f->ssl, batch.data + batch.length, BATCH_SIZE - batch.length, &count)) {
            note_outcome(f, 0);
            break;
        }
        batch.length += count;
    }
    f->inside = false;
    flush_records(f);
    /* The peer may have changed. Its data is passed on only if JS accepts it. */
    if (f->news_of_handshake) tls_report_handshake(f);
    if (batch.length) net_stream_emit_data(&f->stream, buf_bytes(&batch));
    return_room(&spare_of(f)->plaintext, batch);
}

static void end_with(tls_filter *f, int status) {
    f->ended = true;
    net_stream_emit_end(&f->stream, status);
}

static void report_end(tls_filter *f) {
    js_env *env = f->stream.rt->env;
    if (f->ended || f->stream.closing) return;
    if (f->failure) {
        crypto_failure_throw(env, f->failure);
        tls_filter_tell(f, TLS_FAILED, js_catch(env), NULL);
        end_with(f, UV_EPROTO);
    } else if (f->unprompted > MOST_UNPROMPTED) {
        end_with(f, UV_ENOBUFS);
    } else if (f->input_end && wants_input(f) && !has_input(f)) {
        end_with(f, f->input_end);
    }
}

static int read_below_if_wanted(tls_filter *f) {
    return net_stream_set_reading(f->stream.below, wants_input(f) && !f->input_end);
}

/* Only the loop calls this, since it calls consumers. `records` follow whatever is unread. */
static void advance(tls_filter *f, bytes records) {
    buf earlier = buf_take(&f->unread);
    if (earlier.length) buf_append(&earlier, records);
    f->input = earlier.length ? buf_bytes(&earlier) : records;

    if (f->must_renegotiate || (!f->released && wants_input(f))) shake_hands(f);
    if (f->news_of_handshake && !f->paused) tls_report_handshake(f);
    while (f->released && wants_input(f) && has_input(f)) decrypt_batch(f);
    if (!f->stream.closing) {
        send_waiting(f);
        flush_records(f);
    }
    report_end(f);

    if (!f->ended) buf_append(&f->unread, f->input);
    f->input = (bytes){0};
    buf_free(&earlier);
    if (f->stream.closing) return;
    int status = read_below_if_wanted(f);
    if (status < 0 && !f->ended) end_with(f, status);
    report_drain(f);
    if (f->must_shut_down && can_shut_down(f) && !f->stream.closing) {
        f->must_shut_down = false;
        if ((status = send_end(f)) < 0) net_stream_emit(&f->stream, NET_SHUT_DOWN, status);
    }
}

static void on_later(uv_idle_t *idle) {
    uv_idle_stop(idle);
    advance(idle->data, (bytes){0});
}

void tls_filter_schedule(tls_filter *f) {
    if (f->stream.closing) return;
    if (!f->later) {
        f->later = MEMORY_NEW(uv_idle_t);
        uv_idle_init(&f->stream.rt->loop.uv, f->later);
        f->later->data = f;
    }
    uv_idle_start(f->later, on_later);
}

static int update_reading(net_stream *stream) {
    tls_filter *f = filter_of(stream);
    if (wants_input(f) && (f->unread.length || f->input_end || SSL_pending(f->ssl))) tls_filter_schedule(f);
    return f->started ? read_below_if_wanted(f) : 0;
}

void tls_filter_release(tls_filter *f) {
    f->released = true;
    send_waiting(f);
    flush_records(f);
}

/* Life */

static void on_records(net_consumer *reader, bytes records) {
    advance(container_of(reader, tls_filter, reader), records);
}

static void on_records_end(net_consumer *reader, int status) {
    tls_filter *f = container_of(reader, tls_filter, reader);
    if (!f->input_end) f->input_end = status;
    advance(f, (bytes){0});
}

static void free_idle(uv_handle_t *idle) {
    free(idle);
}

static void destroy(tls_filter *f) {
    if (f->later) uv_close((uv_handle_t *)f->later, free_idle);
    net_stream_emit(&f->stream, NET_CLOSED, 0);
    runtime_callback_drop(f->stream.rt->env, &f->on_event);
    /* Otherwise OpenSSL would take the session for a broken one, and spoil it for others that share it. */
    SSL_set_shutdown(f->ssl, SSL_SENT_SHUTDOWN);
    SSL_free(f->ssl);
    SSL_SESSION_free(f->found_session);
    buf_free(&f->unread);
    buf_free(&f->waiting);
    buf_free(&f->unsent);
    buf_free(&f->protocols);
    free(f->failure);
    free(f);
}

static void on_event_below(net_consumer *reader, net_event event, int status) {
    tls_filter *f = container_of(reader, tls_filter, reader);
    if (event == NET_CLOSED) {
        destroy(f);
    } else if (event == NET_DRAINED) {
        note_write(f, status);
        report_drain(f);
    } else {
        net_stream_emit(&f->stream, event, status);
    }
}

static void close_stream(net_stream *stream) {
    net_stream_close(stream->below);
}

static const net_stream_type filter_type = {write_chunks, update_reading, shut_down, close_stream};

tls_filter *tls_filter_new(net_stream *below, SSL *ssl) {
    static const net_consumer_type reader_type = {on_records, on_records_end, on_event_below};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, define_records_method);
    tls_filter *f = MEMORY_NEW(tls_filter);
    f->stream = (net_stream){.type = &filter_type, .rt = below->rt, .task = below->task, .below = below};
    f->reader.type = &reader_type;
    f->ssl = ssl;
    f->handshaking = true;
    below->reader = &f->reader;

    BIO *records = BIO_new(records_method);
    CHECK(records);
    BIO_set_data(records, f);
    BIO_set_init(records, true);
    SSL_set_bio(ssl, records, records);
    SSL_set_app_data(ssl, f);
    return f;
}
