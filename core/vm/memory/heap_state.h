/* heap_state.h: the allocator's and the collector's part of a state. */
#pragma once
#include "vm/host.h"

enum { SIZE_CLASS_COUNT = 28 };

typedef struct Page Page;

/* The cells of one size. Allocation moves `cursor` along a run of free cells. */
typedef struct SizeClass {
    char *cursor, *limit;
    char *newest;     /* The first cell that was handed out */
    size_t operation; /* during this one. See heap_begin_operation. */
    Page *used;       /* Allocated from since the last collection; the current page is first. */
    Page *available;  /* May have free cells. */
    Page *full;       /* Not worth searching before the next full collection. */
} SizeClass;

typedef struct Large {
    struct Large *previous, *next;
    size_t size;
    size_t operation; /* The one that made it. */
    /* The rest are for the storage of a big list or map: see slots.h. */
    union {
        uint32_t longest_string; /* Or for shared text: of those in it that have been marked. */
        uint32_t scanned;        /* The slots before this one have been marked, */
    };
    uint8_t scanned_epoch; /* if this is the heap's epoch. */
    uint16_t stores;       /* Reported since the collector last looked at any of the slots. */
} Large;

#define ALL_SCANNED UINT32_MAX

/* Some slots of a big list or map, which have changed since the last collection. */
typedef struct Card {
    Object *owner;
    uint32_t first, end;
} Card;

typedef struct WorkList {
    union {
        Object **objects;
        Card *cards;
    };
    size_t count, capacity;
} WorkList;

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
    Large young_large, old_large, unswept_large; /* The heads of three rings. */
    Large *spare_large;                  /* Dead, and kept for reuse until the next collection. */
    Page *unswept[SIZE_CLASS_COUNT * 2]; /* What each class had available, and had full. */
    Page *spare_pages;
    size_t spare_page_count, spare_page_limit;
    Allocator allocator;
    void *allocator_context;
    size_t total;       /* Bytes held from the allocator: what the memory limit counts. */
    size_t limit;       /* The most that `total` may be. */
    size_t state_size;  /* Of the Vm itself, with the host's extra bytes. */
    size_t young_bytes; /* Handed out since the last collection. */
    size_t young_limit; /* Past this, ask for a collection. */
    size_t old_bytes;   /* Of the objects that have lived through a collection. */
    size_t old_limit;   /* Past this, a full collection begins. */
    size_t checkpoint;  /* How many have passed. */
    size_t operation;   /* How many have begun. It may wrap around. */
    /* These four count from when the latest full collection began. */
    size_t reached_bytes; /* Of the objects that have been marked, */
    size_t large_bytes;   /* of the large ones among them, */
    size_t traced_bytes;  /* of the values that have been read, */
    size_t sliced_bytes;  /* and of the work that was allowed to slices. */
    size_t old_bytes_at_start;
    size_t needed_shapes; /* How many were left by the last full collection in one pause. */
    WorkList remembered, cards;
    WorkList gray, backlog; /* Marked objects that are yet to be looked into: young, and old. */
    WeakLists weak;
    uint8_t epoch;
    uint8_t last_epoch; /* Of old objects that are yet to be reached. Usually just `epoch`. */
    bool is_marking;    /* A full collection is going on, in slices. */
    bool is_postponing; /* A minor collection is due, but waits: see postpone. */
    bool is_sweeping, has_many_shapes;
    uint8_t recoveries_left; /* Extra collections allowed since it filled: see recovery.h. */
    bool needs_full_collection, has_deferred, had_emergency, is_saying_farewell;
} Heap;
