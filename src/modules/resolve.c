/* Finds the file that a `require` or an `import` means. Lists arrive as one string, with a NUL after each item. */
#include <glib.h>

#include "modules/package-maps.h"
#include "modules/paths.h"

#define EACH_ITEM(item, list) \
    for (const char *(item) = (const char *)(list).data; (item) < (const char *)(list).data + (list).length; \
         (item) += strlen(item) + 1)

/* A search gives a path, NOT_FOUND, or NULL after throwing. */
static const char NOT_FOUND[] = "";

static js_value outcome(js_env *env, const char *path) {
    return !path ? NULL : path == NOT_FOUND ? js_undefined(env) : js_text(env, path);
}

static const char *with_extension(js_env *env, const char *path, bytes extensions) {
    EACH_ITEM(extension, extensions) {
        const char *file = arena_printf(js_scratch(env), "%s%s", path, extension);
        if (path_kind_of(file) == PATH_FILE) return file;
    }
    return NOT_FOUND;
}

static const char *index_of(js_env *env, const char *folder, bytes extensions) {
    return with_extension(env, path_join(js_scratch(env), folder, "index"), extensions);
}

/* A folder's "main", or else its index. */
static const char *entry_of(js_env *env, const char *folder, const package *p, bytes extensions) {
    const char *file = NOT_FOUND;
    if (p && p->main && *p->main) {
        const char *main = path_join(js_scratch(env), folder, p->main);
        file = path_kind_of(main) == PATH_FILE ? main : with_extension(env, main, extensions);
        if (file == NOT_FOUND) file = index_of(env, main, extensions);
    }
    return file == NOT_FOUND ? index_of(env, folder, extensions) : file;
}

static bool names_folder(const char *request) {
    const char *slash = strrchr(request, '/'), *last = slash ? slash + 1 : request;
    return !*last || strcmp(last, ".") == 0 || strcmp(last, "..") == 0;
}

static const char *require_path(js_env *env, const char *path, bool folder_only, bytes extensions) {
    path_kind kind = path_kind_of(path);
    const char *file = folder_only ? NOT_FOUND : kind == PATH_FILE ? path : with_extension(env, path, extensions);
    if (file != NOT_FOUND || kind != PATH_FOLDER) return file;
    const package *p;
    if (!package_in(env, path, &p)) return NULL;
    file = entry_of(env, path, p, extensions);
    if (file != NOT_FOUND || !p || !p->main || !*p->main) return file;
    js_throw_error(env, JS_ERROR, "MODULE_NOT_FOUND",
                   "Cannot find module '%s'. Please verify that the package.json has a valid \"main\" entry",
                   path_join(js_scratch(env), path, p->main));
    return NULL;
}

typedef struct {
    const char *name, *subpath; /* `name` is NULL if the request cannot be a package's */
} package_request;

static package_request split_request(js_env *env, const char *request) {
    const char *end = strchrnul(request, '/');
    bool valid = end > request && *request != '.' && (*request != '@' || *end);
    if (*request == '@' && *end) end = strchrnul(end + 1, '/');
    const char *name = arena_copy_text(js_scratch(env), bytes_at(request, (size_t)(end - request)));
    return (package_request){valid && !strpbrk(name, "%\\") ? name : NULL, arena_printf(js_scratch(env), ".%s", end)};
}

static const char *exported_by(const resolution *r, const char *folder, const char *subpath, const package **p) {
    if (!package_in(r->env, folder, p)) return NULL;
    return *p && (*p)->exports ? package_resolve_export(r, *p, subpath) : NOT_FOUND;
}

/* A map names a file exactly: `require` tries no extension on it. */
static const char *require_exactly(js_env *env, const char *path) {
    if (!path || *path != '/' || path_kind_of(path) == PATH_FILE) return path;
    js_throw_error(env, JS_ERROR, "MODULE_NOT_FOUND", "Cannot find module '%s'", path);
    return NULL;
}

static js_value find_required(js_env *env, const js_arg *arg) {
    const char *request = arg[0].text;
    if (strlen(request) != arg[0].bytes.length) return js_undefined(env);
    resolution r = {env, arg[3].bytes};
    package_request wanted = split_request(env, request);
    EACH_ITEM(folder, arg[1].bytes) {
        const char *file = NOT_FOUND;
        if (wanted.name) {
            if (path_kind_of(folder) != PATH_FOLDER) continue;
            const package *p;
            file = require_exactly(env, exported_by(&r, path_join(js_scratch(env), folder, wanted.name), wanted.subpath, &p));
        }
        if (file == NOT_FOUND)
            file = require_path(env, path_join(js_scratch(env), folder, request), names_folder(request), arg[2].bytes);
        if (file != NOT_FOUND) return outcome(env, file);
    }
    return js_undefined(env);
}

