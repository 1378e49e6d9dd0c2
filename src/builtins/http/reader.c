/*
 * Reads the messages of one connection, and keeps a server's deadlines. The bytes come straight from a stream in C, or JS feeds
 * them in. All that one read holds of a message goes to JS in one call. reader.js is the other half.
 */
#include "base/memory.h"
#include "builtins/net/handle.h"
#include "formats/http/parser.h"
#include "loop/timers.h"

/* What a call to JS brings. With none of these, it only says that bytes came. */
enum {
    READ_HEAD = 1 << 0,
    READ_BODY = 1 << 1,
    READ_END = 1 << 2,
    READ_FAILURE = 1 << 3,
    READ_TOO_SLOW = 1 << 4,
    READ_IDLE_TOO_LONG = 1 << 5,
    READ_MORE_FOLLOWS = 1 << 6,
};

/* Where a call's numbers are. */
enum { SLOT_EVENTS, SLOT_FLAGS, SLOT_METHOD_OR_STATUS, SLOT_VERSION, SLOT_TEXT_LENGTH, SLOT_FIELDS_START, SLOT_BODY };

typedef enum { AWAIT_NOTHING, AWAIT_FIRST_BYTE, AWAIT_HEAD, AWAIT_BODY, AWAIT_NEXT_REQUEST } awaited;

typedef struct {
    net_consumer consumer;
    list link;
    runtime *rt;
    net_stream *stream; /* NULL while JS feeds it */
    loop_task task;
    http_parser parser;
    js_ref native, object;
    runtime_callback on_read;

    bytes input; /* what is left of the bytes being parsed */
    buf fed;     /* what was fed meanwhile */
    bool parsing, released;

    loop_timer timer;
    awaited awaiting;
    uint32_t head_ms, request_ms, idle_ms; /* 0 is no limit */
    uint64_t request_started_ms;
} reader;

static const js_native_type reader_type = {"HTTP reader"};

/* Lifetime */

static void release(reader *r) {
    js_env *env = r->rt->env;
    if (!r->released) {
        r->released = true;
        js_native_detach(env, r->native.value);
        timer_stop(&r->rt->loop, &r->timer);
        if (r->stream) r->stream->reader = NULL;
        r->stream = NULL;
    }
    if (r->parsing) return;
    list_remove(&r->link);
    js_ref_drop(env, &r->native);
    js_ref_drop(env, &r->object);
    runtime_callback_drop(env, &r->on_read);
    http_parser_free(&r->parser);
    buf_free(&r->fed);
    free(r);
}

static void init_readers(runtime *rt, void *readers) {
    (void)rt;
    list_init(readers);
}

static void release_readers(runtime *rt, void *readers) {
    (void)rt;
    for (list *link; (link = list_shift(readers));) release(container_of(link, reader, link));
}

/* Answers that wait for those of later pipelined requests have been reported as sent. */
static void send_corked(void *readers) {
    LIST_EACH (link, (list *)readers) {
        net_stream *stream = container_of(link, reader, link)->stream;
        if (stream) net_stream_set_corked(stream, false);
    }
}

static runtime_state_type all_readers = {sizeof(list), init_readers, release_readers, send_corked};

/* The caller has filled the other slots. */
static void notify(reader *r, unsigned events, js_value head, js_value trailers) {
    js_slots(r->rt->env)[SLOT_EVENTS] = events;
    runtime_dispatch(r->rt, &r->task, &r->on_read, JS_VALUES(r->object.value, head, trailers));
}

static void notify_simply(reader *r, unsigned events) {
    notify(r, events, js_undefined(r->rt->env), js_undefined(r->rt->env));
}

/* Deadlines */

static void on_deadline(event_loop *loop, loop_timer *timer) {
    (void)loop;
    reader *r = container_of(timer, reader, timer);
    notify_simply(r, r->awaiting == AWAIT_NEXT_REQUEST ? READ_IDLE_TOO_LONG : READ_TOO_SLOW);
}

