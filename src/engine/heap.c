/* What only the collector and the engine can see. */
#include "engine/private.h"

void js_report_memory(js_env *env, size_t size) {
    JSReportExtraMemoryCost(env->context, size);
}

static js_value collect(js_env *env, const js_arg *arg) {
    (void)arg;
    JSSynchronousGarbageCollectForDebugging(env->context);
    return env->undefined;
}

static js_value statistics(js_env *env, const js_arg *arg) {
    (void)arg;
    return JSGetMemoryUsageStatistics(env->context);
}

/* Undefined for what is not a proxy, or has been revoked. */
static js_value proxy_target(js_env *env, const js_arg *arg) {
    js_value target = JSValueIsObject(env->context, arg[0].value) ? JSObjectGetProxyTarget(as_object(arg[0].value)) : NULL;
    return target && arg[0].value != js_global(env) ? target : env->undefined;
}

static const js_binding bindings[] = {
    {"collect", collect, .flags = BINDING_BLOCKS},
    {"statistics", statistics},
    {"proxyTarget", proxy_target, {ARG_VALUE}},
    {0},
};

JS_MODULE(heap, bindings);
