#pragma once

#include <pthread.h>

/* Starts a thread that takes no signal, which leaves them to threads that can act on them. 0 or a negative errno. */
int thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);
