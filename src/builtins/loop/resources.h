/* What is open or waiting on a loop. */
#pragma once

#include "loop/loop.h"

/* Visits each handle and timer. `keeps_alive` is whether the loop would wait for it. */
void resources_each(event_loop *loop, void (*visit)(const loop_task *task, bool keeps_alive, void *data), void *data);
