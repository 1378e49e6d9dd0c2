/* Where all of a thread's sockets read into, and the way from there to a Buffer. */
#pragma once

#include "runtime/runtime.h"

/* Room for one read. What was read there before is gone. */
bytes net_inbox_room(runtime *rt);

/*
 * A number that stands for `data` in a callback, which must pass it to handle.js's `takeBytes` before doing anything else. A
 * small Buffer is then made in JS, where that costs least; a large one that is in the inbox is not copied.
 */
js_value net_offer_bytes(runtime *rt, bytes data);
