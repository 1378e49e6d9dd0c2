#include "modules/package-maps.h"

#include <glib.h>

#include "modules/paths.h"

typedef struct {
    const resolution *r;
    const package *package;
    const char *field; /* "exports" or "imports" */
    const char *key;   /* the entry that matched */
    const char *star;  /* what its "*" stood for, or NULL */
    json_t *culprit;   /* for TARGET_INVALID */
    const char *found; /* for TARGET_FOUND */
} lookup;

typedef enum { TARGET_FOUND, TARGET_NO_CONDITION, TARGET_HIDDEN, TARGET_INVALID, TARGET_THREW } target_status;

const char *resolution_origin(const resolution *r) {
    return r->importer ? arena_printf(js_scratch(r->env), " imported from %s", r->importer) : "";
}

const char *resolution_decode(const resolution *r, const char *path) {
    if (!strchr(path, '%')) return path;
    if (strcasestr(path, "%2f") || strcasestr(path, "%5c")) {
        js_throw_error(r->env, JS_TYPE_ERROR, "ERR_INVALID_MODULE_SPECIFIER",
                       "Invalid module \"%s\" must not include encoded \"/\" or \"\\\" characters%s", path,
                       resolution_origin(r));
        return NULL;
    }
    char *decoded = g_uri_unescape_string(path, NULL);
    if (decoded) path = arena_copy_text(js_scratch(r->env), bytes_of_text(decoded));
    g_free(decoded);
    return path;
}

/* Whether a part of the path, however it is escaped, could lead out of the package. */
static bool has_forbidden_segment(const char *path) {
    char *decoded = g_uri_unescape_string(path, NULL);
    char **segments = g_strsplit_set(decoded ? decoded : path, "/\\", -1);
    bool found = false;
    for (char **s = segments; *s; s++)
        found |= !strcmp(*s, ".") || !strcmp(*s, "..") || !g_ascii_strcasecmp(*s, "node_modules");
    g_strfreev(segments);
    g_free(decoded);
    return found;
}

static const char *fill_stars(const lookup *l, const char *target) {
    if (!l->star) return target;
    GString *text = g_string_new(target);
    g_string_replace(text, "*", l->star, 0);
    const char *filled = arena_copy_text(js_scratch(l->r->env), bytes_at(text->str, text->len));
    g_string_free(text, true);
    return filled;
}

static target_status resolve_string(lookup *l, json_t *value) {
    const char *target = json_string_value(value);
    l->culprit = value;
    if (!g_str_has_prefix(target, "./")) {
        bool names_package = *target != '/' && !g_str_has_prefix(target, "../") && !g_uri_peek_scheme(target);
        if (strcmp(l->field, "imports") != 0 || !names_package) return TARGET_INVALID;
        l->found = fill_stars(l, target);
        return TARGET_FOUND;
    }
    if (has_forbidden_segment(target + 2)) return TARGET_INVALID;
    if (l->star && has_forbidden_segment(l->star)) {
        js_throw_error(l->r->env, JS_TYPE_ERROR, "ERR_INVALID_MODULE_SPECIFIER",
                       "Invalid module \"%s\" request is not a valid match in pattern \"%s\" for the \"%s\" resolution of %s%s",
                       fill_stars(l, l->key), l->key, l->field, l->package->file, resolution_origin(l->r));
        return TARGET_THREW;
    }
    const char *path = resolution_decode(l->r, fill_stars(l, target));
    if (!path) return TARGET_THREW;
    l->found = path_join(js_scratch(l->r->env), l->package->folder, path);
    return TARGET_FOUND;
}

static target_status throw_invalid_config(const lookup *l, const char *reason) {
    js_throw_error(l->r->env, JS_ERROR, "ERR_INVALID_PACKAGE_CONFIG", "Invalid package config %s. %s", l->package->file,
                   reason);
    return TARGET_THREW;
}

static bool condition_holds(const resolution *r, const char *name) {
    const char *needle = arena_printf(js_scratch(r->env), ",%s,", name);
    return strcmp(name, "default") == 0 || memmem(r->conditions.data, r->conditions.length, needle, strlen(needle));
}

/* It nests no deeper than jansson parses. */
static target_status resolve_target(lookup *l, json_t *target) {
    if (json_is_string(target)) return resolve_string(l, target);
    if (json_is_null(target)) return TARGET_HIDDEN;
    json_t *choice;
    if (json_is_array(target)) {
        target_status last = json_array_size(target) ? TARGET_NO_CONDITION : TARGET_HIDDEN;
        for (size_t i = 0; (choice = json_array_get(target, i)); i++) {
            target_status status = resolve_target(l, choice);
            if (status == TARGET_FOUND || status == TARGET_THREW) return status;
            if (status != TARGET_NO_CONDITION) last = status;
        }
        return last;
    }
    l->culprit = target;
    if (!json_is_object(target)) return TARGET_INVALID;
    const char *condition;
    json_object_foreach(target, condition, choice) {
        if (*condition && !condition[strspn(condition, "0123456789")])
            return throw_invalid_config(l, "\"exports\" cannot contain numeric property keys.");
        target_status status = condition_holds(l->r, condition) ? resolve_target(l, choice) : TARGET_NO_CONDITION;
        if (status != TARGET_NO_CONDITION) return status;
    }
    return TARGET_NO_CONDITION;
}

