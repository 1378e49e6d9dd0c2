/* An end of a channel, as the handle through which one thread's scripts use it. line.js is its other half. */
#pragma once

#include "builtins/worker_threads/channel.h"

/* Takes over `end`. The port neither delivers nor keeps the loop alive until a script says so. */
js_value port_open(js_env *env, channel_end *end);

/* Closes a port and gives up its end. NULL, with nothing thrown, if `value` is not an open port. */
channel_end *port_release(js_env *env, js_value value);
