/* A c-ares channel on the loop. JS opens one for a Resolver's first query, and closes it after the last answer. */
#include <ares.h>
#include <arpa/nameser.h>
#include <netdb.h>

#include "base/memory.h"
#include "builtins/dns/names.h"
#include "builtins/net/endpoint.h"
#include "formats/dns.h"
#include "runtime/dispatch.h"

typedef struct {
    loop_handle base;
    uv_timer_t timer; /* runs while a query is open */
    ares_channel ares;
    list sockets;
    list finished; /* c-ares may finish a query anywhere, so JS hears of it from the loop */
    js_ref native;
} channel;

typedef struct {
    list link;
    channel *owner;
    ares_socket_t fd;
    uv_poll_t poll;
} channel_socket;

typedef struct {
    list link;
    channel *owner;
    loop_task task;
    runtime_callback callback;
    int status;
    buf answers; /* as dns_answers_as_json gives them */
} query;

static const js_native_type channel_type = {"resolver"};

static runtime *runtime_of_channel(const channel *c) {
    return runtime_of_uv(c->timer.loop);
}

static void deliver(channel *c) {
    runtime *rt = runtime_of_channel(c);
    for (list *link; (link = list_shift(&c->finished));) {
        query *q = container_of(link, query, link);
        if (!rt->loop.stopping) {
            js_value answers =
                q->status == ARES_SUCCESS ? js_parse_json(rt->env, buf_bytes(&q->answers)) : js_undefined(rt->env);
            runtime_dispatch(rt, &q->task, &q->callback, JS_VALUES(js_number(rt->env, q->status), answers));
        }
        runtime_callback_drop(rt->env, &q->callback);
        buf_free(&q->answers);
        free(q);
    }
}

static void on_timer(uv_timer_t *timer);

static void arm_timer(channel *c) {
    struct timeval wait = {0};
    if (!c->ares || (list_is_empty(&c->finished) && !ares_timeout(c->ares, NULL, &wait))) return;
    uv_update_time(c->timer.loop);
    uv_timer_start(&c->timer, on_timer, (uint64_t)(wait.tv_sec * 1000 + (wait.tv_usec + 999) / 1000), 0);
}

static void advance(channel *c, ares_socket_t readable, ares_socket_t writable) {
    ares_process_fd(c->ares, readable, writable);
    deliver(c);
    arm_timer(c);
}

static void on_timer(uv_timer_t *timer) {
    advance(container_of(timer, channel, timer), ARES_SOCKET_BAD, ARES_SOCKET_BAD);
}

/* After an error, reading and writing are how c-ares learns what it was. */
static void on_ready(uv_poll_t *poll, int status, int events) {
    channel_socket *s = container_of(poll, channel_socket, poll);
    if (status < 0) {
        events = UV_READABLE | UV_WRITABLE;
        uv_poll_start(poll, UV_READABLE, on_ready);
    }
    advance(s->owner, events & UV_READABLE ? s->fd : ARES_SOCKET_BAD, events & UV_WRITABLE ? s->fd : ARES_SOCKET_BAD);
}

static void on_socket_closed(uv_handle_t *poll) {
    free(container_of(poll, channel_socket, poll));
}

/* NULL if it cannot be watched; its queries then time out. */
static channel_socket *socket_for(channel *c, ares_socket_t fd) {
    LIST_EACH (link, &c->sockets)
        if (container_of(link, channel_socket, link)->fd == fd) return container_of(link, channel_socket, link);
    channel_socket *s = memory_allocate(sizeof *s);
    *s = (channel_socket){.owner = c, .fd = fd};
    if (uv_poll_init_socket(c->timer.loop, &s->poll, fd) < 0) {
        free(s);
        return NULL;
    }
    list_append(&c->sockets, &s->link);
    return s;
}

