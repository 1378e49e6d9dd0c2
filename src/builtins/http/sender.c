/* Frames a piece of an outgoing message, and sends it in one write. sender.js is the other half. */
#include "builtins/net/handle.h"
#include "formats/http/writer.h"

/* What to do with a piece. The bits below these are the head's wishes. */
enum {
    SEND_HEAD = 1 << 16,
    SEND_CHUNKED = 1 << 17, /* when there is no head to decide it */
    SEND_END = 1 << 18,
    SEND_HOLD = 1 << 19,
};

/* A head's numbers come in the slots, and what came of it goes back in the first. */
enum { SLOT_STATUS, SLOT_LENGTH, SLOT_KEEP_ALIVE_SECONDS, SLOT_MOST_REQUESTS };

/* A body this small is copied next to its head, since one buffer is quicker to send than several. */
enum { MOST_JOINED = 8 * 1024, MOST_KEPT = 64 * 1024 };

typedef struct {
    buf text;
    http_date date;
} sender;

static void destroy_sender(runtime *rt, void *state) {
    (void)rt;
    buf_free(&((sender *)state)->text);
}

static runtime_state_type sender_type = {sizeof(sender), NULL, destroy_sender};

static bytes to_latin1(js_env *env, chars text) {
    if (LIKELY(!text.wide)) return bytes_at(text.data, text.length);
    uint8_t *narrow = arena_allocate(js_scratch(env), text.length);
    for (size_t i = 0; i < text.length; i++) narrow[i] = (uint8_t)chars_at(text, i);
    return (bytes){narrow, text.length};
}

static int64_t whole_number(double number, int64_t otherwise) {
    return number >= 0 && number <= (double)JS_LARGEST_INTEGER ? (int64_t)number : otherwise;
}

enum { ARG_OF_STREAM, ARG_OF_MODE, ARG_OF_LINE, ARG_OF_FIELDS, ARG_OF_BODY };

static unsigned write_head(js_env *env, sender *s, const js_arg *arg) {
    double *slots = js_slots(env);
    unsigned mode = (unsigned)arg[ARG_OF_MODE].integer;
    if (mode & HEAD_ADD_DATE) http_date_update(&s->date, time(NULL));
    http_head head = {
        .wishes = mode,
        .status = (unsigned)whole_number(slots[SLOT_STATUS], 0),
        .line = to_latin1(env, arg[ARG_OF_LINE].chars),
        .fields = to_latin1(env, arg[ARG_OF_FIELDS].chars),
        .length = (uint64_t)whole_number(slots[SLOT_LENGTH], 0),
        .date = &s->date,
        .keep_alive_seconds = whole_number(slots[SLOT_KEEP_ALIVE_SECONDS], -1),
        .most_requests = (uint32_t)whole_number(slots[SLOT_MOST_REQUESTS], 0),
    };
    unsigned wrote = http_write_head(&s->text, &head);
    slots[0] = wrote;
    return wrote;
}

/* Fills `chunks`, which borrow from the sender and the arguments, and returns how many there are. */
static size_t frame(js_env *env, const js_arg *arg, net_chunk chunks[NET_MOST_CHUNKS]) {
    sender *s = runtime_state(runtime_of(env), &sender_type);
    if (UNLIKELY(s->text.capacity > MOST_KEPT)) buf_free(&s->text);
    s->text.length = 0;
    unsigned mode = (unsigned)arg[ARG_OF_MODE].integer;
    bool chunked = mode & SEND_HEAD ? write_head(env, s, arg) & WROTE_CHUNKED : mode & SEND_CHUNKED;
    chunked = chunked && !(mode & HEAD_NO_BODY);

    const js_arg *body = &arg[ARG_OF_BODY];
    bool is_joined = body->bytes.length <= MOST_JOINED;
    if (chunked && body->bytes.length) http_write_chunk_size(&s->text, body->bytes.length);
    if (is_joined) buf_append(&s->text, body->bytes);
    size_t before_body = s->text.length;
    if (chunked && body->bytes.length) buf_append(&s->text, BYTES("\r\n"));
    if (chunked && mode & SEND_END) {
        buf_append(&s->text, BYTES("0\r\n"));
        if (!(mode & SEND_HEAD)) buf_append(&s->text, to_latin1(env, arg[ARG_OF_FIELDS].chars));
        buf_append(&s->text, BYTES("\r\n"));
    }

    bytes text = bytes_at(buf_reserve(&s->text, 0) - s->text.length, s->text.length);
    chunks[0] = (net_chunk){is_joined ? text : bytes_slice(text, 0, before_body)};
    if (is_joined) return 1;
    chunks[1] = (net_chunk){body->bytes, js_type_of(env, body->value) == JS_STRING ? NULL : body->value};
    chunks[2] = (net_chunk){bytes_slice(text, before_body, text.length)};
    return 3;
}