/* A "#name", or the importer's own package by its name. */
static const char *within_own_package(const resolution *r, const char *request, bool needs_imports) {
    const package *p;
    if (!package_around(r->env, r->importer, &p)) return NULL;
    if (*request == '#' && (needs_imports || (p && p->imports))) return package_resolve_import(r, p, request);
    package_request wanted = split_request(r->env, request);
    bool is_self = p && p->exports && p->name && wanted.name && strcmp(p->name, wanted.name) == 0;
    return is_self ? package_resolve_export(r, p, wanted.subpath) : NOT_FOUND;
}

static js_value find_required_in_own_package(js_env *env, const js_arg *arg) {
    resolution r = {env, arg[2].bytes, arg[1].text};
    return outcome(env, require_exactly(env, within_own_package(&r, arg[0].text, false)));
}

static const char *import_from_package(const resolution *r, const char *folder, const char *subpath) {
    const package *p;
    const char *file = exported_by(r, folder, subpath, &p);
    if (file != NOT_FOUND) return file;
    if (strcmp(subpath, ".") == 0) return entry_of(r->env, folder, p, BYTES(".js\0.json\0.node\0"));
    subpath = resolution_decode(r, subpath);
    return subpath ? path_join(js_scratch(r->env), folder, subpath) : NULL;
}

/*
 * For `import` of a bare or "#" specifier. Gives a path that may not exist or, when "imports" names a package or a builtin,
 * that specifier, to be resolved in turn. An importer that is a folder needs a file name after it.
 */
static js_value find_imported_package(js_env *env, const js_arg *arg) {
    resolution r = {env, arg[2].bytes, arg[1].text};
    const char *file = within_own_package(&r, arg[0].text, true);
    if (file != NOT_FOUND) return outcome(env, file);
    package_request wanted = split_request(env, arg[0].text);
    if (!wanted.name)
        return js_throw_error(env, JS_TYPE_ERROR, "ERR_INVALID_MODULE_SPECIFIER",
                              "Invalid module \"%s\" is not a valid package name%s", arg[0].text, resolution_origin(&r));
    arena *scratch = js_scratch(env);
    for (char *above = arena_copy_text(scratch, arg[1].bytes); path_go_up(above);) {
        const char *folder = path_join(scratch, above, arena_printf(scratch, "node_modules/%s", wanted.name));
        if (path_kind_of(folder) != PATH_FOLDER) continue;
        file = import_from_package(&r, folder, wanted.subpath);
        if (file != NOT_FOUND) return outcome(env, file);
        break;
    }
    return js_throw_error(env, JS_ERROR, "ERR_MODULE_NOT_FOUND", "Cannot find package '%s'%s", wanted.name,
                          resolution_origin(&r));
}

/* Throws unless `import` can load this path. */
static js_value check_importable(js_env *env, const js_arg *arg) {
    path_kind kind = path_kind_of(arg[0].text);
    if (kind == PATH_FILE) return js_undefined(env);
    const char *origin = resolution_origin(&(resolution){env, .importer = arg[1].text});
    if (kind == PATH_MISSING)
        return js_throw_error(env, JS_ERROR, "ERR_MODULE_NOT_FOUND", "Cannot find module '%s'%s", arg[0].text, origin);
    return js_throw_error(env, JS_ERROR, "ERR_UNSUPPORTED_DIR_IMPORT",
                          "Directory import '%s' is not supported resolving ES modules%s", arg[0].text, origin);
}

static js_value real_path(js_env *env, const js_arg *arg) {
    return js_text(env, path_real(env, arg[0].text));
}

static js_value absolute_path(js_env *env, const js_arg *arg) {
    return js_text(env, path_join(js_scratch(env), ".", arg[0].text));
}

static js_value package_type(js_env *env, const js_arg *arg) {
    const package *p;
    if (!package_around(env, arg[0].text, &p)) return NULL;
    return outcome(env, p && p->type ? p->type : NOT_FOUND);
}

static js_value package_file(js_env *env, const js_arg *arg) {
    const package *p;
    if (!package_around(env, arg[0].text, &p)) return NULL;
    return outcome(env, p ? p->file : NOT_FOUND);
}

static const js_binding bindings[] = {
    {"findRequired", find_required, {ARG_TEXT("request"), ARG_TEXT("folders"), ARG_TEXT("extensions"), ARG_TEXT("conditions")}},
    {"findRequiredInOwnPackage",
     find_required_in_own_package,
     {ARG_TEXT("request"), ARG_PATH("parent"), ARG_TEXT("conditions")}},
    {"findImportedPackage", find_imported_package, {ARG_TEXT("specifier"), ARG_PATH("importer"), ARG_TEXT("conditions")}},
    {"checkImportable", check_importable, {ARG_PATH("path"), ARG_PATH("importer", OPTIONAL)}},
    {"realPath", real_path, {ARG_PATH("path")}},
    {"absolutePath", absolute_path, {ARG_PATH("path")}},
    {"packageType", package_type, {ARG_PATH("file")}},
    {"packageFile", package_file, {ARG_PATH("file")}},
    {0},
};

JS_MODULE(resolve, bindings);
