/* TextEncoder's and TextDecoder's UTF-8. A function that decodes gives undefined for data that a fatal decoder refuses. */
#include "engine/binding.h"

/* Leaves the number of code units read in the first slot. */
static js_value encode_into(js_env *env, const js_arg *arg) {
    size_t read;
    size_t written = utf8_encode(arg[0].chars, arg[1].bytes, &read);
    js_slots(env)[0] = (double)read;
    return js_number(env, (double)written);
}

enum { DECODE_FATAL = 1, DECODE_STREAM = 2, DECODE_SKIP_BOM = 4 };

/* Leaves the number of bytes that it held back in the first slot. */
static js_value decode_utf8(js_env *env, const js_arg *arg) {
    bytes text = arg[0].bytes;
    int64_t flags = arg[1].integer;
    size_t held = flags & DECODE_STREAM ? utf8_unfinished_tail(text) : 0;
    js_slots(env)[0] = (double)held;
    text.length -= held;
    if (flags & DECODE_FATAL && !utf8_is_valid(text)) return js_undefined(env);
    return js_string(env, flags & DECODE_SKIP_BOM ? utf8_skip_bom(text) : text);
}

static const js_binding bindings[] = {
    {"encodeInto", encode_into, {ARG_CHARS("src"), ARG_BYTES("dest")}},
    {"decodeUtf8", decode_utf8, {ARG_BYTES("input"), ARG_UINT32("flags")}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(DECODE_FATAL),
    JS_CONSTANT(DECODE_STREAM),
    JS_CONSTANT(DECODE_SKIP_BOM),
    {0},
};

JS_MODULE(encoding, bindings, constants);
