/* What sockets and listeners share: a libuv stream of some kind, and its addresses. Results are 0 or a negative errno. */
#pragma once

#include "runtime/runtime.h"

typedef enum { NET_TCP, NET_PIPE, NET_TTY } net_kind;

typedef union {
    uv_handle_t handle;
    uv_stream_t stream;
    uv_tcp_t tcp;
    uv_pipe_t pipe;
    uv_tty_t tty;
} net_endpoint;

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} net_address;

/* `ip` is a literal of either family. */
int net_address_parse(net_address *address, const char *ip, int port);

/* NET_TCP, NET_PIPE (a Unix socket too), NET_TTY, or UV_EINVAL. */
int net_kind_of_descriptor(int fd);

/* Not for NET_TTY. */
void net_endpoint_init(net_endpoint *endpoint, runtime *rt, net_kind kind);
int net_endpoint_open(net_endpoint *endpoint, int fd);

/* The descriptor, or a negative errno. */
int net_endpoint_descriptor(const net_endpoint *endpoint);

enum { NET_BIND_IPV6_ONLY = 1, NET_BIND_REUSE_PORT = 2 };

int net_endpoint_bind(net_endpoint *endpoint, const net_address *address, unsigned flags);

/* Gives the endpoint a Unix socket that is bound or connected to `path`, which is abstract if it starts with a NUL. */
int net_endpoint_bind_path(net_endpoint *endpoint, bytes path);
int net_endpoint_connect_path(net_endpoint *endpoint, bytes path);

/* For a binding: the IP address as a string, with the port and the family (4 or 6) in the slots. */
js_value net_address_describe(js_env *env, const net_address *address);

/* That, or a negative errno. */
js_value net_endpoint_describe(js_env *env, const net_endpoint *endpoint, bool peer);
