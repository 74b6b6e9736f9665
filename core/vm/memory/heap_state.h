/* heap_state.h: the allocator's and the collector's part of a state. */
#pragma once
#include "vm/host.h"

enum { SIZE_CLASS_COUNT = 28 };

typedef struct Page Page;

/* The cells of one size. Allocation moves `cursor` along a run of free cells. */
typedef struct SizeClass {
    char *cursor, *limit;
    Page *used;      /* Allocated from since the last collection; the current page is first. */
    Page *available; /* May have free cells. */
    Page *full;      /* Not worth searching before the next full collection. */
} SizeClass;

typedef struct Large {
    struct Large *previous, *next;
    size_t size;
    size_t stamp; /* The checkpoint after which it was made. */
} Large;

typedef struct ObjectStack {
    Object **items;
    size_t count, capacity;
} ObjectStack;

/* Lists that keep nothing alive. Each collection takes the dead out of them. */
typedef struct WeakLists {
    Shape *shapes;
    Prototype *prototypes;
    Userdata *userdata;
    Userdata *dying; /* Unreachable, and waiting for the state's `farewell`. */
    Map *notes;      /* See vm_note. */
} WeakLists;

typedef struct Heap {
    SizeClass classes[SIZE_CLASS_COUNT];
    Large young_large, old_large; /* The heads of two rings. */
    Large *spare_large;           /* Dead, and kept for reuse until the next collection. */
    Page *spare_pages;
    size_t spare_page_count;
    Allocator allocator;
    void *allocator_context;
    size_t total;        /* Bytes held from the allocator: what the memory limit counts. */
    size_t limit;        /* The most that `total` may be. */
    size_t state_size;   /* Of the Vm itself, with the host's extra bytes. */
    size_t young_bytes;  /* Handed out since the last collection. */
    size_t young_limit;  /* Past this, ask for a collection. */
    size_t old_bytes;    /* Found alive since the last full collection began. */
    size_t old_limit;    /* Past this, the next collection is a full one. */
    size_t large_bytes;  /* Of the large objects that the last collection found alive. */
    size_t traced_bytes; /* Of objects that the running collection has looked into. */
    size_t checkpoint;   /* How many have passed. */
    ObjectStack remembered, gray;
    WeakLists weak;
    uint8_t epoch;
    uint8_t recoveries_left; /* Extra collections allowed since it filled: see recovery.h. */
    bool needs_full_collection, has_deferred, had_emergency, is_saying_farewell;
} Heap;
