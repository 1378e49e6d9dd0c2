/* Reads a response. Each path that calls JS does so last, since the callback may free the exchange. */
#include "builtins/fetch/exchange.h"

#include <glib.h>

#include "base/memory.h"
#include "builtins/fetch/pool.h"

enum {
    PIECE_SIZE = 64 * 1024,
    MOST_DECODED_AT_ONCE = 4 << 20, /* encoded bytes; decoding a whole body in one run is quickest */
    PATIENCE_MS = 300 * 1000,
    DEFAULT_IDLE_MS = 4000,
    LONGEST_IDLE_SECONDS = 600,
    IDLE_MARGIN_SECONDS = 2, /* so that a request does not meet the server's own timeout */
    SWITCHING_PROTOCOLS = 101,
};

const js_native_type exchange_type = {"exchange"};

/* Life */

static void registry_init(runtime *rt, void *state) {
    (void)rt;
    list_init(state);
}

static void registry_destroy(runtime *rt, void *state) {
    (void)rt;
    for (list *link; (link = list_shift(state));) exchange_free(container_of(link, exchange, link));
}

static runtime_state_type registry = {sizeof(list), registry_init, registry_destroy};

static net_stream *leave_connection(exchange *x) {
    net_stream *stream = x->stream;
    stream->reader = NULL;
    x->stream = NULL;
    timer_stop(&x->rt->loop, &x->patience);
    return stream;
}

void exchange_free(exchange *x) {
    js_env *env = x->rt->env;
    if (x->stream) net_stream_close(leave_connection(x));
    list_remove(&x->link);
    js_native_detach(env, x->native.value);
    js_ref_drop(env, &x->native);
    runtime_callback_drop(env, &x->callback);
    url_free(&x->target);
    http_parser_free(&x->parser);
    decoder_free(&x->decoder);
    buf_free(&x->head);
    buf_free(&x->body);
    free(x);
}

static void fail(exchange *x, const char *code, const char *message) {
    x->failure = (codec_error){0, code, message};
}

void exchange_renew_patience(exchange *x) {
    if (x->stream && x->stream->reading) timer_start(&x->rt->loop, &x->patience, PATIENCE_MS);
    else timer_stop(&x->rt->loop, &x->patience);
}

/* Telling JS */

static js_value take_data(exchange *x, exchange_news news) {
    js_env *env = x->rt->env;
    if (news == NEWS_FAILED)
        return js_array(
            env, JS_VALUES(js_text(env, x->failure.code), js_text(env, x->failure.message), js_number(env, x->failure.number)));
    if (news == NEWS_END && x->want == WANT_TEXT) return js_string(env, utf8_skip_bom(buf_bytes(&x->body)));
    if (x->body.length == 0 || (news == NEWS_MORE && x->want != WANT_PIECE)) return js_undefined(env);
    return js_array_buffer(env, buf_take(&x->body));
}

static void tell(exchange *x, exchange_news news) {
    runtime *rt = x->rt;
    js_env *env = rt->env;
    js_value data = take_data(x, news);
    if (!data) {
        news = NEWS_FAILED;
        data = js_catch(env);
    }
    js_value arguments[] = {js_number(env, news), data, js_number(env, x->parser.status), NULL, NULL};
    size_t count = x->head.data ? COUNT_OF(arguments) : 2;
    if (x->head.data) {
        bytes reason = bytes_slice(buf_bytes(&x->head), 0, x->reason_length);
        arguments[3] = bytes_equal(reason, BYTES("OK")) ? js_undefined(env) : js_string(env, reason);
        arguments[4] = js_string_latin1(env, bytes_slice(buf_bytes(&x->head), x->reason_length, x->head.length));
        buf_free(&x->head);
    }
    x->want = WANT_NOTHING;
    /* On the stack, the collector still sees the callback once the exchange has gone. */
    runtime_callback callback = x->callback;
    loop_task task = x->task;
    if (news != NEWS_MORE) exchange_free(x);
    runtime_dispatch(rt, &task, &callback, count, arguments);
}

