/* Terminals, and what else a descriptor may be. */
#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>

#include "builtins/net/handle.h"
#include "builtins/net/socket.h"

static js_value kind_of(js_env *env, const js_arg *arg) {
    const char *name = uv_handle_type_name(uv_guess_handle((int)arg[0].integer));
    return js_text(env, name ? name : "unknown");
}

/* Lets the console answer without loading `process`. */
static js_value is_color_forced(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_boolean(env, getenv("FORCE_COLOR"));
}

/* Leaves the columns and rows in the slots. 0 or a negative errno. */
static js_value window_size(js_env *env, const js_arg *arg) {
    struct winsize size;
    if (ioctl((int)arg[0].integer, TIOCGWINSZ, &size) < 0) return js_number(env, -errno);
    js_slots(env)[0] = size.ws_col;
    js_slots(env)[1] = size.ws_row;
    return js_number(env, 0);
}

/* libuv remembers the first mode, which runtime_end_process restores. 0 or a negative errno. */
static js_value set_raw_mode(js_env *env, const js_arg *arg) {
    net_socket *socket = net_socket_under(arg[0].native);
    if (!socket || socket->uv.handle.type != UV_TTY) return js_number(env, UV_ENOTTY);
    return js_number(env, uv_tty_set_mode(&socket->uv.tty, arg[1].boolean ? UV_TTY_MODE_RAW : UV_TTY_MODE_NORMAL));
}

static const js_binding bindings[] = {
    {"kindOf", kind_of, {ARG_FD("fd")}},
    {"isColorForced", is_color_forced},
    {"windowSize", window_size, {ARG_FD("fd")}},
    {"setRawMode", set_raw_mode, {ARG_NATIVE(&net_handle_type, "handle"), ARG_BOOL}},
    {0},
};

static const js_constant constants[] = {JS_CONSTANT(UV_EINVAL), {0}};

JS_MODULE(tty, bindings, constants);
