/*
 * The stream at the bottom: TCP, a Unix socket, a pipe or a terminal. All of a thread's sockets read into one buffer.
 *
 *     net_socket *socket = net_socket_new(rt, NET_TCP);
 *     socket->stream.owner = &my->consumer;
 *     if (net_socket_connect(socket, &address) < 0) net_stream_close(&socket->stream);
 *
 * Reading and writing may start before NET_CONNECTED. When the thread ends, open sockets are closed and emit NET_CLOSED.
 */
#pragma once

#include "builtins/net/endpoint.h"
#include "builtins/net/stream.h"

typedef struct {
    net_stream stream;
    loop_handle base;
    bool connecting;
    bool is_socket;  /* send() and recv() work on it, which cost less than write() and read() */
    net_endpoint uv; /* for uv_ref, uv_tcp_nodelay, net_endpoint_bind and the like */
} net_socket;

/* NET_TCP or NET_PIPE. It is freed by closing its stream. */
net_socket *net_socket_new(runtime *rt, net_kind kind);

/* These return 0 or a negative errno. */

/* Takes over `fd`, unless it fails. Closing leaves the standard descriptors open. */
int net_socket_open(runtime *rt, int fd, net_socket **out);
int net_socket_accept(net_endpoint *listener, net_socket **out);

/* Unless it fails, NET_CONNECTED follows. */
int net_socket_connect(net_socket *socket, const net_address *address);

/* Connects at once or not at all: no event follows. */
int net_socket_connect_path(net_socket *socket, bytes path);

/* Makes the coming close a reset. */
int net_socket_reset_on_close(net_socket *socket);

/* The socket under any filters, or NULL if there is none or it is closing. */
net_socket *net_socket_under(net_stream *stream);
