/* JS has checked the offsets, but a view may have shrunk since, or lied about its length: each range is clamped here. */
#include "base/search.h"
#include "base/vector.h"
#include "builtins/buffer/text.h"

#define ARG_RANGE(name) ARG_BYTES(name), ARG_SIZE("start"), ARG_SIZE("end")

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bytes range_of(const js_arg *arg) {
    size_t end = smaller((size_t)arg[2].integer, arg[0].bytes.length);
    return bytes_slice(arg[0].bytes, smaller((size_t)arg[1].integer, end), end);
}

/* A buffer that has once been pinned can never be detached. */
static js_value prevent_detaching(js_env *env, const js_arg *arg) {
    js_pin pin = {0};
    if (!js_pin_set(env, &pin, arg[0].value)) return NULL;
    js_ref_drop(env, &pin.owner);
    return js_undefined(env);
}

static js_value misalignment(js_env *env, const js_arg *arg) {
    return js_number(env, (double)((uintptr_t)arg[0].bytes.data % (uintptr_t)arg[1].integer));
}

static js_value to_string(js_env *env, const js_arg *arg) {
    return buffer_to_string(env, range_of(arg), (encoding)arg[3].integer);
}

static js_value write_string(js_env *env, const js_arg *arg) {
    return js_number(env, (double)encoding_write((encoding)arg[3].integer, arg[4].chars, range_of(arg)));
}

static js_value byte_length(js_env *env, const js_arg *arg) {
    return js_number(env, (double)encoding_byte_length((encoding)arg[1].integer, arg[0].chars));
}

static js_value string_length(js_env *env, const js_arg *arg) {
    return js_number(env, (double)encoding_string_length((encoding)arg[1].integer, arg[0].bytes));
}

static js_value order_of(js_env *env, bytes a, bytes b) {
    int order = memcmp(a.data, b.data, smaller(a.length, b.length));
    return js_number(env, order ? (order > 0) - (order < 0) : (a.length > b.length) - (a.length < b.length));
}

static js_value compare(js_env *env, const js_arg *arg) {
    return order_of(env, arg[0].bytes, arg[1].bytes);
}

static js_value compare_ranges(js_env *env, const js_arg *arg) {
    return order_of(env, range_of(arg), range_of(arg + 3));
}

static js_value copy(js_env *env, const js_arg *arg) {
    bytes source = range_of(arg), target = arg[3].bytes;
    size_t start = smaller((size_t)arg[4].integer, target.length), count = smaller(source.length, target.length - start);
    memmove(target.data + start, source.data, count);
    return js_number(env, (double)count);
}

/* False if the pattern is empty. */
static js_value fill(js_env *env, const js_arg *arg) {
    bytes target = range_of(arg), pattern;
    if (!buffer_to_bytes(env, arg[4].value, (encoding)arg[3].integer, &pattern)) return NULL;
    if (pattern.length == 0) return js_boolean(env, false);
    size_t filled = smaller(pattern.length, target.length);
    memmove(target.data, pattern.data, filled);
    for (; filled < target.length; filled *= 2)
        memcpy(target.data + filled, target.data, smaller(filled, target.length - filled));
    return js_boolean(env, true);
}

/* A match starts at or after `from` (at or before it, going backward), and lies before `end`. */
static js_value search(js_env *env, const js_arg *arg) {
    bytes haystack = arg[0].bytes, needle;
    encoding kind = (encoding)arg[3].integer;
    bool backward = arg[5].integer;
    if (!buffer_to_bytes(env, arg[4].value, kind, &needle)) return NULL;
    haystack.length = smaller(haystack.length, (size_t)arg[2].integer);
    size_t from = smaller(arg[1].integer < 0 ? 0 : (size_t)arg[1].integer, haystack.length);
    if (needle.length == 0) return js_number(env, (double)from);

    size_t unit = kind == ENCODING_UTF16LE ? 2 : 1;
    from &= ~(unit - 1);
    needle.length &= ~(unit - 1);
    if (needle.length == 0 || (backward && arg[1].integer < 0)) return js_number(env, -1);
    if (backward) haystack.length = smaller(haystack.length, from + needle.length);
    if (backward) return js_number(env, (double)search_last(haystack, needle, unit));
    ssize_t found = search_first(bytes_slice(haystack, from, haystack.length), needle, unit);
    return js_number(env, found < 0 ? -1 : (double)(from + (size_t)found));
}

