/*
 * The one native function behind every binding. It takes no arguments: calls.js leaves them, with the binding's index, in the
 * properties of `frame`. It returns only primitives: an object is left in `frame.result`, and a marker returned in its place.
 */
#include "base/memory.h"
#include "engine/arguments.h"
#include "engine/interrupts.h"

/* The linker's names for the ends of the section that JS_MODULE fills. */
extern const js_module *const modules_start[] __asm__("__start_gyre_modules");
extern const js_module *const modules_end[] __asm__("__stop_gyre_modules");

static js_value frame_get(js_env *env, size_t field) {
    if (LIKELY(env->routes.cells)) return ((cell *)env->frame)->fields[field];
    return JSObjectGetProperty(env->context, env->frame, env->frame_keys[field], NULL);
}

static void frame_set(js_env *env, size_t field, js_value value) {
    JSObjectSetProperty(env->context, env->frame, env->frame_keys[field], value, kJSPropertyAttributeNone, NULL);
}

/* Clears the field, so that the frame keeps no argument alive. */
static js_value frame_take(js_env *env, size_t field) {
    js_value value = frame_get(env, field);
    if (LIKELY(env->routes.cells)) ((cell *)env->frame)->fields[field] = env->undefined;
    else frame_set(env, field, env->undefined);
    return value;
}

void js_frame_save(js_env *env, js_value *fields) {
    for (size_t i = 0; i < FRAME_SIZE; i++) fields[i] = frame_get(env, i);
}

void js_frame_restore(js_env *env, const js_value *fields) {
    for (size_t i = 0; i < FRAME_SIZE; i++) frame_set(env, i, fields[i]);
}

js_value js_async_context(js_env *env) {
    return frame_get(env, FRAME_CONTEXT);
}

void js_env_observe_blocking(js_env *env, void (*observer)(js_env *env, const char *binding, bool starting)) {
    env->blocking_observer = observer;
}

/* One that is handed its optional callback does its work elsewhere. */
static bool blocks(const js_entry *entry, const js_arg *args) {
    for (size_t i = 0; i < entry->arity; i++) {
        const js_parameter *parameter = &entry->binding->parameters[i];
        if (parameter->kind == JS_PARAMETER_FUNCTION && parameter->optional && args[i].given) return false;
    }
    return entry->binding->flags & BINDING_BLOCKS;
}

static js_value call_binding(js_env *env, const js_entry *entry, const js_arg *args) {
    const js_binding *binding = entry->binding;
    if (LIKELY(!env->blocking_observer) || !blocks(entry, args)) return binding->call(env, args);
    void (*observer)(js_env *, const char *, bool) = env->blocking_observer;
    observer(env, binding->name, true);
    js_value result = binding->call(env, args);
    observer(env, binding->name, false);
    return result;
}

static bool is_object(js_env *env, js_value value) {
    if (UNLIKELY(!env->routes.cells)) return JSValueIsObject(env->context, value);
    const cell *c = cell_of(value);
    return c && c->type >= CELL_FIRST_OBJECT;
}

static JSValueRef enter(js_env *env, JSValueRef *exception) {
    js_value index = frame_get(env, FRAME_INDEX);
    bool is_int32 = LIKELY(env->routes.cells) && LIKELY(cell_is_int32(index));
    js_entry entry = env->entries[is_int32 ? (uint32_t)(uintptr_t)index : (uint32_t)js_number_value(env, index)];
    js_arg args[JS_MOST_PARAMETERS];
    for (size_t i = 0; i < entry.arity; i++) args[i].value = frame_take(env, FRAME_ARGUMENTS + i);

    arena mark = env->scratch;
    js_value result = js_convert_arguments(env, &entry, args) ? call_binding(env, &entry, args) : NULL;
    arena_rewind(&env->scratch, mark);

    if (UNLIKELY(!result)) {
        *exception = js_catch(env);
        /* A call into a script that is being stopped may come back with no exception. */
        CHECK(*exception || js_is_interrupted(env));
        if (!*exception) *exception = env->undefined;
        return NULL;
    }
    if (!is_object(env, result)) return result;
    frame_set(env, FRAME_RESULT, result);
    return env->object_marker;
}

static JSValueRef on_lock_held_call(JSContextRef context, JSObjectRef object, JSType hint, JSValueRef *exception) {
    (void)context, (void)object, (void)hint;
    return enter(js_thread_env, exception);
}

