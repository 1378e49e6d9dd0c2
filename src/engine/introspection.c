/* What a value really is, and the state that built-in objects keep to themselves. Each answer is undefined if we cannot see. */
#include "engine/cells.h"

enum { PROMISE_FLAGS, PROMISE_RESULT };
enum { PROXY_TARGET, PROXY_HANDLER };
enum { ITERATOR_POSITION, ITERATOR_COLLECTION, ITERATOR_STORAGE, ITERATOR_KIND, ITERATOR_FIELDS };

enum { SAMPLE_PROMISE, SAMPLE_PROXY, SAMPLE_HANDLER, SAMPLE_MAP_ITERATOR, SAMPLE_MAP, SAMPLE_SET_ITERATOR, SAMPLE_SET };

/* The cell types of the objects whose fields are read. All zeroes until the probe has passed. */
typedef struct {
    bool confirmed;
    uint8_t promise, proxy, map_iterator, set_iterator;
} cell_types;

static _Thread_local cell_types types;

static bool iterator_matches(const cell *iterator, js_value collection, int kind) {
    return iterator->fields[ITERATOR_COLLECTION] == collection && cell_is_int32(iterator->fields[ITERATOR_KIND]) &&
           cell_number(iterator->fields[ITERATOR_KIND]) == kind;
}

/* Takes the samples in the order of their enum, and says whether the other functions will answer. */
static js_value probe(js_env *env, const js_arg *arg) {
    if (!env->routes.cells) return js_boolean(env, false);
    for (size_t i = 0; i <= SAMPLE_SET; i++)
        if (js_type_of(env, arg[i].value) != JS_OBJECT) return js_throw_arg_type(env, "sample", "Object", arg[i].value);
    const cell *promise = cell_of(arg[SAMPLE_PROMISE].value), *proxy = cell_of(arg[SAMPLE_PROXY].value);
    const cell *entries = cell_of(arg[SAMPLE_MAP_ITERATOR].value), *keys = cell_of(arg[SAMPLE_SET_ITERATOR].value);
    uint8_t plain = cell_of(arg[SAMPLE_HANDLER].value)->type;
    bool distinct = promise->type != plain && proxy->type != plain && entries->type != plain && entries->type != keys->type;
    if (distinct && proxy->fields[PROXY_HANDLER] == arg[SAMPLE_HANDLER].value &&
        iterator_matches(entries, arg[SAMPLE_MAP].value, 2) && iterator_matches(keys, arg[SAMPLE_SET].value, 1))
        types = (cell_types){true, promise->type, proxy->type, entries->type, keys->type};
    return js_boolean(env, types.confirmed);
}

static cell *object_cell(js_value value) {
    cell *c = types.confirmed ? cell_of(value) : NULL;
    return c && c->type >= CELL_FIRST_OBJECT ? c : NULL;
}

static cell *cell_of_type(js_value value, uint8_t type) {
    cell *c = object_cell(value);
    return c && c->type == type ? c : NULL;
}

/* A number that objects of one built-in class share. A few rare classes share theirs with each other. */
static js_value class_of(js_env *env, const js_arg *arg) {
    const cell *object = env->routes.cells ? cell_of(arg[0].value) : NULL;
    return object && object->type >= CELL_FIRST_OBJECT ? js_number(env, object->type) : env->undefined;
}

/* A number that two live objects share only if they have the same prototype and the same named properties. */
static js_value shape_of(js_env *env, const js_arg *arg) {
    const cell *object = object_cell(arg[0].value);
    return object ? js_number(env, object->structure) : env->undefined;
}

/* [state, result], where the state is 0 for pending, 1 for fulfilled and 2 for rejected. */
static js_value promise_details(js_env *env, const js_arg *arg) {
    const cell *promise = cell_of_type(arg[0].value, types.promise);
    if (!promise) return env->undefined;
    int state = (int)cell_number(promise->fields[PROMISE_FLAGS]) & CELL_PROMISE_STATE;
    return js_array(env, JS_VALUES(js_number(env, state), state ? promise->fields[PROMISE_RESULT] : env->undefined));
}

/* Null once the proxy has been revoked. */
static js_value proxy_handler(js_env *env, const js_arg *arg) {
    const cell *proxy = cell_of_type(arg[0].value, types.proxy);
    return proxy ? proxy->fields[PROXY_HANDLER] : env->undefined;
}

/*
 * Makes a new iterator of a Map or Set go on from where another is, and returns its kind: 0 keys, 1 values, 2 entries. The
 * collector is not told, so the caller keeps the original alive and unmoved for as long as it uses the copy.
 */
static js_value copy_iterator(js_env *env, const js_arg *arg) {
    const cell *from = object_cell(arg[0].value);
    if (!from || (from->type != types.map_iterator && from->type != types.set_iterator)) return env->undefined;
    cell *to = cell_of_type(arg[1].value, from->type);
    if (!to) return js_throw_arg_type(env, "copy", "Iterator", arg[1].value);
    for (int i = 0; i < ITERATOR_FIELDS; i++) to->fields[i] = from->fields[i];
    return from->fields[ITERATOR_KIND];
}

/* Whether js_native made it. The only such objects that reach a program are the externals of addons. */
static js_value is_native(js_env *env, const js_arg *arg) {
    return js_boolean(env, env->native_class && JSValueIsObjectOfClass(env->context, arg[0].value, env->native_class));
}

static const js_binding bindings[] = {
    {"probe", probe, {ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_VALUE}},
    {"classOf", class_of, {ARG_VALUE}},
    {"isNative", is_native, {ARG_VALUE}},
    {"shapeOf", shape_of, {ARG_VALUE}},
    {"promiseDetails", promise_details, {ARG_VALUE}},
    {"proxyHandler", proxy_handler, {ARG_VALUE}},
    {"copyIterator", copy_iterator, {ARG_VALUE, ARG_VALUE}},
    {0},
};

JS_MODULE(introspection, bindings);
