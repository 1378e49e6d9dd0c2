/* A cloned value between two threads: the bytes that builtins/clone wrote, and what travels beside them. */
#pragma once

#include "runtime/runtime.h"

typedef struct {
    enum { ATTACHED_NOTHING, ATTACHED_TEXT, ATTACHED_MEMORY, ATTACHED_PORT, ATTACHED_WASM } kind;
    union {
        chars text;
        struct js_handover *memory;
        struct channel_end *port;
        struct js_wasm_code *wasm;
    };
} attachment;

typedef struct {
    list link;
    bytes payload;
    size_t attachment_count;
    attachment attachments[];
} message;

/* The fields of what clone/pack.js returns: bytes, length, attachments. */
#define ARG_MESSAGE ARG_BYTES("bytes"), ARG_SIZE("length"), ARG_VALUE

/* `arg` points to an ARG_MESSAGE. Buffers and ports are taken from their owners. NULL after throwing. */
message *message_new(js_env *env, const js_arg *arg);

/* For a message that holds no port. NULL after throwing. */
message *message_copy(js_env *env, const message *original);

/* Frees the message, and gives the parcel that clone/unpack.js reads before any other is opened. */
js_value message_open(js_env *env, message *m);

/* `m` may be NULL. */
void message_free(js_env *env, message *m);
void messages_free(js_env *env, list *messages);
