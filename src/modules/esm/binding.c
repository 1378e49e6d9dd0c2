/* Links and evaluates for records.js. */
#include "modules/esm/loader.h"
#include "modules/source.h"

enum { LINK_AWAITS = 1, LINK_IN_STEPS = 2 };

/* The hooks catch what a module throws, so one fails only when the stack is full or the thread is being stopped. */
static js_value call_hook(loader *l, const js_ref *hook, const esm_module *module) {
    js_value result = js_call(l->env, hook->value, JS_VALUES(js_number(l->env, module->id)));
    if (!result) js_catch(l->env);
    return result;
}

static bool execute(esm_graph *graph, esm_module *module) {
    loader *l = container_of(graph, loader, graph);
    js_value succeeded = call_hook(l, &l->execute, module);
    return succeeded && js_is_truthy(l->env, succeeded);
}

static void on_settled(esm_graph *graph, esm_module *module) {
    loader *l = container_of(graph, loader, graph);
    call_hook(l, &l->on_settled, module);
}

static void loader_init(runtime *rt, void *state) {
    *(loader *)state =
        (loader){{.execute = execute, .on_settled = on_settled}, rt->env, g_hash_table_new(g_str_hash, g_str_equal)};
}

static void loader_destroy(runtime *rt, void *state) {
    loader *l = state;
    js_ref_drop(rt->env, &l->execute);
    js_ref_drop(rt->env, &l->on_settled);
    g_hash_table_destroy(l->by_url);
    esm_free(&l->graph);
}

loader *loader_of(js_env *env) {
    static runtime_state_type type = {sizeof(loader), loader_init, loader_destroy};
    return runtime_state(runtime_of(env), &type);
}

static esm_graph *graph_of(js_env *env) {
    return &loader_of(env)->graph;
}

esm_module *loader_module(js_env *env, const js_arg *id) {
    const buf *modules = &graph_of(env)->modules;
    CHECK((size_t)id->integer < esm_count(modules));
    return esm_items(modules)[id->integer];
}

static void append_comma(buf *json) {
    if (json->data[json->length - 1] != '[') buf_append_byte(json, ',');
}

static js_value finish_json(js_env *env, buf *json) {
    js_value value = js_parse_json(env, buf_bytes(json));
    buf_free(json);
    return value;
}

static js_value set_hooks(js_env *env, const js_arg *arg) {
    js_ref_set(env, &loader_of(env)->execute, arg[0].value);
    js_ref_set(env, &loader_of(env)->on_settled, arg[1].value);
    return js_undefined(env);
}

static js_value throw_unresolved(js_env *env, const esm_module *module, const syntax_entry *entry, bool is_ambiguous) {
    const uint8_t *specifier = module->entries.requests[entry->index].specifier.data, *name = entry->imported.data;
    arena *scratch = js_scratch(env);
    const char *message;
    if (is_ambiguous) {
        message =
            arena_printf(scratch, "The requested module '%s' contains conflicting star exports for name '%s'", specifier, name);
    } else if (module->dependencies[entry->index]->is_commonjs) {
        const char *renaming = bytes_equal(entry->name, entry->imported) ? "" : arena_printf(scratch, ": %s", entry->name.data);
        message = arena_printf(scratch,
                               "Named export '%s' not found. The requested module '%s' is a CommonJS module, which may not "
                               "support all module.exports as named exports.\nCommonJS modules can always be imported via the "
                               "default export, for example using:\n\nimport pkg from '%s';\nconst { %s%s } = pkg;\n",
                               name, specifier, specifier, name, renaming);
    } else {
        message = arena_printf(scratch, "The requested module '%s' does not provide an export named '%s'", specifier, name);
    }
    return source_throw_at(env, module->url, entry->span, message);
}

/* Appends [id, flags, the unnamed default's getter, and then the module and slot of each import]. */
static bool link_one(js_env *env, esm_module *module, buf *json) {
    const syntax_module *entries = &module->entries;
    append_comma(json);
    int flags = (entries->awaits ? LINK_AWAITS : 0) | (module->is_reached_early ? LINK_IN_STEPS : 0);
    buf_printf(json, "[%u,%d,%d", module->id, flags, entries->unnamed_default);
    for (uint32_t i = 0; i < entries->import_count + module->named_export_count; i++) {
        bool is_import = i < entries->import_count;
        const syntax_entry *entry = is_import ? &entries->imports[i] : &entries->exports[i - entries->import_count];
        esm_binding found = esm_resolve_entry(graph_of(env), module, entry);
        if (!found.module) return throw_unresolved(env, module, entry, found.is_ambiguous);
        if (is_import) buf_printf(json, ",%u,%d", found.module->id, found.slot);
    }
    buf_append_byte(json, ']');
    return true;
}