static void await(reader *r, awaited what) {
    event_loop *loop = &r->rt->loop;
    r->awaiting = what;
    uint32_t limit = what == AWAIT_NEXT_REQUEST ? r->idle_ms : r->request_ms;
    if (what < AWAIT_BODY && r->head_ms && (!limit || r->head_ms < limit)) limit = r->head_ms;
    if (what == AWAIT_NOTHING || !limit) {
        timer_stop(loop, &r->timer);
        return;
    }
    uint64_t now = loop_now_ns(loop) / NS_PER_MS, spent = 0;
    if (what == AWAIT_HEAD || what == AWAIT_BODY) {
        if (!r->request_started_ms) r->request_started_ms = now;
        spent = now - r->request_started_ms;
    }
    timer_start_from(loop, &r->timer, spent < limit ? (uint32_t)(limit - spent) : 1, now);
}

static void update_deadline(reader *r) {
    awaited what = r->idle_ms ? AWAIT_NEXT_REQUEST : AWAIT_NOTHING;
    if (!http_parser_is_idle(&r->parser)) what = http_parser_is_in_body(&r->parser) ? AWAIT_BODY : AWAIT_HEAD;
    else if (r->awaiting == AWAIT_FIRST_BYTE) return;
    if (what != r->awaiting) await(r, what);
}

/* Parsing */

/* One string holds the head from its target or reason on; JS finds the fields in it if a program asks for them. */
static js_value describe_head(reader *r, http_part part) {
    const http_parser *parser = &r->parser;
    js_env *env = r->rt->env;
    size_t fields_start = (size_t)(part.fields.data - part.text.data);
    js_value text = js_string_latin1(env, bytes_at(part.text.data, fields_start + part.fields.length));
    double *slots = js_slots(env);
    slots[SLOT_FLAGS] = parser->flags;
    slots[SLOT_METHOD_OR_STATUS] = parser->direction == HTTP_REQUESTS ? parser->method : parser->status;
    slots[SLOT_VERSION] = parser->major * 10 + parser->minor;
    slots[SLOT_TEXT_LENGTH] = (double)part.text.length;
    slots[SLOT_FIELDS_START] = (double)fields_start;
    return text;
}

static void offer(reader *r, bytes data) {
    js_slots(r->rt->env)[SLOT_BODY] = js_number_value(r->rt->env, net_offer_bytes(r->rt, data));
}

/* Delivers `event` and those after it that one call can hold. Returns the first that it has not delivered. */
static http_event deliver(reader *r, http_event event, http_part *part) {
    js_env *env = r->rt->env;
    js_value head = js_undefined(env), trailers = head;
    unsigned events = 0;
    if (event == HTTP_HEAD) {
        events |= READ_HEAD;
        head = describe_head(r, *part);
        r->idle_ms = 0;
        event = http_parse(&r->parser, &r->input, part);
    }
    if (event == HTTP_BODY) {
        events |= READ_BODY;
        offer(r, part->text);
        event = http_parse(&r->parser, &r->input, part);
    }
    /* As in Node, what a request's last bytes set going runs before its end is known. */
    bool ends = event == HTTP_END && !(events & READ_BODY && r->parser.direction == HTTP_REQUESTS);
    if (ends) {
        events |= READ_END | (r->input.length ? READ_MORE_FOLLOWS : 0);
        if (part->fields.length) trailers = js_string_latin1(env, part->fields);
        r->request_started_ms = 0;
        await(r, AWAIT_NOTHING);
        /* The answers to pipelined requests go out together. */
        if (r->stream && r->input.length && !(r->parser.flags & HTTP_UPGRADE)) net_stream_set_corked(r->stream, true);
    }
    notify(r, events, head, trailers);
    return ends && !r->released ? http_parse(&r->parser, &r->input, part) : event;
}

static void report_failure(reader *r, bytes packet) {
    js_env *env = r->rt->env;
    js_value code = js_text(env, r->parser.error), reason = js_text(env, r->parser.reason);
    offer(r, packet);
    js_slots(env)[SLOT_TEXT_LENGTH] = (double)(packet.length - r->input.length);
    notify(r, READ_FAILURE, code, reason);
}

static bool is_wanted(const reader *r) {
    return !r->released && !r->rt->loop.stopping && !(r->stream && r->stream->closing);
}

static void parse(reader *r, bytes data) {
    http_part part;
    r->input = data;
    http_event event = http_parse(&r->parser, &r->input, &part);
    if (event == HTTP_NEED_MORE) notify_simply(r, 0);
    while (event != HTTP_NEED_MORE && event != HTTP_FAILED && is_wanted(r)) event = deliver(r, event, &part);
    if (event == HTTP_FAILED && is_wanted(r)) report_failure(r, data);
    r->input = (bytes){0};
}

