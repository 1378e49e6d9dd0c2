/* Checks the undocumented behaviour that gyre leans on. No check follows a pointer that an earlier one has not vouched for. */
#include <stdlib.h>

#include "engine/cells.h"

enum {
    SAMPLE_OBJECT,
    SAMPLE_PROMISE,
    SAMPLE_RESIZABLE,
    SAMPLE_BUFFER,
    SAMPLE_FIRST_VIEW,
    SAMPLE_COUNT = SAMPLE_FIRST_VIEW + 5
};

static const char samples_source[] =
    "(b => [{a: 7, b: -2.5, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0, i: 0, j: 0, k: 0, l: 0, m: 9}, (async () => 5)(),"
    "new Uint8Array(new ArrayBuffer(1, {maxByteLength: 2})), b,"
    "new Int8Array(b, 8), new Uint8Array(b, 8), new Float32Array(b, 8), new Float64Array(b, 8), new DataView(b, 8)"
    "])(new ArrayBuffer(24))";

static bool holds_number(js_value value, double number) {
    return cell_is_number(value) && cell_number(value) == number;
}

static bool objects_match(js_env *env, js_value samples) {
    const cell *object = cell_of(js_get_index(env, samples, SAMPLE_OBJECT));
    const cell *promise = cell_of(js_get_index(env, samples, SAMPLE_PROMISE));
    return object && promise && !cell_of(env->undefined) && object->type >= CELL_FIRST_OBJECT &&
           holds_number(object->fields[0], 7) && holds_number(object->fields[1], -2.5) &&
           holds_number(object->fields[FRAME_SIZE - 1], 9) && cell_is_int32(promise->fields[0]) &&
           ((int)cell_number(promise->fields[0]) & (CELL_PROMISE_STATE | CELL_PROMISE_HANDLED)) == 1 &&
           holds_number(promise->fields[1], 5);
}

static bool views_match(js_env *env, js_value samples) {
    js_value buffer = js_get_index(env, samples, SAMPLE_BUFFER);
    uint8_t *start = JSObjectGetArrayBufferBytesPtr(env->context, as_object(buffer), NULL);
    bytes seen;
    for (uint32_t i = SAMPLE_FIRST_VIEW; i < SAMPLE_COUNT; i++)
        if (!cell_bytes(js_get_index(env, samples, i), &seen) || seen.data != start + 8 || seen.length != 16) return false;
    return !cell_bytes(buffer, &seen) && !cell_bytes(js_get_index(env, samples, SAMPLE_RESIZABLE), &seen);
}

static bool string_matches(js_env *env, const char *sample, size_t length, bool wide) {
    JSStringRef made = JSStringCreateWithUTF8CString(sample);
    js_value value = JSValueMakeString(env->context, made);
    JSStringRef shared = JSValueToStringCopy(env->context, value, NULL);
    const cell *string = cell_of(value);
    const cell_api_string *header = (const cell_api_string *)shared;
    chars seen;
    bool matches = string && string->type == CELL_STRING && header->references == 1 && header->text == string->storage &&
                   ((const cell_api_string *)made)->text != header->text && header->text->length == length &&
                   header->text->data == (const char *)header->text + offsetof(cell_text, flags) + sizeof(uint32_t) &&
                   cell_chars(string, &seen) && seen.wide == wide && chars_at(seen, 1) == sample[1];
    JSStringRelease(made);
    JSStringRelease(shared);
    return matches;
}

static bool borrowed_strings_are_copied(js_env *env) {
    /* Static, so that an engine which did keep a pointer to them would hold a valid one. */
    static const char sample[] = "borrowed";
    static _Thread_local api_string string;
    js_value value = JSValueMakeString(env->context, cell_borrow_string(&string, (chars){sample, strlen(sample), false}));
    chars seen;
    return cell_chars(cell_of(value), &seen) && seen.data != sample && !seen.wide &&
           bytes_equal(bytes_at(seen.data, seen.length), BYTES("borrowed"));
}

static bool cells_match(js_env *env) {
    js_value samples = js_evaluate_literal(env, samples_source);
    return objects_match(env, samples) && views_match(env, samples) && string_matches(env, "narrow", 6, false) &&
           string_matches(env, "wide \xE2\x82\xAC", 6, true) && borrowed_strings_are_copied(env);
}

/* Inside every other kind of callback the lock has been dropped, and releasing it again runs no microtask. */
static JSValueRef release_lock_briefly(JSContextRef context, JSObjectRef object, JSType hint, JSValueRef *exception) {
    (void)object, (void)hint, (void)exception;
    JSUnlock(context);
    JSLock(context);
    return JSValueMakeUndefined(context);
}

static bool lock_held_calls_drain(js_env *env) {
    js_value test = js_evaluate_literal(env, "drain => { let ran; (async () => { ran = await 1; })(); drain(); return ran; }");
    js_value drain = js_lock_held_function(env, release_lock_briefly);
    JSValueProtect(env->context, test);
    JSValueProtect(env->context, drain);
    /* This leaves the call's own hold as the only one. */
    JSUnlock(env->context);
    js_value ran = JSObjectCallAsFunction(env->context, as_object(test), NULL, 1, &drain, NULL);
    JSLock(env->context);
    JSValueUnprotect(env->context, test);
    JSValueUnprotect(env->context, drain);
    return ran && js_is_truthy(env, ran);
}

js_routes js_probe_routes(js_env *env) {
    const char *route = getenv("GYRE_ENGINE_ROUTE");
    if (route && strcmp(route, "documented") == 0) return (js_routes){0};
    /* An engine that drops the lock for the callback would abort in that probe, so it runs only beside the known layouts. */
    bool cells = cells_match(env);
    return (js_routes){cells && lock_held_calls_drain(env), cells};
}
