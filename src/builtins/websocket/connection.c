/*
 * An open WebSocket: the reader of a connection that has been upgraded. It answers pings itself, and tells JS of the rest by
 * callback(event, data, code). The last call has CONNECTION_CLOSED.
 */
#include <sys/random.h>

#include "base/memory.h"
#include "builtins/net/handle.h"
#include "builtins/zlib/codec.h"
#include "formats/websocket/frames.h"

enum { CONNECTION_CLOSED = WS_FAILED + 1, LARGEST_MESSAGE = 128 << 20 };

typedef struct {
    net_consumer consumer;
    net_stream *stream;
    js_ref native;
    runtime_callback callback;
    ws_parser parser;
    codec *inflater;
    bool has_sent_close, has_received_close, owes_pong;
    buf pong; /* of the latest ping, while it waits for room */
    uint8_t masks[64][WS_MASK_SIZE];
    size_t masks_left;
} connection;

static const js_native_type connection_type = {"websocket"};

/* A failure closes the connection, which is how JS learns of it. */
static void send_frame(connection *c, ws_event opcode, bytes payload) {
    if (c->has_sent_close) return;
    c->has_sent_close = opcode == WS_CLOSE;
    if (c->masks_left == 0 && getentropy(c->masks, sizeof c->masks) == 0) c->masks_left = COUNT_OF(c->masks);
    buf frame = {0};
    bool is_made = c->masks_left && ws_append_frame(&frame, opcode, payload, c->masks[--c->masks_left]);
    if (!is_made || net_stream_write_bytes(c->stream, buf_bytes(&frame)) < 0) net_stream_close(c->stream);
    buf_free(&frame);
}

static void send_close(connection *c, int code, bytes reason) {
    uint8_t payload[WS_LONGEST_CONTROL] = {(uint8_t)(code >> 8), (uint8_t)code};
    size_t length = reason.length < sizeof payload - 2 ? reason.length : sizeof payload - 2;
    if (length) memcpy(payload + 2, reason.data, length);
    send_frame(c, WS_CLOSE, bytes_at(payload, code == WS_NO_CODE ? 0 : 2 + length));
}

/* Only the latest ping needs an answer, so a server that pings and never reads cannot fill memory. */
static void answer_ping(connection *c) {
    if (!c->owes_pong || c->stream->queued) return;
    c->owes_pong = false;
    send_frame(c, WS_PONG, buf_bytes(&c->pong));
}

static void tell(connection *c, int event, js_value data, int code) {
    runtime *rt = c->stream->rt;
    runtime_dispatch(rt, c->stream->task, &c->callback, JS_VALUES(js_number(rt->env, event), data, js_number(rt->env, code)));
}

static void fail(connection *c, int code, const char *reason) {
    send_close(c, code, bytes_of_text(reason));
    net_stream_close(c->stream);
    tell(c, WS_FAILED, js_text(c->stream->rt->env, reason), code);
}

/* 0, or the code to fail with. */
static int inflate_message(connection *c, ws_event event, bytes payload, buf *out) {
    if (!c->inflater && !(c->inflater = codec_open(CODEC_INFLATE_RAW))) return WS_TOO_BIG;
    /* RFC 7692 leaves the end of the last block off. */
    bytes inputs[] = {payload, BYTES("\0\0\xFF\xFF")};
    codec_status status = CODEC_NEEDS_INPUT;
    for (size_t i = 0; i < COUNT_OF(inputs) && status == CODEC_NEEDS_INPUT; i++)
        status = codec_run(c->inflater, &inputs[i], CODEC_CONTINUE, out, LARGEST_MESSAGE + 1 - out->length);
    if (status == CODEC_ENDED) codec_reset(c->inflater);
    if (out->length > LARGEST_MESSAGE) return WS_TOO_BIG;
    return status == CODEC_FAILED || (event == WS_TEXT && !utf8_is_valid(buf_bytes(out))) ? WS_BAD_DATA : 0;
}

static void on_message(connection *c, ws_event event, bytes payload) {
    js_env *env = c->stream->rt->env;
    buf inflated = {0};
    int fault = c->parser.is_compressed ? inflate_message(c, event, payload, &inflated) : 0;
    if (c->parser.is_compressed) payload = buf_bytes(&inflated);
    if (fault) fail(c, fault, fault == WS_TOO_BIG ? "Message is too large" : "Invalid compressed message");
    else tell(c, event, event == WS_TEXT ? js_string(env, payload) : js_array_buffer_copy(env, payload), 0);
    buf_free(&inflated);
}

