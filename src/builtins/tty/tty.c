/* Terminals. These work on the descriptor, so they need no handle. */
#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>

#include "runtime/runtime.h"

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

static const js_binding bindings[] = {
    {"kindOf", kind_of, {ARG_FD("fd")}},
    {"isColorForced", is_color_forced},
    {"windowSize", window_size, {ARG_FD("fd")}},
    {0},
};

JS_MODULE(tty, bindings);