static js_value compile(js_env *env, const esm_module *module) {
    if (!module->code.length) return js_undefined(env);
    bytes code = buf_bytes(&module->code);
    if (!module->is_reached_early) {
        /* Linking may fail and be tried again as part of a cycle, so the generator is kept. */
        code.data = (uint8_t *)arena_copy_text(js_scratch(env), code);
        syntax_flatten_module(code);
    }
    return source_evaluate(env, code, module->url);
}

/* Links a loaded graph, all or nothing. Gives a plan for each module, and puts its function into the array that is passed. */
static js_value link_graph(js_env *env, const js_arg *arg) {
    buf unlinked = esm_reachable(graph_of(env), loader_module(env, &arg[0]), ESM_LINKED), json = {0};
    esm_module **modules = esm_items(&unlinked);
    esm_mark_cycles(graph_of(env), &unlinked);
    buf_append_byte(&json, '[');
    bool linked = true;
    for (uint32_t i = 0; linked && i < esm_count(&unlinked); i++) {
        arena mark = *js_scratch(env);
        linked = js_set_index(env, arg[1].value, i, compile(env, modules[i])) && link_one(env, modules[i], &json);
        arena_rewind(js_scratch(env), mark);
    }
    buf_append_byte(&json, ']');
    js_value plans = linked ? js_parse_json(env, buf_bytes(&json)) : NULL;
    for (size_t i = 0; plans && i < esm_count(&unlinked); i++) {
        modules[i]->status = ESM_LINKED;
        buf_free(&modules[i]->code);
    }
    buf_free(&json);
    buf_free(&unlinked);
    return plans;
}

static js_value url_of(js_env *env, const js_arg *arg) {
    return js_text(env, loader_module(env, &arg[0])->url);
}

/* Gives [[name, module, slot], ...], in which a name can repeat. In the slots: how many are of modules yet to finish, and how
 * many are assigned to. */
static js_value list_exports(js_env *env, const js_arg *arg) {
    esm_module *module = loader_module(env, &arg[0]);
    buf names = esm_exported_names(graph_of(env), module), json = {0};
    buf_append_byte(&json, '[');
    double unfinished = 0, reassigned = 0;
    for (size_t offset = 0; offset < names.length; offset += sizeof(bytes)) {
        bytes name;
        memcpy(&name, names.data + offset, sizeof name);
        esm_binding found = esm_resolve_export(graph_of(env), module, name);
        if (!found.module) continue;
        unfinished += found.module->status != ESM_EVALUATED || found.module->failure;
        reassigned += found.is_reassigned;
        append_comma(&json);
        buf_append_byte(&json, '[');
        buf_append_json(&json, name);
        buf_printf(&json, ",%u,%d]", found.module->id, found.slot);
    }
    buf_append_byte(&json, ']');
    buf_free(&names);
    memcpy(js_slots(env), (double[]){unfinished, reassigned}, 2 * sizeof(double));
    return finish_json(env, &json);
}

/* Gives [[id, status], ...] for the module and all that it reaches. */
static js_value survey(js_env *env, const js_arg *arg) {
    buf all = esm_reachable(graph_of(env), loader_module(env, &arg[0]), ESM_EVALUATED + 1), json = {0};
    buf_append_byte(&json, '[');
    for (size_t i = 0; i < esm_count(&all); i++) {
        append_comma(&json);
        buf_printf(&json, "[%u,%d]", esm_items(&all)[i]->id, esm_items(&all)[i]->status);
    }
    buf_append_byte(&json, ']');
    buf_free(&all);
    return finish_json(env, &json);
}

/* Gives the id of the module that stands for its cycle. In the slots: that one's status, and the id of its failure or -1. */
static js_value evaluate(js_env *env, const js_arg *arg) {
    const esm_module *root = esm_evaluate(graph_of(env), loader_module(env, &arg[0]));
    js_slots(env)[0] = root->status;
    js_slots(env)[1] = root->failure ? (double)root->failure->id : -1;
    return js_number(env, root->id);
}

static js_value finish(js_env *env, const js_arg *arg) {
    esm_finish(graph_of(env), loader_module(env, &arg[0]), arg[1].boolean);
    return js_undefined(env);
}

static const js_binding bindings[] = {
    {"setHooks", set_hooks, {ARG_FUNCTION("execute"), ARG_FUNCTION("onSettled")}},
    {"link", link_graph, {ARG_UINT32("id"), ARG_VALUE}},
    {"urlOf", url_of, {ARG_UINT32("id")}},
    {"listExports", list_exports, {ARG_UINT32("id")}},
    {"survey", survey, {ARG_UINT32("id")}},
    {"evaluate", evaluate, {ARG_UINT32("id")}},
    {"finish", finish, {ARG_UINT32("id"), ARG_BOOL}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(ESM_EVALUATING),
    JS_CONSTANT(ESM_EVALUATED),
    JS_CONSTANT(ESM_NAMESPACE),
    JS_CONSTANT(ESM_SOURCE),
    JS_CONSTANT(LINK_AWAITS),
    JS_CONSTANT(LINK_IN_STEPS),
    {0},
};

JS_MODULE(graph, bindings, constants);
