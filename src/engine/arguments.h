#pragma once

#include "engine/cells.h"

bool js_convert_arguments_slowly(js_env *env, const js_entry *entry, js_arg *args, size_t first);

/* The common cases, read straight from the engine's cells. False leaves the argument to the general conversion. */
static inline bool js_convert_quickly(const js_parameter *parameter, js_arg *arg) {
    js_value value = arg->value;
    const cell *c = cell_of(value);
    arg->given = true;
    switch (parameter->kind) {
    case JS_PARAMETER_VALUE: return true;
    case JS_PARAMETER_INTEGER:
        arg->integer = (int32_t)(uintptr_t)value;
        return cell_is_int32(value) && arg->integer >= parameter->least && arg->integer <= parameter->most;
    case JS_PARAMETER_NUMBER: arg->number = cell_number(value); return cell_is_number(value);
    case JS_PARAMETER_CHARS: return c && c->type == CELL_STRING && cell_chars(c, &arg->chars);
    case JS_PARAMETER_BYTES:
    case JS_PARAMETER_DATA: return cell_bytes(value, &arg->bytes) && arg->bytes.data;
    default: return false;
    }
}

/* Fills in `args`, whose `value` fields are set, or throws. */
static inline bool js_convert_arguments(js_env *env, const js_entry *entry, js_arg *args) {
    size_t i = 0;
    if (LIKELY(env->routes.cells))
        while (i < entry->arity && js_convert_quickly(&entry->binding->parameters[i], &args[i])) i++;
    return i == entry->arity || js_convert_arguments_slowly(env, entry, args, i);
}
