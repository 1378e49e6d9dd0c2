/* The binding of util.parseEnv. */
#include "formats/env_file.h"

#include "engine/binding.h"

/* Returns [name, value] pairs, in the file's order. */
static js_value parse(js_env *env, const js_arg *arg) {
    buf json = {0}, value = {0};
    bytes text = arg[0].bytes, name;
    buf_append_byte(&json, '[');
    while (env_file_next(&text, &name, &value)) {
        buf_append_text(&json, json.length > 1 ? ",[" : "[");
        buf_append_json(&json, name);
        buf_append_byte(&json, ',');
        buf_append_json(&json, buf_bytes(&value));
        buf_append_byte(&json, ']');
    }
    buf_append_byte(&json, ']');
    js_value pairs = js_parse_json(env, buf_bytes(&json));
    buf_free(&json);
    buf_free(&value);
    return pairs;
}

static const js_binding bindings[] = {
    {"parse", parse, {ARG_DATA("content")}},
    {0},
};

JS_MODULE(env_file, bindings);
