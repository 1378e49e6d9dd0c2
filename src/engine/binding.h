/*
 * C functions that builtins call. A binding declares its arguments; one trampoline checks them, converts them, throws Node's
 * errors and frees temporaries. What an argument borrows is valid until the binding runs JS or returns.
 */
#pragma once

#include "base/library.h"
#include "engine/js.h"

enum { JS_MOST_PARAMETERS = 10 };

typedef enum {
    JS_PARAMETER_NONE,
    JS_PARAMETER_VALUE,
    JS_PARAMETER_BOOL,
    JS_PARAMETER_NUMBER,
    JS_PARAMETER_INTEGER,
    JS_PARAMETER_CHARS,
    JS_PARAMETER_TEXT,
    JS_PARAMETER_PATH,
    JS_PARAMETER_BYTES,
    JS_PARAMETER_DATA,
    JS_PARAMETER_FUNCTION,
    JS_PARAMETER_NATIVE,
} js_parameter_kind;

/* It is kept small, since every page of the tables that hold it is relocated at start-up. */
typedef struct {
    const char *name;
    bool optional; /* undefined and null pass, and so does a detached native object; the argument is then all zeroes */
    uint8_t kind;
    int32_t least;
    union {
        int64_t most;
        const js_native_type *type;
    };
} js_parameter;

/* Each takes the name that errors use and, to make it optional, OPTIONAL. The comment names the js_arg field to read. */
/* clang-format off */
#define OPTIONAL true
#define ARG_VALUE {.kind = JS_PARAMETER_VALUE} /* value */
#define ARG_BOOL {.kind = JS_PARAMETER_BOOL} /* boolean: any value's truth */
#define ARG_NUMBER(...) {__VA_ARGS__, .kind = JS_PARAMETER_NUMBER} /* number */
#define ARG_INTEGER(low, high, ...) {__VA_ARGS__, .kind = JS_PARAMETER_INTEGER, .least = (low), .most = (high)} /* integer */
#define ARG_INT32(...) ARG_INTEGER(INT32_MIN, INT32_MAX, __VA_ARGS__)
#define ARG_UINT32(...) ARG_INTEGER(0, UINT32_MAX, __VA_ARGS__)
#define ARG_SIZE(...) ARG_INTEGER(0, JS_LARGEST_INTEGER, __VA_ARGS__)
#define ARG_FD(...) ARG_INTEGER(0, INT32_MAX, __VA_ARGS__)
#define ARG_CHARS(...) {__VA_ARGS__, .kind = JS_PARAMETER_CHARS} /* chars: a string, not copied */
#define ARG_TEXT(...) {__VA_ARGS__, .kind = JS_PARAMETER_TEXT} /* text, bytes: UTF-8 and a NUL */
#define ARG_PATH(...) {__VA_ARGS__, .kind = JS_PARAMETER_PATH} /* text, bytes: string, Buffer or URL */
#define ARG_BYTES(...) {__VA_ARGS__, .kind = JS_PARAMETER_BYTES} /* bytes: a view or a buffer */
#define ARG_DATA(...) {__VA_ARGS__, .kind = JS_PARAMETER_DATA} /* bytes: those, or a string's UTF-8 */
#define ARG_FUNCTION(...) {__VA_ARGS__, .kind = JS_PARAMETER_FUNCTION} /* value */
#define ARG_NATIVE(native_type, ...) {__VA_ARGS__, .kind = JS_PARAMETER_NATIVE, .type = (native_type)} /* native */
/* clang-format on */

typedef struct {
    js_value value; /* as it was passed */
    bool given;     /* false for an optional argument that was left out */
    union {
        chars chars;
        bytes bytes;
        const char *text;
        bool boolean;
        double number;
        int64_t integer;
        void *native;
    };
} js_arg;

/* BINDING_BLOCKS: the call may take long, so it is timed while someone watches the loop. */
enum { BINDING_BLOCKS = 1 };

typedef struct {
    const char *name;
    js_value (*call)(js_env *env, const js_arg *arg);
    js_parameter parameters[JS_MOST_PARAMETERS];
    unsigned flags;
} js_binding;

typedef struct {
    const char *name;
    double value;
} js_constant;

/* clang-format off */
#define JS_CONSTANT(name) {#name, name}
/* clang-format on */

/* What `binding(name)` gives JS: the functions, `constants` and `slots`. Both tables end with {0}. */
typedef struct {
    const char *name;
    const js_binding *bindings;
    const js_constant *constants;
    library *libraries[2]; /* loaded before any of the functions can run */
} js_module;

/* JS_MODULE(os, os_bindings); registers a module. The linker gathers them, so there is no list to keep. */
#define JS_MODULE(id, ...) \
    static const js_module id##_module = {#id, __VA_ARGS__}; \
    __attribute__((used, section("gyre_modules"))) static const js_module *const id##_module_entry = &id##_module
