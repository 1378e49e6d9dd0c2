/* Connections that wait for another request to their origin. They do not keep the loop alive. */
#pragma once

#include "builtins/net/stream.h"

/* Becomes the stream's reader, and closes it after `idle_ms` or when the server does anything. */
void connection_pool_keep(net_stream *stream, bytes origin, uint32_t idle_ms);

/* The most recently used one, with no reader; or NULL. */
net_stream *connection_pool_take(runtime *rt, bytes origin);
