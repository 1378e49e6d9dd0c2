#include "modules/packages.h"

#include <glib.h>

#include "base/memory.h"
#include "modules/paths.h"

static void package_free(void *pointer) {
    package *p = pointer;
    json_decref(p->root);
    free(p->file);
    free(p);
}

static GHashTable *cache_of(js_env *env) {
    static runtime_table_type type = RUNTIME_TABLE_TYPE(package_free);
    return runtime_table(runtime_of(env), &type);
}

static json_t *parse_manifest(js_env *env, const char *file, bytes text) {
    json_error_t error;
    text = utf8_skip_bom(text);
    /* JSON.parse takes any bytes as text, and so must this: a description saved as Latin-1 is no reason to refuse a package. */
    char *valid = g_utf8_make_valid((const char *)text.data, (gssize)text.length);
    json_t *root = json_loads(valid, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    g_free(valid);
    if (!root)
        js_throw_error(env, JS_ERROR, "ERR_INVALID_PACKAGE_CONFIG", "Invalid package config %s. Line %d: %s", file, error.line,
                       error.text);
    return root;
}

static json_t *field_unless_null(json_t *root, const char *name) {
    json_t *field = json_object_get(root, name);
    return json_is_null(field) ? NULL : field;
}

bool package_in(js_env *env, const char *folder, const package **out) {
    const package *known = g_hash_table_lookup(cache_of(env), folder);
    if (known) {
        *out = known;
        return true;
    }
    *out = NULL;
    const char *file = path_join(js_scratch(env), folder, "package.json");
    buf text = {0};
    int status = buf_read_file(&text, file);
    json_t *root = status == 0 ? parse_manifest(env, file, buf_bytes(&text)) : NULL;
    buf_free(&text);
    /* Taking such a failure for a missing file would load the wrong module. */
    if (status == -EMFILE || status == -ENFILE || status == -ENOMEM) return js_throw_errno(env, status, "open", file, NULL);
    if (!root) return status < 0;

    package *p = MEMORY_NEW(package);
    *p = (package){.folder = memory_copy_text(folder),
                   .file = memory_copy_text(file),
                   .name = json_string_value(json_object_get(root, "name")),
                   .main = json_string_value(json_object_get(root, "main")),
                   .type = json_string_value(json_object_get(root, "type")),
                   .exports = field_unless_null(root, "exports"),
                   .imports = field_unless_null(root, "imports"),
                   .root = root};
    g_hash_table_insert(cache_of(env), p->folder, p);
    *out = p;
    return true;
}

bool package_around(js_env *env, const char *file, const package **out) {
    *out = NULL;
    char *folder = arena_copy_text(js_scratch(env), bytes_of_text(file));
    while (!*out && path_go_up(folder) && !g_str_has_suffix(folder, "/node_modules"))
        if (!package_in(env, folder, out)) return false;
    return true;
}