/* A callback may feed more, through a pair of streams that pass bytes on at once: that waits its turn. */
static void finish_parsing(reader *r) {
    while (r->fed.length && !r->released) {
        buf fed = buf_take(&r->fed);
        parse(r, buf_bytes(&fed));
        buf_free(&fed);
    }
    r->parsing = false;
    if (r->released) release(r);
    else update_deadline(r);
}

/* As a stream's reader */

static void on_data(net_consumer *consumer, bytes data) {
    reader *r = container_of(consumer, reader, consumer);
    net_stream *stream = r->stream;
    r->parsing = true;
    parse(r, data);
    finish_parsing(r);
    int status = net_stream_set_corked(stream, false);
    if (status < 0) net_stream_emit_end(stream, status);
}

/* The Socket reports it, and JS then calls `finish`. */
static void on_end(net_consumer *consumer, int status) {
    net_consumer *owner = container_of(consumer, reader, consumer)->stream->owner;
    owner->type->on_end(owner, status);
}

static void on_event(net_consumer *consumer, net_event event, int status) {
    (void)status;
    if (event == NET_CLOSED) container_of(consumer, reader, consumer)->stream = NULL;
}

/* Bindings. On a reader that has been released they do nothing. */

static js_value create(js_env *env, const js_arg *arg) {
    static const net_consumer_type type = {on_data, on_end, on_event};
    reader *r = MEMORY_NEW(reader);
    r->consumer.type = &type;
    r->rt = runtime_of(env);
    list_append(runtime_state(r->rt, &all_readers), &r->link);
    http_parser_init(&r->parser, arg[1].boolean ? HTTP_RESPONSES : HTTP_REQUESTS);
    loop_task_schedule(&r->rt->loop, &r->task, arg[1].boolean ? "HTTPClientRequest" : "HTTPIncomingMessage");
    timer_init(&r->timer, "HTTPTimeout", on_deadline);
    r->timer.referenced = false;
    js_ref_set(env, &r->object, arg[0].value);
    js_ref_set(env, &r->native, js_native(env, &reader_type, r));
    return r->native.value;
}

/* Messages from now on are read with these settings, and delivered in the current async context. */
static js_value prepare(js_env *env, const js_arg *arg) {
    reader *r = arg[0].native;
    if (!r) return js_undefined(env);
    runtime_callback_set(env, &r->on_read, arg[1].value);
    r->parser.head_limit = arg[2].integer < UINT32_MAX ? (uint32_t)arg[2].integer : UINT32_MAX;
    r->parser.lenient = arg[3].boolean;
    r->parser.omits_body = arg[4].boolean;
    return js_undefined(env);
}

static uint32_t to_limit(double number) {
    if (!(number >= 1)) return 0;
    return number < INT32_MAX ? (uint32_t)number : INT32_MAX;
}

/* A server's limits, besides the size of a head. */
static js_value set_limits(js_env *env, const js_arg *arg) {
    reader *r = arg[0].native;
    if (!r) return js_undefined(env);
    r->head_ms = to_limit(arg[1].number);
    r->request_ms = to_limit(arg[2].number);
    r->parser.most_fields = to_limit(arg[3].number);
    await(r, AWAIT_FIRST_BYTE);
    return js_undefined(env);
}

/* Every request has been answered: the next has this long to start. */
static js_value rest(js_env *env, const js_arg *arg) {
    reader *r = arg[0].native;
    if (r) r->idle_ms = to_limit(arg[1].number);
    if (r && !r->parsing) update_deadline(r);
    return js_undefined(env);
}

/* Takes the bytes of a stream or, given none, stops. False if the stream has another reader. */
static js_value borrow(js_env *env, const js_arg *arg) {
    reader *r = arg[0].native;
    net_stream *stream = arg[1].native;
    if (!r || (stream && stream->reader)) return js_boolean(env, false);
    if (r->stream) r->stream->reader = NULL;
    r->stream = stream;
    if (stream) stream->reader = &r->consumer;
    return js_boolean(env, true);
}

