/*
 * JavaScript values, for everything above engine/. A js_env belongs to one thread.
 *
 * A function that can throw returns NULL or false, and leaves the exception pending in the js_env. Return NULL from a binding
 * to pass it on, or take it with js_catch. The collector sees values on the C stack, but not in the heap: there, use js_ref.
 */
#pragma once

#include "base/arena.h"
#include "base/utf8.h"

typedef struct js_env js_env;
typedef const struct OpaqueJSValue *js_value;

typedef enum { JS_UNDEFINED, JS_NULL, JS_BOOLEAN, JS_NUMBER, JS_STRING, JS_OBJECT, JS_SYMBOL, JS_BIGINT } js_type;

/* As in Node. A longer string throws ERR_STRING_TOO_LONG. */
enum { JS_LONGEST_STRING = 0x1FFFFFE8 };

#define JS_LARGEST_INTEGER INT64_C(9007199254740991)
#define JS_LARGEST_BUFFER (UINT64_C(1) << 32)

/* Expands to the `count, values` pair that calls take. */
#define JS_VALUES(...) COUNT_OF(((js_value[]){__VA_ARGS__})), ((js_value[]){__VA_ARGS__})

/* Memory that lasts until the running binding returns or, outside a binding, until the loop next turns. */
arena *js_scratch(js_env *env);

/* Numbers shared with JS, which sees them as `binding(...).slots` and reads them before anything else runs. */
enum { JS_SLOT_COUNT = 64 };
double *js_slots(js_env *env);

/* Primitives */

js_value js_undefined(js_env *env);
js_value js_null(js_env *env);
js_value js_boolean(js_env *env, bool value);
js_value js_number(js_env *env, double value);
js_value js_bigint(js_env *env, int64_t value);
js_value js_bigint_unsigned(js_env *env, uint64_t value);

js_type js_type_of(js_env *env, js_value value);
bool js_is_function(js_env *env, js_value value);
bool js_is_array(js_env *env, js_value value);
bool js_is_same(js_env *env, js_value a, js_value b);
bool js_is_truthy(js_env *env, js_value value);

/* These run no JS: what is not a number gives NaN, and what is not a bigint gives 0. A bigint wraps to 64 bits. */
double js_number_value(js_env *env, js_value value);
uint64_t js_bigint_value(js_env *env, js_value value);

/* Strings. Making one copies the text. */

js_value js_string(js_env *env, bytes utf8);
js_value js_string_of_chars(js_env *env, chars text);

static inline js_value js_text(js_env *env, const char *utf8) {
    return js_string(env, bytes_of_text(utf8));
}

static inline js_value js_string_latin1(js_env *env, bytes latin1) {
    return js_string_of_chars(env, (chars){latin1.data, latin1.length, false});
}

/* The cheapest way to make a tree of plain data. */
js_value js_parse_json(js_env *env, bytes utf8);

/* Borrows a string's code units, until JS next runs or the scratch arena is rewound. Any string may be wide. */
bool js_chars(js_env *env, js_value string, chars *out);

/* Borrows a string as UTF-8, for as long as js_chars does. ASCII is not copied, so no NUL follows it. */
bool js_utf8(js_env *env, js_value string, bytes *out);

/* Binary data */

/* Borrows the bytes of a typed array, DataView or buffer until JS next runs. False, with nothing thrown, for other values. */
bool js_bytes(js_env *env, js_value value, bytes *out);

/* An ArrayBuffer that owns the buf's memory. JS makes a Buffer of it. */
js_value js_array_buffer(js_env *env, buf data);
js_value js_array_buffer_copy(js_env *env, bytes data);

/* An ArrayBuffer over memory that C owns. `release`, which may be NULL, runs on any thread once JS is done with it. */
js_value js_array_buffer_over(js_env *env, bytes data, void (*release)(void *data, void *context), void *context);

/* Objects and calls. Any of these may run JS. Given NULL for a value, they pass the pending exception on. Names are literals.
 */

js_value js_global(js_env *env);
js_value js_object(js_env *env);
js_value js_array(js_env *env, size_t count, const js_value *items);
js_value js_get(js_env *env, js_value object, const char *name);
js_value js_get_index(js_env *env, js_value object, uint32_t index);
bool js_set(js_env *env, js_value object, const char *name, js_value value);
bool js_set_index(js_env *env, js_value object, uint32_t index, js_value value);

/* A plain call, with no checkpoint after it. A callback from the loop goes through runtime_dispatch instead. */
js_value js_call(js_env *env, js_value function, size_t count, const js_value *arguments);

/* Runs a classic script in the main realm and returns its value. */
js_value js_evaluate(js_env *env, bytes utf8, const char *url);

/* Throws the SyntaxError that running the script would. */
bool js_check_syntax(js_env *env, bytes utf8, const char *url);

/* References. All zeroes is an empty one. */

typedef struct {
    js_value value;
} js_ref;

/* Keeps `value` alive in place of what `ref` held. */
void js_ref_set(js_env *env, js_ref *ref, js_value value);
void js_ref_drop(js_env *env, js_ref *ref);

/* Bytes that stay put while another thread or the kernel uses them. All zeroes is an empty pin; drop it through `owner`. */
typedef struct {
    bytes data;
    js_ref owner;
} js_pin;

/* `value` is one that js_bytes accepts. Throws if its buffer could shrink. Copying is cheaper below a few kilobytes. */
bool js_pin_set(js_env *env, js_pin *pin, js_value value);

/* Native objects: a C pointer behind an opaque JS object */

typedef struct {
    const char *name;
    /* Runs when the object is collected or the engine ends, unless it was detached. It must not use the js_env. */
    void (*finalize)(void *pointer);
} js_native_type;

js_value js_native(js_env *env, const js_native_type *type, void *pointer);

/* NULL if `value` is not of that type, or has been detached. */
void *js_native_pointer(js_env *env, js_value value, const js_native_type *type);

/* From now on the object holds no pointer, so a later call finds nothing rather than freed memory. */
void js_native_detach(js_env *env, js_value value);

/* Tells the collector of memory that it cannot see. */
void js_report_memory(js_env *env, size_t size);

/* Exceptions. Each js_throw function returns NULL. The errors are made by runtime/errors.js. */

typedef enum { JS_ERROR, JS_TYPE_ERROR, JS_RANGE_ERROR, JS_SYNTAX_ERROR, JS_URI_ERROR } js_error_kind;

js_value js_throw(js_env *env, js_value error);

/* `code` may be NULL. */
PRINTF_LIKE(4, 5) js_value js_throw_error(js_env *env, js_error_kind kind, const char *code, const char *format, ...);

/* `error` is a negative errno or libuv error. `path` and `destination` may be NULL. */
js_value js_throw_errno(js_env *env, int error, const char *syscall, const char *path, const char *destination);

/* `expected` lists types and classes with bars between them: "string|Buffer". */
js_value js_throw_arg_type(js_env *env, const char *name, const char *expected, js_value actual);
js_value js_throw_out_of_range(js_env *env, const char *name, const char *range, js_value actual);
js_value js_throw_out_of_memory(js_env *env);

/* Takes the pending exception, or returns NULL if there is none. */
js_value js_catch(js_env *env);
