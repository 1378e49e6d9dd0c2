#include "builtins/worker_threads/message.h"

#include "base/memory.h"
#include "builtins/worker_threads/port.h"
#include "engine/handover.h"

/* A payload that fits is read from here, which spares making an ArrayBuffer. */
enum { INBOX_SIZE = 16384 };
static runtime_state_type inbox_type = {INBOX_SIZE};

static message *allocate(js_env *env, bytes payload, size_t attachment_count) {
    size_t head = sizeof(message) + attachment_count * sizeof(attachment);
    message *m = malloc(head + payload.length);
    if (!m) {
        js_throw_out_of_memory(env);
        return NULL;
    }
    memset(m, 0, head);
    m->payload = bytes_at(memcpy((char *)m + head, payload.data, payload.length), payload.length);
    m->attachment_count = attachment_count;
    return m;
}

static bool attach_text(js_env *env, attachment *to, chars text) {
    size_t size = text.length << text.wide;
    void *copy = malloc(size + 1);
    if (!copy) return js_throw_out_of_memory(env);
    *to = (attachment){ATTACHED_TEXT, .text = {memcpy(copy, text.data, size), text.length, text.wide}};
    return true;
}

static bool attach_memory(attachment *to, js_handover *memory) {
    if (memory) *to = (attachment){ATTACHED_MEMORY, .memory = memory};
    return memory;
}

static bool attach(js_env *env, attachment *to, js_value value) {
    chars text;
    if (!value) return false;
    if (js_type_of(env, value) == JS_STRING) return js_chars(env, value, &text) && attach_text(env, to, text);
    if ((to->port = port_release(env, value))) to->kind = ATTACHED_PORT;
    else if ((to->wasm = js_wasm_code_of(env, value))) to->kind = ATTACHED_WASM;
    else return attach_memory(to, js_handover_new(env, value));
    return true;
}

static bool attach_copy(js_env *env, attachment *to, const attachment *from) {
    if (from->kind == ATTACHED_TEXT) return attach_text(env, to, from->text);
    if (from->kind == ATTACHED_MEMORY) return attach_memory(to, js_handover_copy(env, from->memory));
    CHECK(from->kind == ATTACHED_WASM);
    *to = (attachment){ATTACHED_WASM, .wasm = js_wasm_code_retain(from->wasm)};
    return true;
}

message *message_new(js_env *env, const js_arg *arg) {
    js_value values = arg[2].value;
    js_value count = js_is_array(env, values) ? js_get(env, values, "length") : js_number(env, 0);
    if (!count) return NULL;
    bytes payload = arg[0].bytes;
    if ((size_t)arg[1].integer > payload.length) {
        js_throw_out_of_range(env, "length", "within the payload", arg[1].value);
        return NULL;
    }
    message *m = allocate(env, bytes_slice(payload, 0, (size_t)arg[1].integer), (size_t)js_number_value(env, count));
    for (uint32_t i = 0; m && i < m->attachment_count; i++) {
        if (attach(env, &m->attachments[i], js_get_index(env, values, i))) continue;
        message_free(env, m);
        return NULL;
    }
    return m;
}

message *message_copy(js_env *env, const message *original) {
    message *m = allocate(env, original->payload, original->attachment_count);
    for (size_t i = 0; m && i < m->attachment_count; i++) {
        if (attach_copy(env, &m->attachments[i], &original->attachments[i])) continue;
        message_free(env, m);
        return NULL;
    }
    return m;
}

static js_value take_attachment(js_env *env, attachment *from) {
    if (from->kind == ATTACHED_TEXT) return js_string_of_chars(env, from->text);
    attachment taken = *from;
    from->kind = ATTACHED_NOTHING;
    if (taken.kind == ATTACHED_WASM) return js_wasm_code_receive(env, taken.wasm);
    return taken.kind == ATTACHED_PORT ? port_open(env, taken.port) : js_handover_receive(env, taken.memory);
}

/* The payload's length if it is in the inbox, or else an ArrayBuffer. With attachments: [payload, ...attachments]. */
static js_value make_parcel(js_env *env, message *m) {
    js_value parcel = m->attachment_count ? js_array(env, 0, NULL) : NULL;
    for (uint32_t i = 0; i < m->attachment_count; i++)
        if (!js_set_index(env, parcel, i + 1, take_attachment(env, &m->attachments[i]))) return NULL;
    bool fits = m->payload.length <= INBOX_SIZE;
    if (fits) memcpy(runtime_state(runtime_of(env), &inbox_type), m->payload.data, m->payload.length);
    js_value payload = fits ? js_number(env, (double)m->payload.length) : js_array_buffer_copy(env, m->payload);
    if (!parcel) return payload;
    return js_set_index(env, parcel, 0, payload) ? parcel : NULL;
}

js_value message_open(js_env *env, message *m) {
    js_value parcel = make_parcel(env, m);
    message_free(env, m);
    return parcel;
}

/* The messages that wait in an attached port join the list, so that no depth of nesting can overflow the stack. */
void messages_free(js_env *env, list *messages) {
    for (list *link; (link = list_shift(messages));) {
        message *m = container_of(link, message, link);
        for (attachment *a = m->attachments; a < m->attachments + m->attachment_count; a++) {
            if (a->kind == ATTACHED_TEXT) free((void *)a->text.data);
            else if (a->kind == ATTACHED_MEMORY) js_handover_free(env, a->memory);
            else if (a->kind == ATTACHED_PORT) channel_end_free(a->port, messages);
            /* Only the collector can let go of compiled code. */
            else if (a->kind == ATTACHED_WASM && !js_wasm_code_receive(env, a->wasm)) js_catch(env);
        }
        free(m);
    }
}

void message_free(js_env *env, message *m) {
    list one;
    list_init(&one);
    if (m) list_append(&one, &m->link);
    messages_free(env, &one);
}

static js_value get_inbox(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_array_buffer_over(env, bytes_at(runtime_state(runtime_of(env), &inbox_type), INBOX_SIZE), NULL, NULL);
}

/* The parcel that another thread would get. */
static js_value send_to_self(js_env *env, const js_arg *arg) {
    message *m = message_new(env, arg);
    return m ? message_open(env, m) : NULL;
}

static const js_binding bindings[] = {
    {"sendToSelf", send_to_self, {ARG_MESSAGE}},
    {"inbox", get_inbox},
    {0},
};

JS_MODULE(messages, bindings);
