/* Long strings into and out of a clone's bytes. Short ones cost less to copy in JS than a crossing does. */
#include "builtins/buffer/text.h"
#include "base/encoding.h"
#include "engine/binding.h"

static js_value is_latin1(js_env *env, const js_arg *arg) {
    chars text = arg[0].chars;
    uint16_t all = 0;
    for (size_t i = 0; text.wide && i < text.length; i++) all |= chars_at(text, i);
    return js_boolean(env, all <= UINT8_MAX);
}

static js_value write_text(js_env *env, const js_arg *arg) {
    if ((size_t)arg[2].integer > arg[1].bytes.length)
        return js_throw_out_of_range(env, "offset", "within the buffer", arg[2].value);
    encoding_write((encoding)arg[3].integer, arg[0].chars, bytes_slice(arg[1].bytes, arg[2].integer, arg[1].bytes.length));
    return js_undefined(env);
}

static js_value read_text(js_env *env, const js_arg *arg) {
    if (arg[1].integer > arg[2].integer || (size_t)arg[2].integer > arg[0].bytes.length)
        return js_throw_error(env, JS_ERROR, NULL, "Unable to deserialize cloned data.");
    return buffer_to_string(env, bytes_slice(arg[0].bytes, arg[1].integer, arg[2].integer), (encoding)arg[3].integer);
}

static const js_binding bindings[] = {
    {"isLatin1", is_latin1, {ARG_CHARS("string")}},
    {"write", write_text, {ARG_CHARS("string"), ARG_BYTES("bytes"), ARG_SIZE("start"), ARG_ENCODING("encoding")}},
    {"read", read_text, {ARG_BYTES("bytes"), ARG_SIZE("start"), ARG_SIZE("end"), ARG_ENCODING("encoding")}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(ENCODING_UTF8), JS_CONSTANT(ENCODING_UTF16LE), JS_CONSTANT(ENCODING_LATIN1), {0}};

JS_MODULE(cloneText, bindings, constants);
