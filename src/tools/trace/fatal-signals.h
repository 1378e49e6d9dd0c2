/* Lets the tracer have the last word when a signal is about to end the process. A program's own listeners still come first. */
#pragma once

void fatal_signals_catch(void);

/* `last_words` runs on a thread of its own, with the main one stopped. The signal then has its effect. 0 or a negative errno.
 */
int fatal_signals_call(void (*last_words)(int number));

/* The process is ending anyway, and a request to stop must not cut that short. */
void fatal_signals_postpone(void);
