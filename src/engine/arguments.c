/* Checks and converts what JS passed to a binding. */
#include "engine/arguments.h"

#include <inttypes.h>
#include <math.h>

static bool convert_number(js_env *env, const js_parameter *parameter, js_arg *arg) {
    double number = js_number_value(env, arg->value);
    if (isnan(number) && !JSValueIsNumber(env->context, arg->value))
        return js_throw_arg_type(env, parameter->name, "number", arg->value);
    if (parameter->kind == JS_PARAMETER_NUMBER) {
        arg->number = number;
        return true;
    }
    if (!isfinite(number) || number != trunc(number))
        return js_throw_out_of_range(env, parameter->name, "an integer", arg->value);
    if (number < (double)parameter->least || number > (double)parameter->most) {
        const char *range = arena_printf(&env->scratch, ">= %" PRId32 " && <= %" PRId64, parameter->least, parameter->most);
        return js_throw_out_of_range(env, parameter->name, range, arg->value);
    }
    arg->integer = (int64_t)number;
    return true;
}

static bool is_string(js_env *env, js_value value) {
    return JSValueIsString(env->context, value);
}

static bool convert_text(js_env *env, js_value string, js_arg *arg) {
    if (!js_utf8(env, string, &arg->bytes)) return false;
    arg->text = arena_copy_text(&env->scratch, arg->bytes);
    return true;
}

static bool convert_path(js_env *env, const js_parameter *parameter, js_arg *arg) {
    if (is_string(env, arg->value)) {
        if (!convert_text(env, arg->value, arg)) return false;
        if (strlen(arg->text) == arg->bytes.length) return true;
    }
    /* A URL, a Buffer, or something to refuse. */
    js_value path = js_call_error_hook(env, "toPath", 2, (js_value[]){arg->value, js_text(env, parameter->name)});
    if (!path) return false;
    if (!js_bytes(env, path, &arg->bytes)) return convert_text(env, path, arg);
    arg->text = arena_copy_text(&env->scratch, arg->bytes);
    return true;
}

static bool convert(js_env *env, const js_parameter *parameter, js_arg *arg) {
    js_value value = arg->value;
    const char *expected = "string";
    switch ((js_parameter_kind)parameter->kind) {
    case JS_PARAMETER_NONE:
    case JS_PARAMETER_VALUE: return true;
    case JS_PARAMETER_BOOL: arg->boolean = js_is_truthy(env, value); return true;
    case JS_PARAMETER_NUMBER:
    case JS_PARAMETER_INTEGER: return convert_number(env, parameter, arg);
    case JS_PARAMETER_PATH: return convert_path(env, parameter, arg);
    case JS_PARAMETER_CHARS:
        if (is_string(env, value)) return js_chars(env, value, &arg->chars);
        break;
    case JS_PARAMETER_TEXT:
        if (is_string(env, value)) return convert_text(env, value, arg);
        break;
    case JS_PARAMETER_DATA:
        if (is_string(env, value)) return js_utf8(env, value, &arg->bytes);
        if (js_bytes(env, value, &arg->bytes)) return true;
        expected = "string|Buffer|TypedArray|DataView";
        break;
    case JS_PARAMETER_BYTES:
        if (js_bytes(env, value, &arg->bytes)) return true;
        expected = "Buffer|TypedArray|DataView";
        break;
    case JS_PARAMETER_FUNCTION:
        if (js_is_function(env, value)) return true;
        expected = "function";
        break;
    case JS_PARAMETER_NATIVE:
        arg->native = js_native_pointer(env, value, parameter->type);
        arg->given = arg->native;
        return arg->given || parameter->optional ||
               js_throw_error(env, JS_ERROR, "ERR_INVALID_STATE", "Invalid state: \"%s\" is not an open %s", parameter->name,
                              parameter->type->name);
    }
    return js_throw_arg_type(env, parameter->name, expected, value);
}

static bool convert_if_given(js_env *env, const js_parameter *parameter, js_arg *arg) {
    arg->given = !parameter->optional || (arg->value != env->undefined && !JSValueIsNull(env->context, arg->value));
    if (arg->given) return convert(env, parameter, arg);
    arg->chars = (chars){0};
    return true;
}

static bool borrows(const js_parameter *parameter) {
    return parameter->kind == JS_PARAMETER_CHARS || parameter->kind == JS_PARAMETER_BYTES ||
           parameter->kind == JS_PARAMETER_DATA || parameter->kind == JS_PARAMETER_NATIVE;
}

bool js_convert_arguments_slowly(js_env *env, const js_entry *entry, js_arg *args, size_t first) {
    const js_parameter *parameters = entry->binding->parameters;
    bool ran_script = false;
    for (size_t i = first; i < entry->arity; i++) {
        ran_script |= parameters[i].kind == JS_PARAMETER_PATH && !is_string(env, args[i].value);
        if (!convert_if_given(env, &parameters[i], &args[i])) return false;
    }
    /* A path's getters may have freed what other arguments borrowed. */
    for (size_t i = 0; ran_script && i < entry->arity; i++)
        if (borrows(&parameters[i]) && !convert_if_given(env, &parameters[i], &args[i])) return false;
    return true;
}
