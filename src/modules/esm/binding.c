/* Joins the graph to records.js, which holds each module's JS values under the same id. */
#include "modules/esm/graph.h"
#include "modules/source.h"

typedef struct {
    esm_graph graph;
    js_env *env;
    js_ref execute, on_settled;
} loader;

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
    *(loader *)state = (loader){{.execute = execute, .on_settled = on_settled}, rt->env};
}

static void loader_destroy(runtime *rt, void *state) {
    loader *l = state;
    js_ref_drop(rt->env, &l->execute);
    js_ref_drop(rt->env, &l->on_settled);
    esm_free(&l->graph);
}

static loader *loader_of(js_env *env) {
    static runtime_state_type type = {sizeof(loader), loader_init, loader_destroy};
    return runtime_state(runtime_of(env), &type);
}

static esm_graph *graph_of(js_env *env) {
    return &loader_of(env)->graph;
}

static esm_module *module_of(js_env *env, const js_arg *id) {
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

static js_value describe_requests(js_env *env, const syntax_module *entries) {
    buf json = {0};
    buf_append_byte(&json, '[');
    for (uint32_t i = 0; i < entries->request_count; i++) {
        const syntax_request *request = &entries->requests[i];
        append_comma(&json);
        buf_append_text(&json, "{\"specifier\":");
        buf_append_json(&json, request->specifier);
        for (uint32_t j = 0; j < request->attribute_count; j++) {
            buf_append_text(&json, j ? "," : ",\"attributes\":{");
            buf_append_json(&json, request->attributes[j].key);
            buf_append_byte(&json, ':');
            buf_append_json(&json, request->attributes[j].value);
        }
        buf_append_text(&json, request->attribute_count ? "}" : "");
        buf_append_text(&json, request->only_source ? ",\"onlySource\":true}" : "}");
    }
    buf_append_byte(&json, ']');
    return finish_json(env, &json);
}

/* Gives [generator function, requests], and in the slots the id, whether it awaits, and the unnamed default's getter. */
static js_value compile(js_env *env, const js_arg *arg) {
    buf text = {0};
    int status = arg[0].given ? 0 : buf_read_file(&text, arg[2].text);
    if (status < 0) {
        buf_free(&text);
        return js_throw_errno(env, status, "open", arg[2].text, NULL);
    }
    buf_append(&text, arg[0].bytes);
    syntax_result result;
    js_value body = source_run(env, text, arg[1].text, (syntax_options){SYNTAX_MODULE, arg[3].boolean}, &result);
    js_value requests = body ? describe_requests(env, &result.module) : NULL;
    js_value compiled = requests ? js_array(env, JS_VALUES(body, requests)) : NULL;
    if (compiled) {
        esm_module *module = esm_add(graph_of(env), result.module, result.arena);
        module->url = arena_copy_text(&module->arena, arg[1].bytes);
        result.arena = (arena){0};
        const double facts[] = {module->id, module->entries.awaits, module->entries.unnamed_default};
        memcpy(js_slots(env), facts, sizeof facts);
    }
    syntax_result_free(&result);
    return compiled;
}

/* A module with no source. `names` has a NUL after each; the getter of each has its position. Gives the id. */
static js_value define(js_env *env, const js_arg *arg) {
    arena memory = {0};
    syntax_module entries = {.request_count = (uint32_t)arg[1].integer};
    size_t request_bytes = entries.request_count * sizeof(syntax_request);
    entries.requests = memset(arena_allocate(&memory, request_bytes), 0, request_bytes);
    const char *name = arena_copy_text(&memory, arg[0].bytes);
    for (size_t i = 0; i < arg[0].bytes.length; i++) entries.export_count += name[i] == 0;
    entries.exports = arena_allocate(&memory, entries.export_count * sizeof(syntax_entry));
    for (uint32_t i = 0; i < entries.export_count; i++, name += strlen(name) + 1) {
        entries.exports[i] = (syntax_entry){SYNTAX_LOCAL, bytes_of_text(name), .index = i};
    }
    esm_module *module = esm_add(graph_of(env), entries, memory);
    module->is_commonjs = arg[2].boolean;
    return js_number(env, module->id);
}

static js_value connect_request(js_env *env, const js_arg *arg) {
    esm_module *module = module_of(env, &arg[0]);
    CHECK(arg[1].integer < module->entries.request_count);
    module->dependencies[arg[1].integer] = module_of(env, &arg[2]);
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
        message = arena_printf(scratch,
                               "Named export '%s' not found. The requested module '%s' is a CommonJS module, which may not "
                               "support all module.exports as named exports.\nCommonJS modules can always be imported via the "
                               "default export, for example using:\n\nimport pkg from '%s';\nconst { %s } = pkg;\n",
                               name, specifier, specifier, name);
    } else {
        message = arena_printf(scratch, "The requested module '%s' does not provide an export named '%s'", specifier, name);
    }
    return source_throw_at(env, module->url, entry->span, message);
}