static codec_status decode(exchange *x) {
    size_t encoded = x->decoder.count ? decoder_input(&x->decoder)->length : 0;
    bool is_untouched = x->decoder.count == 0 || (encoded == 0 && !x->decoder.stages[x->decoder.count - 1].codec);
    if (is_untouched) return x->has_ended ? CODEC_ENDED : CODEC_NEEDS_INPUT;
    if (x->want == WANT_NOTHING) return encoded < PIECE_SIZE ? CODEC_NEEDS_INPUT : CODEC_OUTPUT_FULL;
    if (x->want != WANT_PIECE && !x->has_ended && encoded < MOST_DECODED_AT_ONCE) return CODEC_NEEDS_INPUT;

    size_t limit = x->want == WANT_PIECE ? PIECE_SIZE : JS_LARGEST_BUFFER + 1 - x->body.length;
    codec_status status = decoder_run(&x->decoder, x->has_ended, &x->body, limit);
    if (status == CODEC_FAILED) x->failure = x->decoder.error;
    return status;
}

static void advance(exchange *x) {
    codec_status status = x->failure.code ? CODEC_FAILED : decode(x);
    if (x->body.length > JS_LARGEST_BUFFER) fail(x, "ERR_BUFFER_TOO_LARGE", "The body is too large to be held in one piece");
    if (x->failure.code || status == CODEC_ENDED) {
        tell(x, x->failure.code ? NEWS_FAILED : NEWS_END);
        return;
    }
    bool is_full = status == CODEC_OUTPUT_FULL || (x->want == WANT_NOTHING && x->body.length >= PIECE_SIZE);
    if (x->stream) net_stream_set_reading(x->stream, !is_full);
    exchange_renew_patience(x);
    if (x->head.data || (x->want == WANT_PIECE && x->body.length)) tell(x, NEWS_MORE);
}

void exchange_ask(exchange *x, exchange_want want) {
    enum { MOST_RESERVED = 1 << 28 };
    x->want = want;
    /* Only a hint: a server's word is no reason to fail, or to take much. */
    if (want != WANT_PIECE && !x->decoder.count && x->parser.flags & HTTP_HAS_LENGTH)
        buf_try_reserve(&x->body, MIN(x->parser.remaining, MOST_RESERVED));
    advance(x);
}

/* Parsing */

static void read_keep_alive(exchange *x, bytes value) {
    const uint8_t *found = memmem(value.data, value.length, "timeout=", strlen("timeout="));
    if (!found) return;
    int seconds = 0;
    for (found += strlen("timeout="); found < value.data + value.length && g_ascii_isdigit(*found); found++)
        seconds = MIN(seconds * 10 + *found - '0', LONGEST_IDLE_SECONDS);
    x->idle_ms = (uint32_t)MAX(seconds - IDLE_MARGIN_SECONDS, 0) * 1000;
}

static void on_head(exchange *x, http_part part) {
    bool switches = x->parser.status == SWITCHING_PROTOCOLS;
    if (x->parser.status < 200 && !switches) return;
    if (switches && !(x->flags & EXCHANGE_UPGRADES)) {
        fail(x, "UND_ERR_SOCKET", "bad upgrade");
        return;
    }
    x->has_head = true;
    buf_reserve(&x->head, part.text.length + part.fields.length + 1);
    buf_append(&x->head, part.text);
    x->reason_length = part.text.length;
    for (http_field field; http_next_field(&part.fields, &field);) {
        buf_append(&x->head, field.name);
        buf_append_byte(&x->head, '\n');
        buf_append(&x->head, field.value);
        buf_append_byte(&x->head, '\n');
        if (bytes_equal_ignoring_case(field.name, BYTES("keep-alive"))) read_keep_alive(x, field.value);
        if (switches || !bytes_equal_ignoring_case(field.name, BYTES("content-encoding"))) continue;
        if (decoder_add_codings(&x->decoder, field.value)) continue;
        fail(x, "UND_ERR_INFO", "too many content-encodings in response");
        buf_free(&x->head);
        return;
    }
}

static void on_body(exchange *x, bytes piece) {
    buf *to = x->decoder.count ? decoder_input(&x->decoder) : &x->body;
    if (buf_try_reserve(to, piece.length)) buf_append(to, piece);
    else fail(x, "ERR_MEMORY_ALLOCATION_FAILED", "The body does not fit in memory");
}

