/*
 * Queues of messages between threads. What one end of a channel sends, every other end receives. A channel is a pair, or has a
 * name by which any number of ends join it. An end belongs to one thread at a time, or to a message that carries it.
 */
#pragma once

#include "builtins/worker_threads/message.h"
#include "runtime/bell.h"

typedef struct channel_end channel_end;

void channel_new_pair(channel_end *ends[2]);

/* With `hears_itself`, an end also receives what it sends, in the one order that all ends see. */
channel_end *channel_join(const char *name, bool hears_itself);

/* `listener` is rung when there is something to take, or the other end of a pair has left. NULL stops that. */
void channel_listen(channel_end *end, bell *listener);

/* These take over the message. False after throwing. */
bool channel_send(js_env *env, channel_end *from, message *m);
bool channel_send_by_name(js_env *env, const char *name, message *m);

/* NULL if none is waiting. */
message *channel_take(channel_end *end);

/* Whether the other end of the pair has left, and all that it sent has been taken. */
bool channel_is_finished(channel_end *end);
bool channel_is_shared_by(const channel_end *a, const channel_end *b);

/* Nothing more is sent or arrives; what has arrived can still be taken. Harmless the second time. */
void channel_leave(channel_end *end);

/* Leaves, and moves the messages that were not taken to `unread`. */
void channel_end_free(channel_end *end, list *unread);
