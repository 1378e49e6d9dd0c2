/* Names and messages of system errors. */
#include "runtime/runtime.h"

/* Gives [[number, name, message], ...]. */
static js_value all_errors(js_env *env, const js_arg *arg) {
    (void)arg;
#define ROW(name, message) {UV_##name, #name, message},
    static const struct {
        int number;
        const char *name, *message;
    } errors[] = {UV_ERRNO_MAP(ROW)};
    buf json = {0};
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        buf_printf(&json, "%c[%d,\"%s\",\"%s\"]", i ? ',' : '[', errors[i].number, errors[i].name, errors[i].message);
    buf_append_byte(&json, ']');
    js_value rows = js_parse_json(env, buf_bytes(&json));
    buf_free(&json);
    return rows;
}

static const js_binding bindings[] = {
    {"all", all_errors},
    {0},
};

JS_MODULE(errors, bindings);
