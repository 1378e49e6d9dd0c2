/* C pointers behind opaque JS objects. */
#include "base/memory.h"
#include "engine/private.h"

typedef struct {
    const js_native_type *type;
    void *pointer;
} native;

static void finalize(JSObjectRef object) {
    native *box = JSObjectGetPrivate(object);
    if (box->pointer && box->type->finalize) box->type->finalize(box->pointer);
    free(box);
}

js_value js_native(js_env *env, const js_native_type *type, void *pointer) {
    if (!env->native_class) {
        JSClassDefinition definition = {
            .attributes = kJSClassAttributeNoAutomaticPrototype, .className = "Native", .finalize = finalize};
        env->native_class = JSClassCreate(&definition);
    }
    native *box = memory_allocate(sizeof *box);
    *box = (native){type, pointer};
    return JSObjectMake(env->context, env->native_class, box);
}

/* Any other class with private data must start it with a pointer that is no js_native_type. */
static native *box_of(js_env *env, js_value value) {
    return JSValueIsObject(env->context, value) ? JSObjectGetPrivate(as_object(value)) : NULL;
}

void *js_native_pointer(js_env *env, js_value value, const js_native_type *type) {
    native *box = box_of(env, value);
    return box && box->type == type ? box->pointer : NULL;
}

void js_native_detach(js_env *env, js_value value) {
    box_of(env, value)->pointer = NULL;
}
