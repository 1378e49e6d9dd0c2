#include "loop/record.h"

#include "base/memory.h"

void record_init(loop_record *record, size_t capacity) {
    *record = (loop_record){memory_allocate(capacity * sizeof(record_event)), capacity};
}

void record_free(loop_record *record) {
    free(record->events);
}

void record_write(loop_record *record, record_event event) {
    if (record->on_event) record->on_event(record, &event);
    if (record->next) record_write(record->next, event);
    if (!record->capacity) return;
    if (record->written - record->read == record->capacity) {
        record->read++;
        record->dropped++;
    }
    record->events[record->written++ % record->capacity] = event;
}

bool record_read(loop_record *record, record_event *event) {
    if (record->read == record->written) return false;
    *event = record->events[record->read++ % record->capacity];
    return true;
}
