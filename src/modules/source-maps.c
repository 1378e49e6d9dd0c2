#include "engine/binding.h"
#include "syntax/mappings.h"

static js_value decode_mappings(js_env *env, const js_arg *arg) {
    return js_array_buffer(env, mappings_decode(arg[0].bytes));
}

/* Leaves the fields of the mapping in the slots. */
static js_value find_mapping(js_env *env, const js_arg *arg) {
    const mapping *found = mappings_find(arg[0].bytes, (int32_t)arg[1].integer, (int32_t)arg[2].integer);
    if (!found) return js_boolean(env, false);
    const double fields[] = {found->line,          found->column,          found->source,
                             found->original_line, found->original_column, found->name};
    memcpy(js_slots(env), fields, sizeof fields);
    return js_boolean(env, true);
}

static const js_binding bindings[] = {
    {"decodeMappings", decode_mappings, {ARG_DATA("payload.mappings")}},
    {"findMapping", find_mapping, {ARG_BYTES("mappings"), ARG_INT32("lineOffset"), ARG_INT32("columnOffset")}},
    {0},
};

JS_MODULE(mappings, bindings);
