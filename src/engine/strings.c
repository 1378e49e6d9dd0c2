/* Text, into and out of the engine. */
#include "base/memory.h"
#include "engine/cells.h"

static bool api_string_of_chars(js_env *env, api_string *string, chars text) {
    string->decoded = NULL;
    if (UNLIKELY(text.length > JS_LONGEST_STRING)) {
        js_throw_error(env, JS_ERROR, "ERR_STRING_TOO_LONG", "Cannot create a string longer than 0x%x characters",
                       JS_LONGEST_STRING);
        return false;
    }
    string->borrowed = env->routes.cells;
    if (string->borrowed) {
        string->ref = cell_borrow_string(string, text);
    } else if (text.wide) {
        string->ref = JSStringCreateWithCharacters(text.data, text.length);
    } else {
        uint16_t *units = memory_allocate(text.length * sizeof *units);
        for (size_t i = 0; i < text.length; i++) units[i] = chars_at(text, i);
        string->ref = JSStringCreateWithCharacters(units, text.length);
        free(units);
    }
    return true;
}

/* Text that fits Latin-1 is narrowed in place: it then takes half the memory, and the engine is quicker with it. */
static chars narrow_if_possible(uint16_t *units, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (units[i] > UINT8_MAX) return (chars){units, length, true};
    for (size_t i = 0; i < length; i++) ((uint8_t *)units)[i] = (uint8_t)units[i];
    return (chars){units, length, false};
}

bool api_string_of_utf8(js_env *env, api_string *string, bytes utf8) {
    /* No UTF-8 sequence gives less than one unit for three bytes, so longer text is refused without being decoded. */
    if (utf8.length / 3 > JS_LONGEST_STRING || utf8_is_ascii(utf8))
        return api_string_of_chars(env, string, (chars){utf8.data, utf8.length, false});
    uint16_t *units = malloc(utf8.length * sizeof *units);
    if (!units) {
        js_throw_out_of_memory(env);
        return false;
    }
    bool made = api_string_of_chars(env, string, narrow_if_possible(units, utf8_decode(utf8, units)));
    if (made) string->decoded = units;
    else free(units);
    return made;
}

void api_string_release(api_string *string) {
    if (!string->borrowed) JSStringRelease(string->ref);
    if (string->decoded) free(string->decoded);
}

static js_value finish_string(js_env *env, api_string *string) {
    js_value value = JSValueMakeString(env->context, string->ref);
    api_string_release(string);
    return value;
}

js_value js_string(js_env *env, bytes utf8) {
    api_string string;
    return api_string_of_utf8(env, &string, utf8) ? finish_string(env, &string) : NULL;
}

js_value js_string_of_chars(js_env *env, chars text) {
    api_string string;
    return api_string_of_chars(env, &string, text) ? finish_string(env, &string) : NULL;
}

js_value js_parse_json(js_env *env, bytes utf8) {
    api_string string;
    if (!api_string_of_utf8(env, &string, utf8)) return NULL;
    js_value value = JSValueMakeFromJSONString(env->context, string.ref);
    api_string_release(&string);
    return value ? value : js_throw_error(env, JS_SYNTAX_ERROR, NULL, "Invalid JSON");
}

bool js_chars(js_env *env, js_value string, chars *out) {
    const cell *c = env->routes.cells ? cell_of(string) : NULL;
    if (LIKELY(c && c->type == CELL_STRING && cell_chars(c, out))) return true;
    if (!JSValueIsString(env->context, string)) return js_throw_arg_type(env, "value", "string", string);

    /* This also joins the pieces of a string that was built by concatenation. */
    JSValueRef exception = NULL;
    JSStringRef flat = JSValueToStringCopy(env->context, string, &exception);
    if (exception) return js_throw(env, exception);
    if (!c || !cell_chars(c, out)) {
        size_t length = JSStringGetLength(flat);
        bytes units = bytes_at(JSStringGetCharactersPtr(flat), length * sizeof(JSChar));
        *out = (chars){arena_copy_text(&env->scratch, units), length, true};
    }
    JSStringRelease(flat);
    return true;
}

bool js_utf8(js_env *env, js_value string, bytes *out) {
    chars text = {0};
    if (!js_chars(env, string, &text)) return false;
    *out = bytes_at(text.data, text.length);
    if (!text.wide && utf8_is_ascii(*out)) return true;
    out->length = utf8_length(text);
    out->data = arena_allocate(&env->scratch, out->length);
    utf8_encode(text, *out, NULL);
    return true;
}
