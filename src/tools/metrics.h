/* --metrics */
#pragma once

#include "runtime/runtime.h"

/* Serves the figures of `rt`'s loop from a thread of its own. `address` is "[HOST:]PORT". False after saying why it cannot. */
bool metrics_start(runtime *rt, const char *address);