static js_value search_byte(js_env *env, const js_arg *arg) {
    bytes range = range_of(arg);
    const uint8_t *match = (arg[4].integer ? memrchr : memchr)(range.data, (int)arg[3].integer, range.length);
    return js_number(env, match ? (double)(match - arg[0].bytes.data) : -1);
}

#define REVERSE_WORDS(bits) \
    for (size_t i = 0; i < data.length / sizeof(uint##bits##_t); i++) { \
        uint##bits##_t word; \
        memcpy(&word, data.data + i * sizeof word, sizeof word); \
        word = __builtin_bswap##bits(word); \
        memcpy(data.data + i * sizeof word, &word, sizeof word); \
    }

VECTORIZED static void reverse_words(bytes data, int64_t size) {
    if (size == 2) REVERSE_WORDS(16)
    if (size == 4) REVERSE_WORDS(32)
    if (size == 8) REVERSE_WORDS(64)
}

static js_value swap(js_env *env, const js_arg *arg) {
    reverse_words(arg[0].bytes, arg[1].integer);
    return js_undefined(env);
}

static js_value is_utf8(js_env *env, const js_arg *arg) {
    return js_boolean(env, utf8_is_valid(arg[0].bytes));
}

static js_value is_ascii(js_env *env, const js_arg *arg) {
    return js_boolean(env, utf8_is_ascii(arg[0].bytes));
}

static const js_binding bindings[] = {
    {"preventDetaching", prevent_detaching, {ARG_VALUE}},
    {"misalignment", misalignment, {ARG_BYTES("buffer"), ARG_INTEGER(1, INT32_MAX, "alignment")}},
    {"toString", to_string, {ARG_RANGE("buffer"), ARG_ENCODING("encoding")}},
    {"write", write_string, {ARG_RANGE("buffer"), ARG_ENCODING("encoding"), ARG_CHARS("string")}},
    {"byteLength", byte_length, {ARG_CHARS("string"), ARG_ENCODING("encoding")}},
    {"stringLength", string_length, {ARG_BYTES("input"), ARG_ENCODING("encoding")}},
    {"compare", compare, {ARG_BYTES("buf1"), ARG_BYTES("buf2")}},
    {"compareRanges", compare_ranges, {ARG_RANGE("source"), ARG_RANGE("target")}},
    {"copy", copy, {ARG_RANGE("source"), ARG_BYTES("target"), ARG_SIZE("targetStart")}},
    {"fill", fill, {ARG_RANGE("buffer"), ARG_ENCODING("encoding"), ARG_VALUE}},
    {"search",
     search,
     {ARG_BYTES("buffer"), ARG_INTEGER(-1, JS_LARGEST_INTEGER, "from"), ARG_SIZE("end"), ARG_ENCODING("encoding"), ARG_VALUE,
      ARG_INTEGER(0, 1, "backward")}},
    {"searchByte", search_byte, {ARG_RANGE("buffer"), ARG_INTEGER(0, 255, "value"), ARG_INTEGER(0, 1, "backward")}},
    {"swap", swap, {ARG_BYTES("buffer"), ARG_INTEGER(2, 8, "size")}},
    {"isUtf8", is_utf8, {ARG_BYTES("input")}},
    {"isAscii", is_ascii, {ARG_BYTES("input")}},
    {0},
};

JS_MODULE(buffer, bindings);