/* An exact key wins; then the pattern with the longest text before its star; then the longest pattern. */
static target_status resolve_in_map(lookup *l, json_t *map, const char *request) {
    json_t *best = strchr(request, '*') || g_str_has_suffix(request, "/") ? NULL : json_object_get(map, request), *target;
    l->key = request;
    if (best) return resolve_target(l, best);
    size_t best_prefix = 0, length = strlen(request);
    const char *key;
    json_object_foreach(map, key, target) {
        const char *star = strchr(key, '*');
        if (!star || strchr(star + 1, '*') || length < strlen(key)) continue;
        size_t prefix = (size_t)(star - key);
        if (strncmp(request, key, prefix) != 0 || !g_str_has_suffix(request, star + 1)) continue;
        if (best && (prefix < best_prefix || (prefix == best_prefix && strlen(key) <= strlen(l->key)))) continue;
        best = target, best_prefix = prefix, l->key = key;
        l->star = arena_copy_text(js_scratch(l->r->env), bytes_at(request + prefix, length - (strlen(key) - 1)));
    }
    return best ? resolve_target(l, best) : TARGET_HIDDEN;
}

static void throw_invalid_target(const lookup *l) {
    char *shown = json_dumps(l->culprit, JSON_ENCODE_ANY);
    const char *text = json_string_value(l->culprit);
    bool is_main = strcmp(l->key, ".") == 0, not_relative = text && *text && !g_str_has_prefix(text, "./") && *l->key != '#';
    js_throw_error(l->r->env, JS_ERROR, "ERR_INVALID_PACKAGE_TARGET",
                   "Invalid \"%s\" %starget %s defined %sin the package config %s%s%s", l->field, is_main ? "main " : "", shown,
                   is_main ? "" : arena_printf(js_scratch(l->r->env), "for '%s' ", l->key), l->package->file,
                   resolution_origin(l->r), not_relative ? "; targets must start with \"./\"" : "");
    free(shown);
}

static target_status resolve_in_exports(lookup *l, json_t *exports, const char *subpath) {
    size_t subpaths = 0;
    for (void *entry = json_object_iter(exports); entry; entry = json_object_iter_next(exports, entry))
        subpaths += *json_object_iter_key(entry) == '.';
    if (subpaths && subpaths != json_object_size(exports))
        return throw_invalid_config(
            l, "\"exports\" cannot contain some keys starting with '.' and some not. The exports object must "
               "either be an object of package subpath keys or an object of main entry condition name keys only.");
    if (subpaths) return resolve_in_map(l, exports, subpath);
    return strcmp(subpath, ".") == 0 && !json_is_boolean(exports) ? resolve_target(l, exports) : TARGET_HIDDEN;
}

const char *package_resolve_export(const resolution *r, const package *p, const char *subpath) {
    lookup l = {r, p, "exports", "."};
    target_status status = resolve_in_exports(&l, p->exports, subpath);
    if (status == TARGET_FOUND) return l.found;
    if (status == TARGET_INVALID) throw_invalid_target(&l);
    if (status == TARGET_INVALID || status == TARGET_THREW) return NULL;
    const char *what = strcmp(subpath, ".") == 0
                           ? "No \"exports\" main defined"
                           : arena_printf(js_scratch(r->env), "Package subpath '%s' is not defined by \"exports\"", subpath);
    js_throw_error(r->env, JS_ERROR, "ERR_PACKAGE_PATH_NOT_EXPORTED", "%s in %s%s", what, p->file, resolution_origin(r));
    return NULL;
}

const char *package_resolve_import(const resolution *r, const package *p, const char *name) {
    if (!name[1] || g_str_has_suffix(name, "/")) {
        js_throw_error(r->env, JS_TYPE_ERROR, "ERR_INVALID_MODULE_SPECIFIER",
                       "Invalid module \"%s\" is not a valid internal imports specifier name%s", name, resolution_origin(r));
        return NULL;
    }
    lookup l = {r, p, "imports"};
    target_status status = p ? resolve_in_map(&l, p->imports, name) : TARGET_HIDDEN;
    if (status == TARGET_FOUND) return l.found;
    if (status == TARGET_INVALID) throw_invalid_target(&l);
    if (status == TARGET_INVALID || status == TARGET_THREW) return NULL;
    js_throw_error(r->env, JS_TYPE_ERROR, "ERR_PACKAGE_IMPORT_NOT_DEFINED",
                   "Package import specifier \"%s\" is not defined%s%s%s", name, p ? " in package " : "", p ? p->file : "",
                   resolution_origin(r));
    return NULL;
}
