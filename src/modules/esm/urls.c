/* Modules are known by URL. These few steps spare an import the loading of the URL class. */
#include "formats/url/percent.h"
#include "formats/url/url.h"
#include "modules/package-maps.h"

/* Undefined if the specifier, with the base if there is one, makes no URL. */
static js_value resolve_url(js_env *env, const js_arg *arg) {
    url base = {0}, resolved = {0};
    bool has_base = arg[1].given && url_parse(&base, arg[1].bytes, NULL);
    bool is_valid = url_parse(&resolved, arg[0].bytes, has_base ? &base : NULL);
    js_value href = is_valid ? js_string(env, buf_bytes(&resolved.href)) : js_undefined(env);
    url_free(&base);
    url_free(&resolved);
    return href;
}

/* From the path of a file: URL. */
static js_value decode_path(js_env *env, const js_arg *arg) {
    const char *path = resolution_decode(&(resolution){env, .importer = arg[1].text}, arg[0].text);
    return path ? js_text(env, path) : NULL;
}

static js_value url_of_path(js_env *env, const js_arg *arg) {
    buf href = {0};
    buf_append_text(&href, "file://");
    percent_encode(&href, arg[0].bytes, PERCENT_FILE_PATH);
    js_value text = js_string(env, buf_bytes(&href));
    buf_free(&href);
    return text;
}

static const js_binding bindings[] = {
    {"resolveUrl", resolve_url, {ARG_DATA("specifier"), ARG_DATA("base", OPTIONAL)}},
    {"decodePath", decode_path, {ARG_TEXT("path"), ARG_TEXT("importer", OPTIONAL)}},
    {"urlOfPath", url_of_path, {ARG_DATA("path")}},
    {0},
};

JS_MODULE(module_urls, bindings);