/* `rest` is what the server sent after the response. */
static void on_response_end(exchange *x, bytes rest) {
    x->has_ended = true;
    net_stream *stream = leave_connection(x);
    if (x->parser.status == SWITCHING_PROTOCOLS) {
        net_stream_set_reading(stream, false);
        buf_append(&x->body, rest);
    } else if (x->parser.flags & HTTP_KEEP_ALIVE && !x->flags && x->idle_ms && rest.length == 0) {
        connection_pool_keep(stream, exchange_origin(&x->target), x->idle_ms);
    } else {
        net_stream_close(stream);
    }
}

static void on_data(net_consumer *consumer, bytes data) {
    exchange *x = container_of(consumer, exchange, consumer);
    http_part part;
    for (http_event event; !x->has_ended && !x->failure.code && (event = http_parse(&x->parser, &data, &part));) {
        if (event == HTTP_HEAD) on_head(x, part);
        else if (event == HTTP_BODY) on_body(x, part.text);
        else if (event == HTTP_FAILED) fail(x, x->parser.error, x->parser.reason);
        else if (x->has_head) on_response_end(x, data);
    }
    advance(x);
}

static void on_end(net_consumer *consumer, int status) {
    exchange *x = container_of(consumer, exchange, consumer);
    bool was_announced = x->has_head && (x->parser.flags & (HTTP_KEEP_ALIVE | HTTP_HAS_LENGTH)) == HTTP_HAS_LENGTH;
    x->flags |= EXCHANGE_CLOSES;
    if (status != UV_EOF) x->failure = (codec_error){status, "", "read"};
    else if (x->has_head && http_parse_end(&x->parser) == HTTP_END) on_response_end(x, (bytes){0});
    else if (!was_announced) fail(x, "UND_ERR_SOCKET", "other side closed");
    else fail(x, "UND_ERR_RES_CONTENT_LENGTH_MISMATCH", "Response body length does not match content-length header");
    advance(x);
}

static void on_event(net_consumer *consumer, net_event event, int status) {
    exchange *x = container_of(consumer, exchange, consumer);
    js_env *env = x->rt->env;
    if (event == NET_CLOSED) {
        leave_connection(x);
        fail(x, "UND_ERR_SOCKET", "closed");
        advance(x);
    } else if (event == NET_DRAINED && status < 0) {
        /* The server may have answered before it stopped reading, so the outcome is left to the response. */
        x->flags |= EXCHANGE_CLOSES;
    } else if (event == NET_DRAINED) {
        exchange_renew_patience(x);
        runtime_dispatch(x->rt, &x->task, &x->callback, JS_VALUES(js_number(env, NEWS_DRAINED)));
    }
}

static void on_patience_due(event_loop *loop, loop_timer *timer) {
    (void)loop;
    exchange *x = container_of(timer, exchange, patience);
    if (x->has_head) fail(x, "UND_ERR_BODY_TIMEOUT", "Body Timeout Error");
    else fail(x, "UND_ERR_HEADERS_TIMEOUT", "Headers Timeout Error");
    advance(x);
}

exchange *exchange_new(net_stream *stream, url target, unsigned flags, js_value callback) {
    static const net_consumer_type type = {on_data, on_end, on_event};
    runtime *rt = stream->rt;
    exchange *x = memory_allocate(sizeof *x);
    *x = (exchange){
        .consumer.type = &type, .rt = rt, .stream = stream, .target = target, .flags = flags, .idle_ms = DEFAULT_IDLE_MS};
    list_append(runtime_state(rt, &registry), &x->link);
    loop_task_schedule(&rt->loop, &x->task, "fetch");
    js_ref_set(rt->env, &x->native, js_native(rt->env, &exchange_type, x));
    runtime_callback_set(rt->env, &x->callback, callback);
    http_parser_init(&x->parser, HTTP_RESPONSES);
    timer_init(&x->patience, "fetch.timeout", on_patience_due);
    timer_set_referenced(&rt->loop, &x->patience, false);
    stream->reader = &x->consumer;
    net_stream_set_reading(stream, true);
    exchange_renew_patience(x);
    return x;
}
