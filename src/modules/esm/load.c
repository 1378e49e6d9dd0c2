/* Reads a module and everything that it imports. Nothing reaches the engine yet. */
#include "formats/url/percent.h"
#include "modules/esm/loader.h"
#include "modules/packages.h"
#include "modules/paths.h"
#include "modules/source.h"

static arena *memory_of(js_env *env) {
    return &loader_of(env)->graph.memory;
}

static esm_module *add(js_env *env, const char *url, syntax_module entries) {
    loader *l = loader_of(env);
    esm_module *module = esm_add(&l->graph, entries);
    module->url = arena_copy_text(memory_of(env), bytes_of_text(url));
    g_hash_table_insert(l->by_url, (char *)module->url, module);
    return module;
}

/* Takes over `text`. `path` may be NULL. */
static esm_module *add_source(js_env *env, buf text, const char *url, const char *path, bool typescript) {
    syntax_result result;
    esm_module *module = NULL;
    if (source_prepare(env, text, url, (syntax_options){SYNTAX_MODULE, typescript, .memory = memory_of(env)}, &result)) {
        module = add(env, url, result.module);
        module->code = buf_take(&result.text);
        if (path) module->folder = arena_copy_text(memory_of(env), bytes_at(path, (size_t)(strrchr(path, '/') - path + 1)));
    }
    syntax_result_free(&result);
    return module;
}

static js_value id_of(js_env *env, const esm_module *module) {
    return module ? js_number(env, module->id) : NULL;
}

/* Without a source, reads the path. */
static js_value parse(js_env *env, const js_arg *arg) {
    buf text = {0};
    int status = arg[0].given ? 0 : source_read_file(env, &text, arg[2].text);
    if (status < 0) {
        buf_free(&text);
        return js_throw_errno(env, status, "open", arg[2].text, NULL);
    }
    buf_append(&text, arg[0].bytes);
    return id_of(env, add_source(env, text, arg[1].text, arg[2].text, arg[3].boolean));
}

/* One entry for each item of a list that has a NUL after each. */
static syntax_entry *entries_of(arena *memory, bytes list, syntax_entry_kind kind, uint32_t *count) {
    const char *name = arena_copy_text(memory, list);
    for (size_t i = 0; i < list.length; i++) *count += name[i] == 0;
    syntax_entry *entries = arena_allocate(memory, *count * sizeof *entries);
    for (uint32_t i = 0; i < *count; i++, name += strlen(name) + 1)
        entries[i] = (syntax_entry){kind, bytes_of_text(name), .index = i};
    return entries;
}

/* A module with no source. Its getters are in the order of its names, and it imports the namespace of each specifier. */
static js_value define(js_env *env, const js_arg *arg) {
    arena *memory = memory_of(env);
    syntax_module entries = {0};
    entries.exports = entries_of(memory, arg[1].bytes, SYNTAX_LOCAL, &entries.export_count);
    entries.imports = entries_of(memory, arg[2].bytes, SYNTAX_NAMESPACE, &entries.import_count);
    entries.request_count = entries.import_count;
    entries.requests = arena_allocate(memory, entries.request_count * sizeof(syntax_request));
    for (uint32_t i = 0; i < entries.request_count; i++) entries.requests[i] = (syntax_request){entries.imports[i].name};
    /* A builtin's copies can be made anew. */
    for (uint32_t i = 0; i < entries.export_count; i++)
        entries.exports[i].is_reassigned = bytes_starts_with(arg[0].bytes, BYTES("node:"));
    esm_module *module = add(env, arg[0].text, entries);
    module->is_commonjs = arg[3].boolean;
    return id_of(env, module);
}

static js_value find(js_env *env, const js_arg *arg) {
    const esm_module *module = g_hash_table_lookup(loader_of(env)->by_url, arg[0].text);
    return module ? id_of(env, module) : js_undefined(env);
}

/* A relative specifier that means the same as a URL and as a path, of a file that may be JavaScript. */
static bool is_plain_neighbour(const syntax_request *request) {
    bytes specifier = request->specifier;
    return !request->attribute_count && !request->only_source &&
           (bytes_starts_with(specifier, BYTES("./")) || bytes_starts_with(specifier, BYTES("../"))) &&
           (bytes_ends_with(specifier, BYTES(".js")) || bytes_ends_with(specifier, BYTES(".mjs"))) &&
           strcspn((const char *)specifier.data, "%?#\\\t\r\n") == specifier.length;
}

