/* More global objects in one engine, each with built-ins of its own. One may look its variables up in a sandbox first. */
#include "base/embedded.h"
#include "base/memory.h"
#include "engine/private.h"

/* A private property of the global object keeps these values alive. */
typedef struct {
    const void *no_native_type; /* see natives.c */
    JSObjectRef sandbox;        /* NULL while nothing is intercepted */
    js_value facade;            /* what scripts see in place of the sandbox */
    JSObjectRef assign, remove; /* scripts, which say whether they have dealt with it */
} interception;

static const interception *interception_of(JSObjectRef global) {
    const interception *found = JSObjectGetPrivate(global);
    return found && found->sandbox ? found : NULL;
}

static bool has_variable(JSContextRef context, JSObjectRef global, JSStringRef name) {
    const interception *found = interception_of(global);
    return found && JSObjectHasProperty(context, found->sandbox, name);
}

static JSValueRef get_variable(JSContextRef context, JSObjectRef global, JSStringRef name, JSValueRef *exception) {
    const interception *found = interception_of(global);
    JSValueRef value = found ? JSObjectGetProperty(context, found->sandbox, name, exception) : JSValueMakeUndefined(context);
    return found && value == found->sandbox ? found->facade : value;
}

static bool ask(JSContextRef context, JSObjectRef script, JSStringRef name, JSValueRef value, JSValueRef *exception) {
    JSValueRef answer =
        JSObjectCallAsFunction(context, script, NULL, JS_VALUES(JSValueMakeString(context, name), value), exception);
    return !answer || JSValueToBoolean(context, answer);
}

static bool set_variable(JSContextRef context, JSObjectRef global, JSStringRef name, JSValueRef value, JSValueRef *exception) {
    const interception *found = interception_of(global);
    return found && ask(context, found->assign, name, value, exception);
}

static bool delete_variable(JSContextRef context, JSObjectRef global, JSStringRef name, JSValueRef *exception) {
    const interception *found = interception_of(global);
    return found && ask(context, found->remove, name, JSValueMakeUndefined(context), exception);
}

static void finalize(JSObjectRef global) {
    free(JSObjectGetPrivate(global));
}

/* Gives the global object, which is all that keeps the realm alive. */
static js_value create(js_env *env, const js_arg *arg) {
    JSClassDefinition definition = {.className = "Object",
                                    .finalize = finalize,
                                    .hasProperty = has_variable,
                                    .getProperty = get_variable,
                                    .setProperty = set_variable,
                                    .deleteProperty = delete_variable};
    if (!env->realm_class) env->realm_class = JSClassCreate(&definition);
    JSClassRef class = arg[0].boolean ? env->realm_class : NULL;
    JSGlobalContextRef realm = JSGlobalContextCreateInGroup(JSContextGetGroup(env->context), class);
    JSObjectRef global = JSContextGetGlobalObject(realm);
    if (class) JSObjectSetPrivate(global, MEMORY_NEW(interception));
    JSGlobalContextSetUnhandledRejectionCallback(realm, as_object(arg[1].value), NULL);
    JSGlobalContextRelease(realm);
    return global;
}

/* Takes a global object that was created to intercept. Without a sandbox, intercepts nothing for now. */
static js_value intercept(js_env *env, const js_arg *arg) {
    JSObjectRef global = as_object(arg[0].value);
    interception *found = JSObjectGetPrivate(global);
    found->sandbox = NULL;
    if (arg[1].value == env->undefined) return env->undefined;
    js_value kept = js_array(env, JS_VALUES(arg[1].value, arg[2].value, arg[3].value, arg[4].value));
    if (!kept) return NULL;
    CHECK(JSObjectSetPrivateProperty(env->context, global, js_key(env, "interception"), kept));
    *found = (interception){NULL, as_object(arg[1].value), arg[2].value, as_object(arg[3].value), as_object(arg[4].value)};
    return env->undefined;
}

static JSGlobalContextRef realm_of(js_env *env, js_value global) {
    return global == env->undefined ? env->context : JSObjectGetGlobalContext(as_object(global));
}

static js_value run(js_env *env, js_value global, js_value receiver, js_value code, js_value url) {
    if (!code || !url) return NULL;
    JSValueRef exception = NULL, result = NULL;
    JSStringRef text = JSValueToStringCopy(env->context, code, &exception);
    JSStringRef name = text ? JSValueToStringCopy(env->context, url, &exception) : NULL;
    if (name)
        result = JSEvaluateScript(realm_of(env, global), text, receiver == env->undefined ? NULL : as_object(receiver), name, 1,
                                  &exception);
    if (text) JSStringRelease(text);
    if (name) JSStringRelease(name);
    return js_outcome(env, result, exception);
}

/* Takes a global object and the script's `this`, both undefined for the main realm; then the code and its URL. */
static js_value evaluate(js_env *env, const js_arg *arg) {
    return run(env, arg[0].value, arg[1].value, arg[2].value, arg[3].value);
}

/* Gives the body of one of gyre's scripts, as a function of that realm. */
static js_value compile_embedded(js_env *env, const js_arg *arg) {
    js_value url = js_text(env, arena_printf(&env->scratch, "node:internal/%s", arg[1].text));
    return run(env, arg[0].value, env->undefined, js_string(env, embedded_find(arg[1].text)->text), url);
}

static js_value forbid_eval(js_env *env, const js_arg *arg) {
    JSStringRef message = js_key(env, "Code generation from strings disallowed for this context");
    JSGlobalContextSetEvalEnabled(realm_of(env, arg[0].value), false, message);
    return env->undefined;
}

static const js_binding bindings[] = {
    {"create", create, {ARG_BOOL, ARG_FUNCTION("onRejection")}},
    {"intercept", intercept, {ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_VALUE}},
    {"evaluate", evaluate, {ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_VALUE}},
    {"compileEmbedded", compile_embedded, {ARG_VALUE, ARG_TEXT("id")}},
    {"forbidEval", forbid_eval, {ARG_VALUE}},
    {0},
};

JS_MODULE(realms, bindings);
