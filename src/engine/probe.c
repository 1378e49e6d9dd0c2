/* Checks the undocumented behaviour that gyre leans on. No check follows a pointer that an earlier one has not vouched for. */
#include <stdlib.h>

#include "engine/cells.h"

/* The mode of a view of fixed length over an ArrayBuffer, and a Float64Array's cell type. */
enum { FIXED_VIEW_MODE = 0x58, FLOAT64_ARRAY = CELL_DATA_VIEW - 3 };

static bool number_matches(js_env *env, double number) {
    js_value value = js_number(env, number);
    return cell_is_number(value) && cell_number(value) == number;
}

static bool views_match(js_env *env) {
    js_value buffer = js_array_buffer_over(env, bytes_at(env->slots, sizeof env->slots), NULL, NULL);
    js_value view = JSObjectMakeTypedArrayWithArrayBufferAndOffset(env->context, kJSTypedArrayTypeFloat64Array,
                                                                   as_object(buffer), 8, 3, NULL);
    bytes seen;
    return cell_of(buffer)->type == CELL_INT8_ARRAY - 1 && cell_of(view)->type == FLOAT64_ARRAY &&
           cell_of(view)->view.mode == FIXED_VIEW_MODE && cell_bytes(view, &seen) && seen.data == (uint8_t *)&env->slots[1] &&
           seen.length == 3 * sizeof(double);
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

js_routes js_probe_routes(js_env *env) {
    const char *route = getenv("GYRE_ENGINE_ROUTE");
    if (route && strcmp(route, "documented") == 0) return (js_routes){0};
    bool cells = !cell_of(env->undefined) && number_matches(env, 7) && number_matches(env, -2.5) && views_match(env) &&
                 string_matches(env, "narrow", 6, false) && string_matches(env, "wide \xE2\x82\xAC", 6, true) &&
                 borrowed_strings_are_copied(env);
    /* Any engine can make such calls; they are only worth it, and only drained from, on one that looks as we expect. */
    return (js_routes){.lock_held_calls = cells, .cells = cells};
}

void js_probe_frame(js_env *env) {
    const cell *frame = (const cell *)env->frame;
    for (size_t i = 0; i < FRAME_SIZE && env->routes.cells; i++) {
        js_value sample = js_number(env, (double)i);
        JSObjectSetProperty(env->context, env->frame, env->frame_keys[i], sample, kJSPropertyAttributeNone, NULL);
        env->routes.cells = frame->type >= CELL_FIRST_OBJECT && frame->fields[i] == sample;
        JSObjectSetProperty(env->context, env->frame, env->frame_keys[i], env->undefined, kJSPropertyAttributeNone, NULL);
    }
}
