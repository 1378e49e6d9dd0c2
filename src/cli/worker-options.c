/* The options, for scripts: a worker's execArgv and NODE_OPTIONS are read as the command line is. */
#include <stdlib.h>

#include "cli/options.h"
#include "engine/binding.h"

/* `words` has a NUL after each. Gives the options, or a complaint as a string. */
static js_value parse(js_env *env, const js_arg *arg) {
    bytes text = arg[0].bytes;
    char **words = arena_allocate(js_scratch(env), (text.length + 1) * sizeof *words), **end = words;
    for (size_t at = 0; at < text.length; at += strlen(*end++) + 1) *end = (char *)text.data + at;
    *end = NULL;

    char *complaint = NULL;
    size_t length = 0;
    FILE *complaints = open_memstream(&complaint, &length);
    if (!complaints) return js_throw_out_of_memory(env);
    buf json = {0};
    command_line line = {0};
    bool valid = options_parse_with(words, arg[1].text, complaints, &line) == COMMAND_RUN;
    if (valid) options_write_settings(&line, "", &json);
    options_free(&line);
    fclose(complaints);
    js_value result =
        valid ? js_get(env, js_parse_json(env, buf_bytes(&json)), "options") : js_string(env, bytes_at(complaint, length));
    buf_free(&json);
    free(complaint);
    return result;
}

static js_value allowed_in_environment(js_env *env, const js_arg *arg) {
    const option *o = option_named(arg[0].bytes);
    return js_boolean(env, o && !o->command_line_only);
}

/* Undefined past the last. */
static js_value name_at(js_env *env, const js_arg *arg) {
    const option *o = option_at((size_t)arg[0].integer);
    return o ? js_text(env, o->name) : js_undefined(env);
}

static const js_binding bindings[] = {
    {"parse", parse, {ARG_TEXT("words"), ARG_TEXT("NODE_OPTIONS", OPTIONAL)}},
    {"allowedInEnvironment", allowed_in_environment, {ARG_TEXT("name")}},
    {"nameAt", name_at, {ARG_UINT32("index")}},
    {0},
};

JS_MODULE(options, bindings);