static void on_socket_state(void *data, ares_socket_t fd, int readable, int writable) {
    channel_socket *s = socket_for(data, fd);
    if (!s) return;
    if (readable || writable) {
        uv_poll_start(&s->poll, (readable ? UV_READABLE : 0) | (writable ? UV_WRITABLE : 0), on_ready);
    } else {
        list_remove(&s->link);
        uv_close((uv_handle_t *)&s->poll, on_socket_closed);
    }
}

static void on_closed(uv_handle_t *timer) {
    channel *c = container_of(timer, channel, timer);
    deliver(c);
    loop_handle_remove(&c->base);
    free(c);
}

/* Open queries end with ARES_ECANCELLED. */
static void channel_close(loop_handle *base) {
    channel *c = container_of(base, channel, base);
    js_env *env = runtime_of_channel(c)->env;
    ares_cancel(c->ares);
    ares_destroy(c->ares);
    c->ares = NULL;
    js_native_detach(env, c->native.value);
    js_ref_drop(env, &c->native);
    uv_close((uv_handle_t *)&c->timer, on_closed);
}

static js_value throw_failure(js_env *env, int status) {
    return js_throw_error(env, JS_ERROR, "ERR_DNS_SET_SERVERS_FAILED", "c-ares failed to start: \"%s\"", ares_strerror(status));
}

static void set_local_address(ares_channel ares, const js_arg *ip) {
    net_address address;
    if (!ip->given || net_address_parse(&address, ip->text, 0) < 0) return;
    if (address.any.sa_family == AF_INET) ares_set_local_ip4(ares, ntohl(address.v4.sin_addr.s_addr));
    else ares_set_local_ip6(ares, address.v6.sin6_addr.s6_addr);
}

static js_value open_channel(js_env *env, const js_arg *arg) {
    channel *c = MEMORY_NEW(channel);
    struct ares_options options = {.flags = ARES_FLAG_NOCHECKRESP,
                                   .timeout = (int)arg[0].integer,
                                   .tries = (int)arg[1].integer,
                                   .sock_state_cb = on_socket_state,
                                   .sock_state_cb_data = c};
    int mask = ARES_OPT_FLAGS | ARES_OPT_TRIES | ARES_OPT_SOCK_STATE_CB | (options.timeout < 0 ? 0 : ARES_OPT_TIMEOUTMS);
    int status = ares_init_options(&c->ares, &options, mask);
    if (status == ARES_SUCCESS && arg[2].given)
        status = arg[2].bytes.length ? ares_set_servers_ports_csv(c->ares, arg[2].text) : ares_set_servers(c->ares, NULL);
    if (status != ARES_SUCCESS) {
        ares_destroy(c->ares);
        free(c);
        return throw_failure(env, status);
    }
    set_local_address(c->ares, &arg[3]);
    set_local_address(c->ares, &arg[4]);
    list_init(&c->sockets);
    list_init(&c->finished);
    event_loop *loop = &runtime_of(env)->loop;
    uv_timer_init(&loop->uv, &c->timer);
    loop_handle_add(loop, &c->base, "QueryReqWrap", (uv_handle_t *)&c->timer, channel_close);
    js_ref_set(env, &c->native, js_native(env, &channel_type, c));
    return c->native.value;
}

static js_value close_channel(js_env *env, const js_arg *arg) {
    if (arg[0].given) channel_close(&((channel *)arg[0].native)->base);
    return js_undefined(env);
}

static query *new_query(js_env *env, channel *c, js_value callback) {
    query *q = MEMORY_NEW(query);
    q->owner = c;
    loop_task_schedule(&runtime_of(env)->loop, &q->task, "dns.resolve");
    runtime_callback_set(env, &q->callback, callback);
    return q;
}

static void finish(query *q, int status) {
    q->status = status;
    list_append(&q->owner->finished, &q->link);
}

static void on_response(void *data, int status, int timeouts, unsigned char *response, int length) {
    (void)timeouts;
    query *q = data;
    finish(q, status != ARES_SUCCESS || dns_answers_as_json(bytes_at(response, (size_t)length), &q->answers) ? status
                                                                                                             : ARES_EBADRESP);
}

