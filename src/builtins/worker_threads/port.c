#include "builtins/worker_threads/port.h"

#include "base/memory.h"
#include "runtime/dispatch.h"

/* After this many messages the loop turns, so that a port which answers itself starves nothing. */
enum { MOST_IN_A_TURN = 1000 };

typedef struct {
    bell bell;
    channel_end *end; /* NULL once it has been given up */
    js_ref object;
    runtime_callback callback; /* gets each parcel and at last, with no argument, the news that the port has closed */
    bool delivers;
} port;

static const js_native_type port_type = {"MessagePort"};

static void on_ring(bell *b) {
    port *p = container_of(b, port, bell);
    runtime *rt = bell_runtime(b);
    for (int count = 0; p->end && p->delivers && !rt->loop.stopping; count++) {
        if (count == MOST_IN_A_TURN) {
            if (!bell_is_closing(b)) bell_ring(b);
            return;
        }
        message *m = channel_take(p->end);
        if (!m) break;
        runtime_dispatch(rt, &b->handle.task, &p->callback, JS_VALUES(message_open(rt->env, m)));
    }
    if (p->end && channel_is_finished(p->end)) bell_close(b);
}

static void on_closing(bell *b) {
    port *p = container_of(b, port, bell);
    js_native_detach(bell_runtime(b)->env, p->object.value);
    if (p->end) channel_leave(p->end);
}

static void on_closed(bell *b) {
    port *p = container_of(b, port, bell);
    runtime *rt = bell_runtime(b);
    list unread;
    list_init(&unread);
    if (p->end) channel_end_free(p->end, &unread);
    messages_free(rt->env, &unread);
    if (p->callback.function.value) runtime_dispatch(rt, &b->handle.task, &p->callback, 0, NULL);
    runtime_callback_drop(rt->env, &p->callback);
    js_ref_drop(rt->env, &p->object);
    free(p);
}

js_value port_open(js_env *env, channel_end *end) {
    static const bell_type type = {"MessagePort", on_ring, on_closing, on_closed};
    port *p = MEMORY_NEW(port);
    bell_open(runtime_of(env), &p->bell, &type);
    bell_set_referenced(&p->bell, false);
    js_ref_set(env, &p->object, js_native(env, &port_type, p));
    channel_listen(p->end = end, &p->bell);
    return p->object.value;
}

channel_end *port_release(js_env *env, js_value value) {
    port *p = js_native_pointer(env, value, &port_type);
    if (!p) return NULL;
    channel_end *end = p->end;
    channel_listen(end, NULL);
    p->end = NULL;
    bell_close(&p->bell);
    return end;
}

static js_value open_pair(js_env *env, const js_arg *arg) {
    (void)arg;
    channel_end *ends[2];
    channel_new_pair(ends);
    return js_array(env, JS_VALUES(port_open(env, ends[0]), port_open(env, ends[1])));
}

static js_value join_channel(js_env *env, const js_arg *arg) {
    return port_open(env, channel_join(arg[0].text, arg[1].boolean));
}

static js_value set_callback(js_env *env, const js_arg *arg) {
    runtime_callback_set(env, &((port *)arg[0].native)->callback, arg[1].value);
    return js_undefined(env);
}

static bool carries_other_end(const message *m, const channel_end *end) {
    for (const attachment *a = m->attachments; a < m->attachments + m->attachment_count; a++)
        if (a->kind == ATTACHED_PORT && channel_is_shared_by(a->port, end)) return true;
    return false;
}

/* A closed port takes the attachments and sends nothing. False if the message was lost because it carried its own receiver. */
static js_value post(js_env *env, const js_arg *arg) {
    message *m = message_new(env, arg + 1);
    if (!m) return NULL;
    port *p = arg[0].native;
    bool is_open = p && !bell_is_closing(&p->bell);
    if (!is_open || carries_other_end(m, p->end)) {
        message_free(env, m);
        return js_boolean(env, !is_open);
    }
    bell_expect_answer(&p->bell);
    return channel_send(env, p->end, m) ? js_boolean(env, true) : NULL;
}

static js_value post_by_name(js_env *env, const js_arg *arg) {
    message *m = message_new(env, arg + 1);
    return m && channel_send_by_name(env, arg[0].text, m) ? js_undefined(env) : NULL;
}

/* The next parcel, or undefined. */
static js_value receive(js_env *env, const js_arg *arg) {
    port *p = arg[0].native;
    message *m = p ? channel_take(p->end) : NULL;
    if (p && !m && channel_is_finished(p->end)) bell_close(&p->bell);
    return m ? message_open(env, m) : js_undefined(env);
}

static js_value set_delivering(js_env *env, const js_arg *arg) {
    port *p = arg[0].native;
    if (p && (p->delivers = arg[1].boolean)) bell_ring(&p->bell);
    return js_undefined(env);
}

static js_value set_referenced(js_env *env, const js_arg *arg) {
    if (arg[0].given) bell_set_referenced(&((port *)arg[0].native)->bell, arg[1].boolean);
    return js_undefined(env);
}

static js_value is_open(js_env *env, const js_arg *arg) {
    return js_boolean(env, arg[0].given);
}

static js_value close_port(js_env *env, const js_arg *arg) {
    if (arg[0].given) bell_close(&((port *)arg[0].native)->bell);
    return js_undefined(env);
}

#define ARG_PORT ARG_NATIVE(&port_type, "port", OPTIONAL)

static const js_binding bindings[] = {
    {"openPair", open_pair},
    {"join", join_channel, {ARG_TEXT("name"), ARG_BOOL}},
    {"setCallback", set_callback, {ARG_NATIVE(&port_type, "port"), ARG_FUNCTION("callback")}},
    {"post", post, {ARG_PORT, ARG_MESSAGE}},
    {"postByName", post_by_name, {ARG_TEXT("name"), ARG_MESSAGE}},
    {"receive", receive, {ARG_PORT}},
    {"setDelivering", set_delivering, {ARG_PORT, ARG_BOOL}},
    {"setReferenced", set_referenced, {ARG_PORT, ARG_BOOL}},
    {"isOpen", is_open, {ARG_PORT}},
    {"close", close_port, {ARG_PORT}},
    {0},
};

JS_MODULE(ports, bindings);
