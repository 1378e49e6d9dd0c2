#include "builtins/worker_threads/channel.h"

#include <glib.h>

#include "base/memory.h"

typedef struct {
    pthread_mutex_t lock;
    list ends;
    char *name; /* NULL for a pair */
    atomic_size_t references;
} channel;

struct channel_end {
    channel *channel;
    bool hears_itself;
    list taken; /* the owner's, so that it needs the lock only once for a batch */
    /* Under the channel's lock: */
    list member, arrived;
    bell *listener;
    bool is_alone;
};

/* Guards the table, and the last reference to each channel in it. */
static pthread_mutex_t names_lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *names;

static channel *channel_new(size_t references) {
    channel *c = MEMORY_NEW(channel);
    pthread_mutex_init(&c->lock, NULL);
    list_init(&c->ends);
    c->references = references;
    return c;
}

/* Gives the caller a reference. */
static channel *channel_named(const char *name) {
    pthread_mutex_lock(&names_lock);
    if (!names) names = g_hash_table_new(g_str_hash, g_str_equal);
    channel *c = g_hash_table_lookup(names, name);
    if (!c) {
        c = channel_new(0);
        g_hash_table_insert(names, c->name = memory_copy_text(name), c);
    }
    c->references++;
    pthread_mutex_unlock(&names_lock);
    return c;
}

static void channel_release(channel *c) {
    bool is_named = c->name;
    if (is_named) pthread_mutex_lock(&names_lock);
    bool was_last = --c->references == 0;
    if (is_named && was_last) g_hash_table_remove(names, c->name);
    if (is_named) pthread_mutex_unlock(&names_lock);
    if (!was_last) return;
    pthread_mutex_destroy(&c->lock);
    free(c->name);
    free(c);
}

static channel_end *add_end(channel *c, bool hears_itself) {
    channel_end *end = MEMORY_NEW(channel_end);
    end->channel = c;
    end->hears_itself = hears_itself;
    list_init(&end->taken);
    list_init(&end->arrived);
    pthread_mutex_lock(&c->lock);
    list_append(&c->ends, &end->member);
    pthread_mutex_unlock(&c->lock);
    return end;
}

void channel_new_pair(channel_end *ends[2]) {
    channel *c = channel_new(2);
    for (int i = 0; i < 2; i++) ends[i] = add_end(c, false);
}

channel_end *channel_join(const char *name, bool hears_itself) {
    return add_end(channel_named(name), hears_itself);
}

void channel_listen(channel_end *end, bell *listener) {
    pthread_mutex_lock(&end->channel->lock);
    end->listener = listener;
    if (listener && end->is_alone) bell_ring(listener);
    pthread_mutex_unlock(&end->channel->lock);
}

/* Gives the bell to ring, if any. */
static bell *deliver(channel_end *to, message *m) {
    bool was_empty = list_is_empty(&to->arrived);
    list_append(&to->arrived, &m->link);
    return was_empty ? to->listener : NULL;
}

/* The last receiver gets the message itself, and the others copies. */
static bool send_to_ends(js_env *env, channel *c, const channel_end *from, message *m) {
    channel_end *last = NULL;
    bool copied = true;
    pthread_mutex_lock(&c->lock);
    for (list *link = c->ends.next; link != &c->ends && copied; link = link->next) {
        channel_end *end = container_of(link, channel_end, member);
        if (end == from && !end->hears_itself) continue;
        message *copy = last ? message_copy(env, m) : NULL;
        bell *listener = copy ? deliver(last, copy) : NULL;
        if (listener) bell_ring(listener);
        copied = copy || !last;
        last = end;
    }
    bell_ring_and_unlock(last && copied ? deliver(last, m) : NULL, &c->lock);
    if (!last || !copied) message_free(env, m);
    return copied;
}

bool channel_send(js_env *env, channel_end *from, message *m) {
    return send_to_ends(env, from->channel, from, m);
}

bool channel_send_by_name(js_env *env, const char *name, message *m) {
    channel *c = channel_named(name);
    bool sent = send_to_ends(env, c, NULL, m);
    channel_release(c);
    return sent;
}

message *channel_take(channel_end *end) {
    if (list_is_empty(&end->taken)) {
        pthread_mutex_lock(&end->channel->lock);
        list_splice(&end->taken, &end->arrived);
        pthread_mutex_unlock(&end->channel->lock);
    }
    list *link = list_shift(&end->taken);
    return link ? container_of(link, message, link) : NULL;
}

bool channel_is_finished(channel_end *end) {
    pthread_mutex_lock(&end->channel->lock);
    bool finished = end->is_alone && list_is_empty(&end->arrived);
    pthread_mutex_unlock(&end->channel->lock);
    return finished && list_is_empty(&end->taken);
}

bool channel_is_shared_by(const channel_end *a, const channel_end *b) {
    return a->channel == b->channel;
}

void channel_leave(channel_end *end) {
    channel *c = end->channel;
    pthread_mutex_lock(&c->lock);
    bool was_member = !list_is_empty(&end->member);
    list_remove(&end->member);
    if (was_member && !c->name && !list_is_empty(&c->ends)) {
        channel_end *other = container_of(c->ends.next, channel_end, member);
        other->is_alone = true;
        if (other->listener) bell_ring(other->listener);
    }
    pthread_mutex_unlock(&c->lock);
}

void channel_end_free(channel_end *end, list *unread) {
    channel_leave(end);
    list_splice(unread, &end->taken);
    list_splice(unread, &end->arrived);
    channel_release(end->channel);
    free(end);
}
