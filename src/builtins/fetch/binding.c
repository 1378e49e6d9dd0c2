/* Writes requests, and lets scripts drive an exchange. */
#include "builtins/fetch/exchange.h"
#include "builtins/fetch/pool.h"
#include "builtins/net/handle.h"

#include <inttypes.h>
#include <stdio.h>

/* In place of a request body's length. */
enum { NO_BODY = -1, UNKNOWN_LENGTH = -2 };

static net_chunk chunk_of(js_env *env, const js_arg *data) {
    return (net_chunk){data->bytes, js_type_of(env, data->value) == JS_OBJECT ? data->value : NULL};
}

/* As on a failed drain, the outcome is left to the response. */
static bool write_chunks(exchange *x, size_t count, const net_chunk *chunks) {
    if (net_stream_write(x->stream, count, chunks) == 0) return true;
    x->flags |= EXCHANGE_CLOSES;
    return false;
}

/* `fields` is whole lines of Latin-1, which headers.js has checked. */
static void append_head(buf *head, const url *target, bytes method, chars fields, int64_t length) {
    buf_reserve(head, target->href.length + fields.length + 128);
    buf_append(head, method);
    buf_append_byte(head, ' ');
    buf_append(head, url_slice(target, target->path_start, target->fragment_start));
    buf_append(head, BYTES(" HTTP/1.1\r\nhost: "));
    buf_append(head, url_slice(target, target->host_start, target->path_start));
    buf_append(head, BYTES("\r\n"));
    if (!fields.wide) buf_append(head, bytes_at(fields.data, fields.length));
    for (size_t i = 0; fields.wide && i < fields.length; i++) buf_append_byte(head, (uint8_t)chars_at(fields, i));
    if (length >= 0) buf_printf(head, "content-length: %" PRId64 "\r\n", length);
    if (length == UNKNOWN_LENGTH) buf_append(head, BYTES("transfer-encoding: chunked\r\n"));
    buf_append(head, BYTES("\r\n"));
}

enum { SEND_URL, SEND_METHOD, SEND_FIELDS, SEND_BODY, SEND_LENGTH, SEND_FLAGS, SEND_CALLBACK, SEND_CONNECTION };

/* Without a connection it takes one from the pool, or gives undefined if none is there. */
static js_value send_request(js_env *env, const js_arg *arg) {
    url target = {0};
    net_stream *stream = arg[SEND_CONNECTION].native;
    bool parsed = url_parse(&target, arg[SEND_URL].bytes, NULL);
    if (parsed && !stream) stream = connection_pool_take(runtime_of(env), exchange_origin(&target));
    if (!parsed || !stream) {
        url_free(&target);
        return parsed ? js_undefined(env) : js_throw_error(env, JS_TYPE_ERROR, "ERR_INVALID_URL", "Invalid URL");
    }
    exchange *x = exchange_new(stream, target, (unsigned)arg[SEND_FLAGS].integer, arg[SEND_CALLBACK].value);
    int64_t length = arg[SEND_BODY].given ? (int64_t)arg[SEND_BODY].bytes.length : arg[SEND_LENGTH].integer;
    x->is_chunked = length == UNKNOWN_LENGTH;
    x->parser.omits_body = bytes_equal(arg[SEND_METHOD].bytes, BYTES("HEAD"));

    buf head = {0};
    append_head(&head, &target, arg[SEND_METHOD].bytes, arg[SEND_FIELDS].chars, length);
    net_chunk chunks[2] = {{buf_bytes(&head)}};
    if (arg[SEND_BODY].given) chunks[1] = chunk_of(env, &arg[SEND_BODY]);
    write_chunks(x, chunks[1].data.length ? 2 : 1, chunks);
    buf_free(&head);
    return x->native.value;
}

/* An empty piece ends the body. Gives whether more may be written now; NEWS_DRAINED says when, unless the write failed. */
static js_value write_piece(js_env *env, const js_arg *arg) {
    exchange *x = arg[0].native;
    if (!x || !x->stream) return js_boolean(env, false);
    char size[sizeof "ffffffffffffffff\r\n"];
    snprintf(size, sizeof size, "%zx\r\n", arg[1].bytes.length);
    /* The piece is copied if it has to wait: its source may fill the same memory again. */
    net_chunk chunks[] = {{bytes_of_text(size)}, {arg[1].bytes}, {BYTES("\r\n")}};
    if (arg[1].bytes.length == 0) x->flags &= ~(unsigned)EXCHANGE_SENDING;
    bool written = x->is_chunked ? write_chunks(x, COUNT_OF(chunks), chunks) : write_chunks(x, 1, &chunks[1]);
    exchange_renew_patience(x);
    return js_boolean(env, written && x->stream->queued == 0);
}

static js_value ask(js_env *env, const js_arg *arg) {
    if (arg[0].given) exchange_ask(arg[0].native, (exchange_want)arg[1].integer);
    return js_undefined(env);
}

static js_value cancel(js_env *env, const js_arg *arg) {
    if (arg[0].given) exchange_free(arg[0].native);
    return js_undefined(env);
}

#define ARG_EXCHANGE ARG_NATIVE(&exchange_type, "exchange", OPTIONAL)

static const js_binding bindings[] = {
    {"send",
     send_request,
     {ARG_DATA("url"), ARG_DATA("method"), ARG_CHARS("fields"), ARG_DATA("body", OPTIONAL),
      ARG_INTEGER(UNKNOWN_LENGTH, JS_LARGEST_INTEGER, "length"), ARG_UINT32("flags"), ARG_FUNCTION("callback"),
      ARG_NATIVE(&net_handle_type, "connection", OPTIONAL)}},
    {"write", write_piece, {ARG_EXCHANGE, ARG_DATA("piece")}},
    {"ask", ask, {ARG_EXCHANGE, ARG_INTEGER(WANT_PIECE, WANT_TEXT, "want")}},
    {"cancel", cancel, {ARG_EXCHANGE}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(NO_BODY),
    JS_CONSTANT(UNKNOWN_LENGTH),
    JS_CONSTANT(NEWS_MORE),
    JS_CONSTANT(NEWS_END),
    JS_CONSTANT(NEWS_FAILED),
    JS_CONSTANT(NEWS_DRAINED),
    JS_CONSTANT(WANT_PIECE),
    JS_CONSTANT(WANT_BYTES),
    JS_CONSTANT(WANT_TEXT),
    JS_CONSTANT(EXCHANGE_CLOSES),
    JS_CONSTANT(EXCHANGE_UPGRADES),
    JS_CONSTANT(EXCHANGE_SENDING),
    {0},
};

JS_MODULE(fetch, bindings, constants);
