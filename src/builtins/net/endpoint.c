#include "builtins/net/endpoint.h"

#include <errno.h>
#include <net/if.h>
#include <sys/un.h>
#include <unistd.h>

int net_address_parse(net_address *address, const char *ip, int port) {
    return strchr(ip, ':') ? uv_ip6_addr(ip, port, &address->v6) : uv_ip4_addr(ip, port, &address->v4);
}

int net_kind_of_descriptor(int fd) {
    switch (uv_guess_handle(fd)) {
    case UV_TCP: return NET_TCP;
    case UV_NAMED_PIPE: return NET_PIPE;
    case UV_TTY: return NET_TTY;
    default: return UV_EINVAL;
    }
}

void net_endpoint_init(net_endpoint *endpoint, runtime *rt, net_kind kind) {
    if (kind == NET_TCP) uv_tcp_init(&rt->loop.uv, &endpoint->tcp);
    else uv_pipe_init(&rt->loop.uv, &endpoint->pipe, false);
}

int net_endpoint_open(net_endpoint *endpoint, int fd) {
    return endpoint->handle.type == UV_TCP ? uv_tcp_open(&endpoint->tcp, fd) : uv_pipe_open(&endpoint->pipe, fd);
}

int net_endpoint_descriptor(const net_endpoint *endpoint) {
    int fd;
    int status = uv_fileno(&endpoint->handle, &fd);
    return status < 0 ? status : fd;
}

/*
 * Sockets are made here rather than by libuv, which puts off the errors of a bind, cuts long paths short, and knows neither
 * abstract names nor SO_REUSEPORT.
 */
static int new_socket(int family) {
    int fd = socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    return fd < 0 ? -errno : fd;
}

/* `result` is that of the system call that has just been made on `fd`. */
static int adopt_unless_failed(net_endpoint *endpoint, int fd, int result) {
    int status = result < 0 ? -errno : net_endpoint_open(endpoint, fd);
    if (status < 0) close(fd);
    return status;
}

static void set_option(int fd, int level, int name, int value) {
    setsockopt(fd, level, name, &value, sizeof value);
}

int net_endpoint_bind(net_endpoint *endpoint, const net_address *address, unsigned flags) {
    bool v6 = address->any.sa_family == AF_INET6;
    int fd = new_socket(address->any.sa_family);
    if (fd < 0) return fd;
    set_option(fd, SOL_SOCKET, SO_REUSEADDR, true);
    if (flags & NET_BIND_REUSE_PORT) set_option(fd, SOL_SOCKET, SO_REUSEPORT, true);
    if (v6) set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, flags & NET_BIND_IPV6_ONLY ? 1 : 0);
    return adopt_unless_failed(endpoint, fd, bind(fd, &address->any, v6 ? sizeof address->v6 : sizeof address->v4));
}

static int use_path(net_endpoint *endpoint, bytes path, bool binds) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    if (path.length == 0 || path.length > sizeof name.sun_path) return UV_EINVAL;
    if (path.data[0] && memchr(path.data, 0, path.length)) return UV_EINVAL;
    memcpy(name.sun_path, path.data, path.length);
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + path.length);
    int fd = new_socket(AF_UNIX);
    if (fd < 0) return fd;
    const struct sockaddr *address = (const struct sockaddr *)&name;
    return adopt_unless_failed(endpoint, fd, binds ? bind(fd, address, size) : connect(fd, address, size));
}

int net_endpoint_bind_path(net_endpoint *endpoint, bytes path) {
    int status = use_path(endpoint, path, true);
    /* As libuv has it, and so Node. */
    return status == UV_ENOENT ? UV_EACCES : status;
}

int net_endpoint_connect_path(net_endpoint *endpoint, bytes path) {
    return use_path(endpoint, path, false);
}

js_value net_address_describe(js_env *env, const net_address *address) {
    char text[INET6_ADDRSTRLEN + 1 + IF_NAMESIZE];
    bool v6 = address->any.sa_family == AF_INET6;
    uv_ip_name(&address->any, text, INET6_ADDRSTRLEN);
    if (v6 && IN6_IS_ADDR_LINKLOCAL(&address->v6.sin6_addr)) {
        char *end = text + strlen(text);
        if (if_indextoname(address->v6.sin6_scope_id, end + 1)) *end = '%';
    }
    js_slots(env)[0] = ntohs(v6 ? address->v6.sin6_port : address->v4.sin_port);
    js_slots(env)[1] = v6 ? 6 : 4;
    return js_text(env, text);
}

js_value net_endpoint_describe(js_env *env, const net_endpoint *endpoint, bool peer) {
    int fd = endpoint && endpoint->handle.type == UV_TCP ? net_endpoint_descriptor(endpoint) : UV_EBADF;
    if (fd < 0) return js_number(env, fd);
    net_address address = {0};
    socklen_t size = sizeof address;
    if ((peer ? getpeername(fd, &address.any, &size) : getsockname(fd, &address.any, &size)) < 0) return js_number(env, -errno);
    return net_address_describe(env, &address);
}
