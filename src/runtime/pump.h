/* Runs the engine's own background work (collector timers, WebAssembly compiles, finalizers) from the loop. */
#pragma once

#include "runtime/runtime.h"

void pump_start(runtime *rt);
void pump_stop(runtime *rt);
