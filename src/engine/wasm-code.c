/* See handover.h. */
#include "engine/handover.h"
#include "engine/internals.h"

static char *structure_of(js_value object) {
    return *(char *const *)(engine_config + CONFIG_STRUCTURE_BASE) + cell_of(object)->structure;
}

static bool is_module(js_env *env, js_value value) {
    return js_knows_internals(env) && engine_config && wasm_module_create && JSValueIsObject(env->context, value) &&
           *(const void **)(structure_of(value) + STRUCTURE_CLASS) == wasm_module_class;
}

js_wasm_code *js_wasm_code_retain(js_wasm_code *code) {
    atomic_fetch_add((atomic_uint *)code, 1);
    return code;
}

js_wasm_code *js_wasm_code_of(js_env *env, js_value value) {
    return is_module(env, value) ? js_wasm_code_retain((js_wasm_code *)cell_of(value)->fields[0]) : NULL;
}

js_value js_wasm_code_receive(js_env *env, js_wasm_code *code) {
    js_value sample = js_handover_helper(env, "emptyModule", env->undefined);
    if (!sample) return NULL;
    if (!is_module(env, sample)) return js_throw_error(env, JS_TYPE_ERROR, NULL, "WebAssembly.Module has been replaced");
    void *reference = code;
    return wasm_module_create(vm_of(env), structure_of(sample), &reference);
}