static void on_data(net_consumer *consumer, bytes data) {
    connection *c = container_of(consumer, connection, consumer);
    bytes payload;
    for (ws_event event; !c->stream->closing && !c->has_received_close && (event = ws_parse(&c->parser, &data, &payload));) {
        if (event == WS_TEXT || event == WS_BINARY) {
            on_message(c, event, payload);
        } else if (event == WS_PING) {
            c->owes_pong = true;
            c->pong.length = 0;
            buf_append(&c->pong, payload);
            answer_ping(c);
        } else if (event == WS_CLOSE) {
            c->has_received_close = true;
            send_close(c, c->parser.close_code, (bytes){0});
            tell(c, WS_CLOSE, js_string(c->stream->rt->env, payload), c->parser.close_code);
        } else if (event == WS_FAILED) {
            fail(c, c->parser.error_code, c->parser.error);
        }
    }
}

static void on_end(net_consumer *consumer, int status) {
    (void)status;
    net_stream_close(container_of(consumer, connection, consumer)->stream);
}

static void on_event(net_consumer *consumer, net_event event, int status) {
    connection *c = container_of(consumer, connection, consumer);
    js_env *env = c->stream->rt->env;
    if (event == NET_DRAINED && status == 0) answer_ping(c);
    if (event != NET_CLOSED) return;
    js_native_detach(env, c->native.value);
    tell(c, CONNECTION_CLOSED, js_undefined(env), 0);
    js_ref_drop(env, &c->native);
    runtime_callback_drop(env, &c->callback);
    ws_parser_free(&c->parser);
    codec_close(c->inflater);
    buf_free(&c->pong);
    free(c);
}

static js_value open_connection(js_env *env, const js_arg *arg) {
    static const net_consumer_type type = {on_data, on_end, on_event};
    connection *c = MEMORY_NEW(connection);
    c->consumer.type = &type;
    c->stream = arg[0].native;
    c->stream->reader = &c->consumer;
    c->parser = (ws_parser){.message_limit = LARGEST_MESSAGE, .allows_compression = arg[1].boolean};
    runtime_callback_set(env, &c->callback, arg[2].value);
    js_ref_set(env, &c->native, js_native(env, &connection_type, c));
    return c->native.value;
}

/* Starts reading, with what came in behind the handshake. No program can reach that buffer to detach it. */
static js_value start(js_env *env, const js_arg *arg) {
    connection *c = arg[0].native;
    if (!c) return js_undefined(env);
    net_stream_set_reading(c->stream, true);
    if (arg[1].bytes.length) on_data(&c->consumer, arg[1].bytes);
    return js_undefined(env);
}

static js_value send_message(js_env *env, const js_arg *arg) {
    if (arg[0].given) send_frame(arg[0].native, js_type_of(env, arg[1].value) == JS_STRING ? WS_TEXT : WS_BINARY, arg[1].bytes);
    return js_undefined(env);
}

static js_value begin_closing(js_env *env, const js_arg *arg) {
    if (arg[0].given) send_close(arg[0].native, arg[1].given ? (int)arg[1].integer : WS_NO_CODE, arg[2].bytes);
    return js_undefined(env);
}

#define ARG_CONNECTION ARG_NATIVE(&connection_type, "connection", OPTIONAL)

static const js_binding bindings[] = {
    {"open", open_connection, {ARG_NATIVE(&net_handle_type, "handle"), ARG_BOOL, ARG_FUNCTION("callback")}},
    {"start", start, {ARG_CONNECTION, ARG_BYTES("received", OPTIONAL)}},
    {"send", send_message, {ARG_CONNECTION, ARG_DATA("data")}},
    {"close", begin_closing, {ARG_CONNECTION, ARG_INTEGER(0, UINT16_MAX, "code", OPTIONAL), ARG_DATA("reason")}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(WS_TEXT),   JS_CONSTANT(WS_BINARY),         JS_CONSTANT(WS_CLOSE),
    JS_CONSTANT(WS_FAILED), JS_CONSTANT(CONNECTION_CLOSED), {0},
};

JS_MODULE(websocket, bindings, constants);