static js_value feed(js_env *env, const js_arg *arg) {
    reader *r = arg[0].native;
    if (!r) return js_undefined(env);
    if (!buf_try_reserve(&r->fed, arg[1].bytes.length)) return js_throw_out_of_memory(env);
    buf_append(&r->fed, arg[1].bytes);
    if (r->parsing) return js_undefined(env);
    r->parsing = true;
    finish_parsing(r);
    return js_undefined(env);
}

/* The input has ended. Gives true if that completes a message, false if it cuts one short, and else undefined. */
static js_value finish(js_env *env, const js_arg *arg) {
    reader *r = arg[0].native;
    if (!r || r->parser.error) return js_undefined(env);
    http_event event = http_parse_end(&r->parser);
    return event == HTTP_NEED_MORE ? js_undefined(env) : js_boolean(env, event == HTTP_END);
}

static js_value is_idle(js_env *env, const js_arg *arg) {
    reader *r = arg[0].native;
    return js_boolean(env, r && http_parser_is_idle(&r->parser));
}

/* Gives an ArrayBuffer of the bytes that were read but not parsed, if there are any. */
static js_value release_reader(js_env *env, const js_arg *arg) {
    reader *r = arg[0].native;
    if (!r) return js_undefined(env);
    buf unparsed = {0};
    buf_append(&unparsed, r->input);
    buf_append(&unparsed, buf_bytes(&r->fed));
    release(r);
    return unparsed.length ? js_array_buffer(env, unparsed) : js_undefined(env);
}

static js_value method_names(js_env *env, const js_arg *arg) {
    (void)arg;
    js_value names = js_array(env, 0, NULL);
    for (uint32_t i = 0; http_methods[i]; i++)
        if (!js_set_index(env, names, i, js_text(env, http_methods[i]))) return NULL;
    return names;
}

#define ARG_READER ARG_NATIVE(&reader_type, "reader", OPTIONAL)

static const js_binding bindings[] = {
    {"create", create, {ARG_VALUE, ARG_BOOL}},
    {"prepare", prepare, {ARG_READER, ARG_FUNCTION("callback"), ARG_SIZE("maxHeaderSize"), ARG_BOOL, ARG_BOOL}},
    {"limit",
     set_limits,
     {ARG_READER, ARG_NUMBER("headersTimeout"), ARG_NUMBER("requestTimeout"), ARG_NUMBER("maxHeadersCount")}},
    {"rest", rest, {ARG_READER, ARG_NUMBER("keepAliveTimeout")}},
    {"borrow", borrow, {ARG_READER, ARG_NATIVE(&net_handle_type, "handle", OPTIONAL)}},
    {"feed", feed, {ARG_READER, ARG_DATA("chunk")}},
    {"finish", finish, {ARG_READER}},
    {"isIdle", is_idle, {ARG_READER}},
    {"release", release_reader, {ARG_READER}},
    {"methodNames", method_names},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(READ_HEAD),
    JS_CONSTANT(READ_BODY),
    JS_CONSTANT(READ_END),
    JS_CONSTANT(READ_FAILURE),
    JS_CONSTANT(READ_TOO_SLOW),
    JS_CONSTANT(READ_IDLE_TOO_LONG),
    JS_CONSTANT(READ_MORE_FOLLOWS),
    JS_CONSTANT(SLOT_EVENTS),
    JS_CONSTANT(SLOT_FLAGS),
    JS_CONSTANT(SLOT_METHOD_OR_STATUS),
    JS_CONSTANT(SLOT_VERSION),
    JS_CONSTANT(SLOT_TEXT_LENGTH),
    JS_CONSTANT(SLOT_FIELDS_START),
    JS_CONSTANT(SLOT_BODY),
    JS_CONSTANT(HTTP_KEEP_ALIVE),
    JS_CONSTANT(HTTP_UPGRADE),
    JS_CONSTANT(HTTP_HAS_BODY),
    JS_CONSTANT(HTTP_HAS_LENGTH),
    JS_CONSTANT(HTTP_HAS_HOST),
    JS_CONSTANT(HTTP_HAS_EXPECT),
    JS_CONSTANT(HTTP_METHOD_COUNT),
    JS_CONSTANT(HTTP_DEFAULT_HEAD_LIMIT),
    {0},
};

JS_MODULE(http_reader, bindings, constants);