/* Gives how many bytes are queued, or a negative errno. Without a head, `fields` are the trailers. */
static js_value send_piece(js_env *env, const js_arg *arg) {
    net_stream *stream = arg[ARG_OF_STREAM].native;
    net_chunk chunks[NET_MOST_CHUNKS];
    size_t count = frame(env, arg, chunks);
    if (!stream) return js_number(env, UV_EBADF);
    int status = 0;
    if (arg[ARG_OF_MODE].integer & SEND_HOLD) status = net_stream_hold(stream, count, chunks);
    else status = count == 1 && chunks[0].data.length == 0 ? net_stream_flush(stream) : net_stream_write(stream, count, chunks);
    return js_number(env, status < 0 ? status : (double)stream->queued);
}

/* Gives an ArrayBuffer of what `send` would have sent. */
static js_value render_piece(js_env *env, const js_arg *arg) {
    net_chunk chunks[NET_MOST_CHUNKS];
    size_t count = frame(env, arg, chunks), total = 0;
    for (size_t i = 0; i < count; i++) total += chunks[i].data.length;
    buf all = {0};
    if (!buf_try_reserve(&all, total)) return js_throw_out_of_memory(env);
    for (size_t i = 0; i < count; i++) buf_append(&all, chunks[i].data);
    return js_array_buffer(env, all);
}

static js_value is_token(js_env *env, const js_arg *arg) {
    return js_boolean(env, arg[0].chars.length && http_is_all(arg[0].chars, HTTP_TOKEN));
}

static js_value is_field_value(js_env *env, const js_arg *arg) {
    return js_boolean(env, http_is_all(arg[0].chars, HTTP_VALUE));
}

/* clang-format off */
#define PIECE_PARAMETERS \
    {ARG_NATIVE(&net_handle_type, "handle", OPTIONAL), ARG_UINT32("mode"), ARG_CHARS("line"), ARG_CHARS("fields"), ARG_DATA("chunk")}
/* clang-format on */

static const js_binding bindings[] = {
    {"send", send_piece, PIECE_PARAMETERS},
    {"render", render_piece, PIECE_PARAMETERS},
    {"isToken", is_token, {ARG_CHARS("name")}},
    {"isFieldValue", is_field_value, {ARG_CHARS("value")}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(HEAD_ADD_DATE),
    JS_CONSTANT(HEAD_KEEP_ALIVE),
    JS_CONSTANT(HEAD_LAST_ALLOWED),
    JS_CONSTANT(HEAD_NO_BODY),
    JS_CONSTANT(HEAD_MAY_FRAME),
    JS_CONSTANT(HEAD_POOLED),
    JS_CONSTANT(HEAD_OMIT_CONNECTION),
    JS_CONSTANT(HEAD_OMIT_LENGTH),
    JS_CONSTANT(HEAD_OMIT_CHUNKED),
    JS_CONSTANT(HEAD_LENGTH_KNOWN),
    JS_CONSTANT(WROTE_CHUNKED),
    JS_CONSTANT(WROTE_LAST),
    JS_CONSTANT(WROTE_KEEP_ALIVE),
    JS_CONSTANT(WROTE_STRAY_TRAILER),
    JS_CONSTANT(SEND_HEAD),
    JS_CONSTANT(SEND_CHUNKED),
    JS_CONSTANT(SEND_END),
    JS_CONSTANT(SEND_HOLD),
    JS_CONSTANT(SLOT_STATUS),
    JS_CONSTANT(SLOT_LENGTH),
    JS_CONSTANT(SLOT_KEEP_ALIVE_SECONDS),
    JS_CONSTANT(SLOT_MOST_REQUESTS),
    {0},
};

JS_MODULE(http_sender, bindings, constants);
