/* URLs for scripts. A URL comes back as its text, with the places of its parts in the slots. */
#include "formats/url/host.h"
#include "formats/url/percent.h"
#include "formats/url/url.h"
#include "runtime/runtime.h"

/* Memory that is used again by each call. */
typedef struct {
    url result, base;
    buf text;
} workspace;

static void workspace_destroy(runtime *rt, void *state) {
    (void)rt;
    workspace *space = state;
    url_free(&space->result);
    url_free(&space->base);
    buf_free(&space->text);
}

static runtime_state_type workspace_type = {sizeof(workspace), NULL, workspace_destroy};

static workspace *workspace_of(js_env *env) {
    enum { MOST_KEPT = 1 << 16 };
    workspace *space = runtime_state(runtime_of(env), &workspace_type);
    if (UNLIKELY(space->result.href.capacity + space->base.href.capacity + space->text.capacity > MOST_KEPT))
        workspace_destroy(NULL, space);
    space->text.length = 0;
    return space;
}

/* Most text needs no change, and then no new string is made. */
static js_value string_like(js_env *env, const buf *ascii, const js_arg *original) {
    return bytes_equal(buf_bytes(ascii), original->bytes) ? original->value : js_string_latin1(env, buf_bytes(ascii));
}

static js_value describe(js_env *env, const url *u, const js_arg *original) {
    const size_t places[] = {u->scheme_end, u->username_end, u->host_start,    u->host_end,
                             u->path_start, u->query_start,  u->fragment_start};
    double *slots = js_slots(env);
    for (size_t i = 0; i < COUNT_OF(places); i++) slots[i] = (double)places[i];
    return string_like(env, &u->href, original);
}

static const url *parse_arguments(js_env *env, const js_arg *arg) {
    workspace *space = workspace_of(env);
    /* A base that is its own serialisation is often the one from the call before. */
    bool is_known = space->base.href.length && bytes_equal(buf_bytes(&space->base.href), arg[1].bytes);
    if (arg[1].given && !is_known && !url_parse(&space->base, arg[1].bytes, NULL)) {
        space->base.href.length = 0;
        return NULL;
    }
    return url_parse(&space->result, arg[0].bytes, arg[1].given ? &space->base : NULL) ? &space->result : NULL;
}

/* Undefined if it is not a URL. */
static js_value parse(js_env *env, const js_arg *arg) {
    const url *u = parse_arguments(env, arg);
    return u ? describe(env, u, &arg[0]) : js_undefined(env);
}

static js_value can_parse(js_env *env, const js_arg *arg) {
    return js_boolean(env, parse_arguments(env, arg));
}

static js_value set(js_env *env, const js_arg *arg) {
    url *u = &workspace_of(env)->result;
    if (!url_parse(u, arg[0].bytes, NULL)) return js_undefined(env);
    url_set(u, (url_field)arg[1].integer, arg[2].bytes);
    return describe(env, u, &arg[0]);
}

static js_value encode(js_env *env, const js_arg *arg) {
    buf *text = &workspace_of(env)->text;
    percent_encode(text, arg[0].bytes, (percent_set)arg[1].integer);
    return string_like(env, text, &arg[0]);
}

static bytes decoded(js_env *env, const js_arg *arg) {
    uint8_t *out = buf_reserve(&workspace_of(env)->text, arg[0].bytes.length);
    return bytes_at(out, percent_decode(arg[0].bytes, arg[1].boolean, out));
}

static js_value decode_to_string(js_env *env, const js_arg *arg) {
    return js_string(env, decoded(env, arg));
}

static js_value decode_to_bytes(js_env *env, const js_arg *arg) {
    return js_array_buffer_copy(env, decoded(env, arg));
}

static js_value domain_to_unicode(js_env *env, const js_arg *arg) {
    buf *text = &workspace_of(env)->text;
    return host_to_unicode(text, arg[0].bytes) ? js_string(env, buf_bytes(text)) : arg[0].value;
}

static const js_binding bindings[] = {
    {"parse", parse, {ARG_DATA("url"), ARG_DATA("base", OPTIONAL)}},
    {"canParse", can_parse, {ARG_DATA("url"), ARG_DATA("base", OPTIONAL)}},
    {"set", set, {ARG_DATA("url"), ARG_INTEGER(URL_PROTOCOL, URL_HASH, "field"), ARG_DATA("value")}},
    {"encode", encode, {ARG_DATA("text"), ARG_INTEGER(1, UINT8_MAX, "set")}},
    {"decodeToString", decode_to_string, {ARG_DATA("text"), ARG_BOOL}},
    {"decodeToBytes", decode_to_bytes, {ARG_DATA("text"), ARG_BOOL}},
    {"domainToUnicode", domain_to_unicode, {ARG_DATA("domain")}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(URL_PROTOCOL), JS_CONSTANT(URL_USERNAME), JS_CONSTANT(URL_PASSWORD),      JS_CONSTANT(URL_HOST),
    JS_CONSTANT(URL_HOSTNAME), JS_CONSTANT(URL_PORT),     JS_CONSTANT(URL_PATHNAME),      JS_CONSTANT(URL_SEARCH),
    JS_CONSTANT(URL_HASH),     JS_CONSTANT(PERCENT_FORM), JS_CONSTANT(PERCENT_FILE_PATH), {0},
};

JS_MODULE(url, bindings, constants);
