#include "engine/reflect.h"

#include "engine/private.h"

js_weak JSWeakCreate(JSContextGroupRef group, JSObjectRef object);
void JSWeakRelease(JSContextGroupRef group, js_weak weak);
JSObjectRef JSWeakGetObject(js_weak weak);

js_value js_get_key(js_env *env, js_value object, js_value key) {
    JSValueRef exception = NULL;
    JSValueRef value = JSObjectGetPropertyForKey(env->context, as_object(object), key, &exception);
    return js_outcome(env, value, exception);
}

js_value js_set_key(js_env *env, js_value object, js_value key, js_value value) {
    JSValueRef exception = NULL;
    JSObjectSetPropertyForKey(env->context, as_object(object), key, value, kJSPropertyAttributeNone, &exception);
    return js_outcome(env, value, exception);
}

js_value js_has_key(js_env *env, js_value object, js_value key) {
    JSValueRef exception = NULL;
    bool found = JSObjectHasPropertyForKey(env->context, as_object(object), key, &exception);
    return js_outcome(env, js_boolean(env, found), exception);
}

/* The API takes only an object as the receiver, and puts the global object in place of none. */
js_value js_call_on(js_env *env, js_value function, js_value receiver, size_t count, const js_value *arguments) {
    if (!JSValueIsObject(env->context, receiver)) {
        js_value call = js_get(env, env->calls.value, "call");
        if (!call) return NULL;
        /* The caller keeps these alive. */
        arena mark = env->scratch;
        js_value *all = arena_allocate(&env->scratch, (count + 1) * sizeof(js_value));
        all[0] = receiver;
        if (count) memcpy(all + 1, arguments, count * sizeof(js_value));
        js_value result = js_call_on(env, call, function, count + 1, all);
        arena_rewind(&env->scratch, mark);
        return result;
    }
    JSValueRef exception = NULL;
    JSValueRef result =
        JSObjectCallAsFunction(env->context, as_object(function), as_object(receiver), count, arguments, &exception);
    return js_outcome(env, result, exception);
}

js_value js_construct(js_env *env, js_value function, size_t count, const js_value *arguments) {
    if (!JSObjectIsConstructor(env->context, as_object(function)))
        return js_throw_error(env, JS_TYPE_ERROR, NULL, "The function is not a constructor");
    JSValueRef exception = NULL;
    JSValueRef result = JSObjectCallAsConstructor(env->context, as_object(function), count, arguments, &exception);
    return js_outcome(env, result, exception);
}

js_value js_to_object(js_env *env, js_value value) {
    JSValueRef exception = NULL;
    JSValueRef object = JSValueToObject(env->context, value, &exception);
    return js_outcome(env, object, exception);
}

bool js_is_date(js_env *env, js_value value) {
    return JSValueIsDate(env->context, value);
}

js_value js_buffer_of_view(js_env *env, js_value view, size_t *byte_offset) {
    JSValueRef exception = NULL;
    JSValueRef buffer = JSObjectGetTypedArrayBuffer(env->context, as_object(view), &exception);
    *byte_offset = JSObjectGetTypedArrayByteOffset(env->context, as_object(view), NULL);
    return js_outcome(env, buffer, exception);
}

js_array_kind js_array_kind_of(js_env *env, js_value value) {
    switch (JSValueGetTypedArrayType(env->context, value, NULL)) {
    case kJSTypedArrayTypeInt8Array: return JS_INT8_ARRAY;
    case kJSTypedArrayTypeUint8Array: return JS_UINT8_ARRAY;
    case kJSTypedArrayTypeUint8ClampedArray: return JS_UINT8_CLAMPED_ARRAY;
    case kJSTypedArrayTypeInt16Array: return JS_INT16_ARRAY;
    case kJSTypedArrayTypeUint16Array: return JS_UINT16_ARRAY;
    case kJSTypedArrayTypeInt32Array: return JS_INT32_ARRAY;
    case kJSTypedArrayTypeUint32Array: return JS_UINT32_ARRAY;
    case kJSTypedArrayTypeFloat32Array: return JS_FLOAT32_ARRAY;
    case kJSTypedArrayTypeFloat64Array: return JS_FLOAT64_ARRAY;
    case kJSTypedArrayTypeBigInt64Array: return JS_BIGINT64_ARRAY;
    case kJSTypedArrayTypeBigUint64Array: return JS_BIGUINT64_ARRAY;
    default: return JS_OTHER_VALUE;
    }
}

js_weak js_weak_new(js_env *env, js_value object) {
    JSLock(env->context);
    js_weak weak = JSWeakCreate(JSContextGetGroup(env->context), as_object(object));
    JSUnlock(env->context);
    return weak;
}

void js_weak_free(js_env *env, js_weak weak) {
    JSWeakRelease(JSContextGetGroup(env->context), weak);
}

js_value js_weak_get(js_weak weak) {
    return JSWeakGetObject(weak);
}