static JSValueRef on_ordinary_call(JSContextRef context, JSObjectRef function, JSObjectRef receiver, size_t count,
                                   const JSValueRef arguments[], JSValueRef *exception) {
    (void)function, (void)receiver, (void)count, (void)arguments;
    /* The engine dropped its lock for this callback. One hold is cheaper than one for each API call. */
    JSLock(context);
    JSValueRef result = enter(js_thread_env, exception);
    JSUnlock(context);
    return result;
}

/* A function, or an object whose Symbol.toPrimitive method serves as one. */
static js_value make_trampoline(js_env *env) {
    if (!env->routes.lock_held_calls) return JSObjectMakeFunctionWithCallback(env->context, NULL, on_ordinary_call);
    JSClassRef class = JSClassCreate(&(JSClassDefinition){.convertToType = on_lock_held_call});
    js_value object = JSObjectMake(env->context, class, NULL);
    JSClassRelease(class);
    return object;
}

static js_entry add_entry(js_env *env, const js_binding *binding) {
    js_entry entry = {binding, 0};
    while (entry.arity < JS_MOST_PARAMETERS && binding->parameters[entry.arity].kind) entry.arity++;
    env->entries = memory_resize(env->entries, (env->entry_count + 1) * sizeof entry);
    return env->entries[env->entry_count++] = entry;
}

static const js_module *find_module(const char *name) {
    for (const js_module *const *module = modules_start; module < modules_end; module++)
        if (strcmp((*module)->name, name) == 0) return *module;
    return NULL;
}

/* Gives [constants, first index, name, arity, name, arity, ...]. */
static js_value describe_module(js_env *env, const js_arg *arg) {
    const js_module *module = find_module(arg[0].text);
    if (!module) return js_throw_error(env, JS_ERROR, NULL, "No such binding: %s", arg[0].text);
    for (size_t i = 0; i < COUNT_OF(module->libraries) && module->libraries[i]; i++) {
        const char *problem = library_load(module->libraries[i]);
        if (problem) return js_throw_error(env, JS_ERROR, "ERR_DLOPEN_FAILED", "%s", problem);
    }
    buf json = {0};
    buf_append_text(&json, "[{");
    for (const js_constant *c = module->constants; c && c->name; c++)
        buf_printf(&json, "%s\"%s\":%.17g", c == module->constants ? "" : ",", c->name, c->value);
    buf_printf(&json, "},%zu", env->entry_count);
    for (const js_binding *b = module->bindings; b && b->name; b++)
        buf_printf(&json, ",\"%s\",%zu", b->name, add_entry(env, b).arity);
    buf_append_byte(&json, ']');
    js_value description = js_parse_json(env, buf_bytes(&json));
    buf_free(&json);
    return description;
}

static js_value compile_embedded(js_env *env, const js_arg *arg) {
    return js_evaluate_embedded(env, arg[0].text);
}

/* calls.js knows these by their place. */
static const js_binding first_bindings[] = {
    {"describeModule", describe_module, {ARG_TEXT("name")}},
    {"compileEmbedded", compile_embedded, {ARG_TEXT("id")}},
};

void js_bindings_start(js_env *env) {
    static const char *const keys[FRAME_SIZE] = {"index", "context", "result", "a", "b", "c", "d",
                                                 "e",     "f",       "g",      "h", "i", "j"};
    for (size_t i = 0; i < FRAME_SIZE; i++) env->frame_keys[i] = js_key(env, keys[i]);
    for (size_t i = 0; i < COUNT_OF(first_bindings); i++) add_entry(env, &first_bindings[i]);

    js_value call = make_trampoline(env);
    js_value calls = js_object(env), start = NULL;
    if (js_call(env, js_evaluate_embedded(env, "engine/calls"), 1, &calls)) start = js_get(env, calls, "start");
    js_value slots = js_array_buffer_over(env, bytes_at(env->slots, sizeof env->slots), NULL, NULL);
    js_ref_set(env, &env->calls, js_call(env, start, 2, (js_value[]){call, slots}));
    CHECK(env->calls.value);
    env->frame = as_object(js_get(env, env->calls.value, "frame"));
    env->object_marker = js_get(env, env->calls.value, "objectMarker");
    js_probe_frame(env);
}

static js_value refuse(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_throw(env, env->undefined);
}

void js_bindings_stop(js_env *env) {
    static const js_binding refusal = {"refuse", refuse};
    for (size_t i = 0; i < env->entry_count; i++) env->entries[i] = (js_entry){&refusal};
}

js_value js_env_calls(js_env *env) {
    return env->calls.value;
}