static js_value ask(js_env *env, const js_arg *arg) {
    channel *c = arg[0].native;
    query *q = new_query(env, c, arg[3].value);
    char name[DNS_NAME_SIZE];
    if (!dns_ascii_name(arg[1].text, name)) finish(q, ARES_EBADNAME);
    else ares_query(c->ares, name, ns_c_in, (int)arg[2].integer, on_response, q);
    arm_timer(c);
    return js_undefined(env);
}

static void append_host_name(buf *answers, const char *name) {
    buf_printf(answers, "%s[%d,0,", answers->length ? "," : "[", ns_t_ptr);
    buf_append_json(answers, bytes_of_text(name));
    buf_append_byte(answers, ']');
}

static void on_host(void *data, int status, int timeouts, struct hostent *host) {
    (void)timeouts;
    query *q = data;
    if (status == ARES_SUCCESS) {
        /* An answer from DNS has its name among its aliases, and one from the hosts file does not. */
        bool is_listed = false;
        for (char **alias = host->h_aliases; *alias; alias++) is_listed |= strcmp(*alias, host->h_name) == 0;
        if (!is_listed) append_host_name(&q->answers, host->h_name);
        for (char **alias = host->h_aliases; *alias; alias++) append_host_name(&q->answers, *alias);
        buf_append_byte(&q->answers, ']');
    }
    finish(q, status);
}

static js_value ask_reverse(js_env *env, const js_arg *arg) {
    channel *c = arg[0].native;
    query *q = new_query(env, c, arg[2].value);
    net_address address;
    if (net_address_parse(&address, arg[1].text, 0) < 0) finish(q, ARES_EBADNAME);
    else if (address.any.sa_family == AF_INET)
        ares_gethostbyaddr(c->ares, &address.v4.sin_addr, NS_INADDRSZ, AF_INET, on_host, q);
    else ares_gethostbyaddr(c->ares, &address.v6.sin6_addr, NS_IN6ADDRSZ, AF_INET6, on_host, q);
    arm_timer(c);
    return js_undefined(env);
}

/* Gives [address, port] for each server of the system. */
static js_value system_servers(js_env *env, const js_arg *arg) {
    (void)arg;
    ares_channel ares;
    int status = ares_init(&ares);
    if (status != ARES_SUCCESS) return throw_failure(env, status);
    struct ares_addr_port_node *servers = NULL;
    ares_get_servers_ports(ares, &servers);
    ares_destroy(ares);
    js_value all = js_array(env, 0, NULL);
    uint32_t count = 0;
    for (const struct ares_addr_port_node *server = servers; server && all; server = server->next) {
        char address[INET6_ADDRSTRLEN];
        uv_inet_ntop(server->family, &server->addr, address, sizeof address);
        js_value pair[] = {js_text(env, address), js_number(env, server->udp_port)};
        if (!js_set_index(env, all, count++, js_array(env, 2, pair))) all = NULL;
    }
    ares_free_data(servers);
    return all;
}

#define ARG_CHANNEL ARG_NATIVE(&channel_type, "resolver")

static const js_binding bindings[] = {
    {"open",
     open_channel,
     {ARG_INT32("timeout"), ARG_INT32("tries"), ARG_TEXT("servers", OPTIONAL), ARG_TEXT("ipv4", OPTIONAL),
      ARG_TEXT("ipv6", OPTIONAL)}},
    {"close", close_channel, {ARG_NATIVE(&channel_type, "resolver", OPTIONAL)}},
    {"ask", ask, {ARG_CHANNEL, ARG_TEXT("name"), ARG_INTEGER(1, UINT16_MAX, "type"), ARG_FUNCTION("callback")}},
    {"askReverse", ask_reverse, {ARG_CHANNEL, ARG_TEXT("ip"), ARG_FUNCTION("callback")}},
    {"systemServers", system_servers},
    {0},
};

JS_MODULE(dns_channel, bindings, NULL, {&library_cares});
