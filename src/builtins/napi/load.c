/* Loads an addon. A library stays loaded for good, since its threads and static objects may outlast any one JS thread. */
#include <dlfcn.h>
#include <glib.h>

#include "base/memory.h"
#include "builtins/napi/addon.h"
#include "builtins/napi/linking.h"

/* Old addons register from a constructor, which runs only for the first thread that loads them. */
static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
static napi_initializer just_registered;
static GHashTable *registered; /* by library */

NAPI_EXPORT void napi_module_register(const napi_module *module) {
    just_registered = module->initialize;
}

static napi_initializer initializer_of(void *library) {
    if (!registered) registered = g_hash_table_new(NULL, NULL);
    if (just_registered) g_hash_table_insert(registered, library, (void *)just_registered);
    just_registered = NULL;
    void *initialize = g_hash_table_lookup(registered, library);
    return (napi_initializer)(initialize ? initialize : dlsym(library, "napi_register_module_v1"));
}

static js_value refuse(js_env *js, const char *path, const char *reason) {
    return js_throw_error(js, JS_ERROR, "ERR_DLOPEN_FAILED", "The addon '%s' %s", path, reason);
}

static js_value load(js_env *js, const js_arg *arg) {
    const char *path = arg[0].text, *problem = NULL;
    pthread_mutex_lock(&loading);
    void *library = addon_link(path, (int)arg[1].integer, &problem);
    napi_initializer initialize = library ? initializer_of(library) : NULL;
    pthread_mutex_unlock(&loading);
    if (problem) return js_throw_error(js, JS_ERROR, "ERR_DLOPEN_FAILED", "%s", problem);
    if (!library)
        return refuse(js, path, "needs V8's own API, which gyre does not have. Use a version that is built on Node-API");
    if (!initialize) return js_throw_error(js, JS_ERROR, "ERR_DLOPEN_FAILED", "Module did not self-register: '%s'.", path);

    int32_t (*version_of)(void) = (int32_t(*)(void))dlsym(library, "node_api_module_get_api_version_v1");
    int32_t version = version_of ? version_of() : NAPI_DEFAULT_VERSION;
    if (version > NAPI_LATEST_VERSION && version != NAPI_EXPERIMENTAL_VERSION)
        return refuse(
            js, path,
            arena_printf(js_scratch(js), "needs Node-API version %d, and gyre has version %d", version, NAPI_LATEST_VERSION));

    napi_env env = memory_allocate(sizeof *env);
    *env = (struct addon){.host = addon_host_of(js), .js = js, .version = version, .url = memory_copy_text(arg[2].text)};
    list_append(&env->host->addons, &env->link);
    addon_frame frame;
    addon_frame_open(env->host, &frame);
    js_value exports = initialize(env, arg[3].value);
    return addon_frame_close(env, &frame, exports ? exports : arg[3].value);
}

static js_value start(js_env *js, const js_arg *arg) {
    addon_host *host = addon_host_of(js);
    js_ref_set(js, &host->helpers, arg[0].value);
    host->node_version =
        (napi_node_version){(uint32_t)arg[1].integer, (uint32_t)arg[2].integer, (uint32_t)arg[3].integer, "node"};
    return js_undefined(js);
}

static js_value run_due_finalizers(js_env *js, const js_arg *arg) {
    (void)arg;
    addon_run_due_finalizers(addon_host_of(js));
    return js_undefined(js);
}

/* The main thread's runtime is never freed, but addons count on their hooks and finalizers when a program ends by itself. */
static js_value finish(js_env *js, const js_arg *arg) {
    (void)arg;
    runtime *rt = runtime_of(js);
    if (rt->options.on_exit) return js_undefined(js);
    loop_close_all(&rt->loop);
    addon_finish(addon_host_of(js));
    return js_undefined(js);
}

static const js_binding bindings[] = {
    {"start", start, {ARG_VALUE, ARG_UINT32("major"), ARG_UINT32("minor"), ARG_UINT32("patch")}},
    {"load", load, {ARG_PATH("filename"), ARG_INT32("flags"), ARG_TEXT("url"), ARG_VALUE}, BINDING_BLOCKS},
    {"invoke",
     addon_invoke,
     {ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_UINT32("count"), ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_VALUE},
     BINDING_BLOCKS},
    {"resume", addon_resume},
    {"runDueFinalizers", run_due_finalizers},
    {"finish", finish},
    {0},
};

static const js_constant constants[] = {JS_CONSTANT(RTLD_LAZY), JS_CONSTANT(INVOKE_DIRECT_ARGUMENTS), {0}};

JS_MODULE(addons, bindings, constants);