/*
 * Nearly every import in a large graph names an ES module beside the importer, and is loaded here with no trip through JS.
 * `*found` stays NULL for anything else, and for a failure that load.js has the words for. False after throwing.
 */
static bool load_neighbour(js_env *env, const esm_module *importer, const syntax_request *request, buf *url,
                           esm_module **found) {
    if (!importer->folder || !is_plain_neighbour(request)) return true;
    const char *path = path_join(js_scratch(env), importer->folder, (const char *)request->specifier.data);
    url->length = 0;
    buf_append_text(url, "file://");
    percent_encode(url, bytes_of_text(path), PERCENT_FILE_PATH);
    if ((*found = g_hash_table_lookup(loader_of(env)->by_url, buf_text(url)))) return true;

    if (strcmp(path_real(env, path), path) != 0) return true;
    if (!bytes_ends_with(request->specifier, BYTES(".mjs"))) {
        const package *around;
        if (!package_around(env, path, &around)) return false;
        if (!around || !around->type || strcmp(around->type, "module") != 0) return true;
    }
    buf text = {0};
    if (source_read_file(env, &text, path) == 0) return (*found = add_source(env, text, buf_text(url), path, false));
    buf_free(&text);
    return true;
}

static js_value attributes_of(js_env *env, const syntax_request *request) {
    if (!request->attribute_count) return js_undefined(env);
    buf json = {0};
    for (uint32_t i = 0; i < request->attribute_count; i++) {
        buf_append_byte(&json, i ? ',' : '{');
        buf_append_json(&json, request->attributes[i].key);
        buf_append_byte(&json, ':');
        buf_append_json(&json, request->attributes[i].value);
    }
    buf_append_byte(&json, '}');
    js_value attributes = js_parse_json(env, buf_bytes(&json));
    buf_free(&json);
    return attributes;
}

static esm_module *load_request(js_env *env, js_value fetch, bool always_fetches, const esm_module *importer,
                                const syntax_request *request, buf *url) {
    esm_module *found = NULL;
    if (!always_fetches && (!load_neighbour(env, importer, request, url, &found) || found)) return found;
    js_value id = js_call(env, fetch,
                          JS_VALUES(js_string(env, request->specifier), js_text(env, importer->url),
                                    attributes_of(env, request), js_boolean(env, request->only_source)));
    return id ? loader_module(env, &(js_arg){.integer = (int64_t)js_number_value(env, id)}) : NULL;
}

/* `fetch(specifier, parentUrl, attributes, onlySource)` gives an id. After a failure, a later call takes up what is left. */
static js_value load_graph(js_env *env, const js_arg *arg) {
    buf open = {0}, url = {0};
    GHashTable *seen = g_hash_table_new(NULL, NULL);
    bool loaded = true;
    esm_push(&open, loader_module(env, &arg[0]));
    for (size_t next = 0; loaded && next < esm_count(&open); next++) {
        esm_module *module = esm_items(&open)[next];
        if (module->status != ESM_UNLINKED || !g_hash_table_add(seen, module)) continue;
        for (uint32_t i = 0; loaded && i < module->entries.request_count; i++) {
            if (!module->dependencies[i])
                module->dependencies[i] =
                    load_request(env, arg[1].value, arg[2].boolean, module, &module->entries.requests[i], &url);
            loaded = module->dependencies[i];
            if (esm_dependency(module, i)) esm_push(&open, module->dependencies[i]);
        }
    }
    g_hash_table_destroy(seen);
    buf_free(&open);
    buf_free(&url);
    return loaded ? js_undefined(env) : NULL;
}

static const js_binding bindings[] = {
    {"parse", parse, {ARG_DATA("source", OPTIONAL), ARG_TEXT("url"), ARG_PATH("path", OPTIONAL), ARG_BOOL}},
    {"define", define, {ARG_TEXT("url"), ARG_TEXT("names"), ARG_TEXT("specifiers"), ARG_BOOL}},
    {"find", find, {ARG_TEXT("url")}},
    {"loadGraph", load_graph, {ARG_UINT32("id"), ARG_FUNCTION("fetch"), ARG_BOOL}},
    {0},
};

JS_MODULE(graph_loading, bindings);
