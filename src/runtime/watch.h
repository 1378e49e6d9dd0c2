#pragma once

#include "runtime/runtime.h"

/* Has the loop write to `record`, slow synchronous calls included. NULL stops it. A loop has one record at a time. */
void watch_with(runtime *rt, loop_record *record);

/* Beside that one, whichever it is, for the rest of the runtime's life. Call it once. */
void watch_for_good(runtime *rt, loop_record *record);
