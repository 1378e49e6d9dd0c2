/* A stream that JS owns. handle.js is the other half. */
#pragma once

#include "builtins/net/inbox.h"
#include "builtins/net/stream.h"

/* ARG_NATIVE(&net_handle_type, ...) gives a net_stream, until it has closed. */
extern const js_native_type net_handle_type;

/* Makes JS the owner of `stream`, and returns the native object to give to `new StreamHandle(native)`. */
js_value net_handle_new(net_stream *stream);
