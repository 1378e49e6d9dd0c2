/* What native addons need beyond js.h: keys of any kind, receivers, construction, conversions and weak references. */
#pragma once

#include "engine/js.h"

/* `object` is an object. These may run JS, and give NULL after throwing. */
js_value js_get_key(js_env *env, js_value object, js_value key);
js_value js_set_key(js_env *env, js_value object, js_value key, js_value value);
js_value js_has_key(js_env *env, js_value object, js_value key);

/* `function` is a function; js_construct throws if it is no constructor. */
js_value js_call_on(js_env *env, js_value function, js_value receiver, size_t count, const js_value *arguments);
js_value js_construct(js_env *env, js_value function, size_t count, const js_value *arguments);

js_value js_to_object(js_env *env, js_value value);

bool js_is_date(js_env *env, js_value value);

/* The buffer behind a typed array or a DataView. Once it has been asked for, the view's bytes do not move. */
js_value js_buffer_of_view(js_env *env, js_value view, size_t *byte_offset);

/* In the order of Node-API. A DataView and a Float16Array are both JS_OTHER_VALUE. */
typedef enum {
    JS_INT8_ARRAY,
    JS_UINT8_ARRAY,
    JS_UINT8_CLAMPED_ARRAY,
    JS_INT16_ARRAY,
    JS_UINT16_ARRAY,
    JS_INT32_ARRAY,
    JS_UINT32_ARRAY,
    JS_FLOAT32_ARRAY,
    JS_FLOAT64_ARRAY,
    JS_BIGINT64_ARRAY,
    JS_BIGUINT64_ARRAY,
    JS_OTHER_VALUE,
} js_array_kind;

js_array_kind js_array_kind_of(js_env *env, js_value value);

/* Refers to an object without keeping it alive. */
typedef const struct OpaqueJSWeak *js_weak;

js_weak js_weak_new(js_env *env, js_value object);
void js_weak_free(js_env *env, js_weak weak);

/* NULL once the object has been collected. */
js_value js_weak_get(js_weak weak);