/* Appends [id, and then the module and slot of each import]. */
static bool link_one(js_env *env, esm_module *module, buf *json) {
    const syntax_module *entries = &module->entries;
    append_comma(json);
    buf_printf(json, "[%u", module->id);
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

/* Links all or nothing. Every request below the module must have been connected. */
static js_value link_graph(js_env *env, const js_arg *arg) {
    buf unlinked = esm_reachable(graph_of(env), module_of(env, &arg[0]), ESM_LINKED), json = {0};
    buf_append_byte(&json, '[');
    size_t count = esm_count(&unlinked), done = 0;
    while (done < count && link_one(env, esm_items(&unlinked)[done], &json)) done++;
    buf_append_byte(&json, ']');
    js_value plan = done == count ? js_parse_json(env, buf_bytes(&json)) : NULL;
    for (size_t i = 0; plan && i < count; i++) esm_items(&unlinked)[i]->status = ESM_LINKED;
    buf_free(&json);
    buf_free(&unlinked);
    return plan;
}

/* Gives [[name, module, slot], ...], in which a name can repeat. */
static js_value list_exports(js_env *env, const js_arg *arg) {
    esm_module *module = module_of(env, &arg[0]);
    buf names = esm_exported_names(graph_of(env), module), json = {0};
    buf_append_byte(&json, '[');
    for (size_t offset = 0; offset < names.length; offset += sizeof(bytes)) {
        bytes name;
        memcpy(&name, names.data + offset, sizeof name);
        esm_binding found = esm_resolve_export(graph_of(env), module, name);
        if (!found.module) continue;
        append_comma(&json);
        buf_append_byte(&json, '[');
        buf_append_json(&json, name);
        buf_printf(&json, ",%u,%d]", found.module->id, found.slot);
    }
    buf_append_byte(&json, ']');
    buf_free(&names);
    return finish_json(env, &json);
}

/* Gives [[id, status], ...] for the module and all that it reaches. */
static js_value survey(js_env *env, const js_arg *arg) {
    buf all = esm_reachable(graph_of(env), module_of(env, &arg[0]), ESM_EVALUATED + 1), json = {0};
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
    const esm_module *root = esm_evaluate(graph_of(env), module_of(env, &arg[0]));
    js_slots(env)[0] = root->status;
    js_slots(env)[1] = root->failure ? (double)root->failure->id : -1;
    return js_number(env, root->id);
}

static js_value finish(js_env *env, const js_arg *arg) {
    esm_finish(graph_of(env), module_of(env, &arg[0]), arg[1].boolean);
    return js_undefined(env);
}

static const js_binding bindings[] = {
    {"setHooks", set_hooks, {ARG_FUNCTION("execute"), ARG_FUNCTION("onSettled")}},
    {"compile", compile, {ARG_DATA("source", OPTIONAL), ARG_TEXT("url"), ARG_PATH("path", OPTIONAL), ARG_BOOL}},
    {"define", define, {ARG_TEXT("names"), ARG_UINT32("requests"), ARG_BOOL}},
    {"connect", connect_request, {ARG_UINT32("id"), ARG_UINT32("request"), ARG_UINT32("dependency")}},
    {"link", link_graph, {ARG_UINT32("id")}},
    {"listExports", list_exports, {ARG_UINT32("id")}},
    {"survey", survey, {ARG_UINT32("id")}},
    {"evaluate", evaluate, {ARG_UINT32("id")}},
    {"finish", finish, {ARG_UINT32("id"), ARG_BOOL}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(ESM_EVALUATING), JS_CONSTANT(ESM_EVALUATED), JS_CONSTANT(ESM_NAMESPACE), JS_CONSTANT(ESM_SOURCE), {0},
};

JS_MODULE(graph, bindings, constants);
