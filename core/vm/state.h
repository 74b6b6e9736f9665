/* state.h: everything that one interpreter owns. States share nothing. */
#pragma once
#include <stdatomic.h>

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

typedef struct Heap {
    SizeClass classes[SIZE_CLASS_COUNT];
    Large young_large, old_large; /* The heads of two rings. */
    Large *spare_large;           /* Dead, and kept for reuse until the next collection. */
    Page *spare_pages;
    size_t spare_page_count;
    Allocator allocator;
    void *allocator_context;
    size_t total;        /* Bytes held from the allocator: what the memory limit counts. */
    size_t young_bytes;  /* Handed out since the last collection. */
    size_t young_limit;  /* Past this, ask for a collection. */
    size_t old_bytes;    /* Found alive since the last full collection began. */
    size_t old_limit;    /* Past this, the next collection is a full one. */
    size_t large_bytes;  /* Of the large objects that the last collection found alive. */
    size_t traced_bytes; /* Of objects that the running collection has looked into. */
    size_t checkpoint;   /* How many have passed. */
    ObjectStack remembered, gray;
    uint8_t epoch;
    bool needs_full_collection, has_deferred, had_emergency, is_saying_farewell;
} Heap;

/* Continues a task with the result of the call that it made: see call.h. */
typedef Value (*Step)(Vm *vm, Value *slots, Value result);

/* A running script function, whose closure is base[-1], or a task. */
typedef struct Frame {
    Word *pc;       /* Where to go on. Saved before anything that calls or raises. */
    Value *base;    /* The first register or slot. */
    int32_t result; /* Where the awaited result goes, in bytes from `base`. */
    uint32_t size;  /* A task's number of slots. */
    Step step;      /* A task's next step. */
} Frame;

/* Bytes of a source text, `end` excluded. */
typedef struct Span {
    uint32_t start, end;
} Span;

typedef enum {
    ERROR_SYNTAX,
    ERROR_NAME,
    ERROR_TYPE,
    ERROR_ARGUMENT,
    ERROR_INDEX,
    ERROR_VALUE,
    ERROR_PROPERTY,
    ERROR_IMPORT,
    ERROR_SYSTEM,
    ERROR_FILE,    /* A script could not be read. */
    ERROR_THROWN,  /* Raised by a script or a C host. */
    ERROR_HOST,    /* A JavaScript function threw. */
    ERROR_CONVERT, /* A value could not cross to or from JavaScript. */
    ERROR_DEPTH,
    ERROR_MEMORY,      /* The allocator refused. */
    FIRST_FATAL_ERROR, /* Scripts cannot catch the rest. */
    ERROR_MEMORY_LIMIT = FIRST_FATAL_ERROR,
    ERROR_TIMEOUT,
    ERROR_STEPS,
    ERROR_OUTPUT,
    ERROR_ABORT,
    ERROR_USAGE,
    ERROR_EXIT,
} ErrorKind;

typedef struct ErrorFrame {
    Source *source;
    String *name; /* NULL for an unnamed function and for top-level code. */
    Span span;
    bool is_top_level;
} ErrorFrame;

enum { MAX_ERROR_FRAMES = 32 };

typedef struct Error {
    ErrorKind kind;
    Value value;  /* The message, or whatever a script threw. For ERROR_EXIT, the status. */
    String *hint; /* Or NULL. */
    Value cause;  /* The host's to use. */
    bool needs_more_input; /* A syntax error that further lines could mend. */
    bool has_frames;
    /* Innermost first. A syntax error has one. Past the limit, `skipped` frames are left out
     * after the first half. */
    uint32_t frame_count, skipped;
    ErrorFrame frames[MAX_ERROR_FRAMES];
} Error;

/* Infinity lifts a limit. */
typedef struct Limits {
    double time_ms, steps, memory_bytes, output_bytes, depth;
} Limits;

/* Values that layers above the VM keep alive. Each starts as NIL. */
typedef enum {
    ROOT_HOST, /* The C registry, or the bridge's handles. */
    ROOT_HOST_CLASSES,
    ROOT_HOST_NAMES,
    ROOT_MAIN_SOURCE,
    ROOT_ENVIRONMENT,
    ROOT_RANDOM,
    ROOT_FILE_CLASS,
    ROOT_PATTERN_CACHE,
    ROOT_TRACE,
    ROOT_ZONES,
    ROOT_LANGUAGE,
    ROOT_COUNT,
} Root;

typedef struct Args {
    Value *at; /* at[-1] is the receiver and at[-2] the built-in itself. */
    uint32_t count;
} Args;

typedef Value (*NativeFunction)(Vm *vm, Value self, Args args);

/* Stands between the run loop and each list operation while tracing is on. It must call `perform`
 * with the same `self` and `args`, or arrange to, and give its result. `operation` is a built-in's
 * name, an operator, "literal", "[]" or "[]=". */
typedef Value (*Tracer)(Vm *vm, const char *operation, NativeFunction perform, Value self,
                        Args args);

typedef struct Catcher Catcher;
typedef struct Translator Translator;
typedef struct MemberCache MemberCache;
typedef struct OpenGlobal OpenGlobal;

struct Vm {
    /* What the run loop touches comes first, within reach of a short offset. */
    Frame *frame;
    Frame *frame_limit; /* A call from this frame must first grow the frames or be refused. */
    Value *stack_limit;
    int32_t budget;           /* Steps left before the limits are next checked. */
    bool wants_checkpoint;    /* The heap asks for a collection, or the run for a pause. */
    bool wants_sample;        /* Translated code must leave. It reads this and the last as one. */
    bool empty_is_true;       /* Copied from the language. */
    bool has_equals_operator; /* Some class overloads `==`. */
    bool optimize, isolate;   /* See base.h. */
    uint8_t stress;           /* Unless 0, collect at every so many chances. */
    Heap heap;

    Value *stack;
    Value *retired_stacks; /* Outgrown, but readable until the next checkpoint. */
    Frame *frames;
    uint32_t frame_capacity;
    uint32_t task_count; /* Frames that do not count as calls. */
    uint32_t host_depth; /* Entries from the host that are in progress. */
    Catcher *catcher;
    OpenGlobal *open_globals;
    uint32_t open_global_count, open_global_capacity;
    uint32_t depth_limit;

    const Language *language;
    const Host *host;
    void *host_context;
    void (*panic)(Vm *vm); /* Gets an error that nothing protects against. Must not return. */
    /* Runs a dying userdata's last method and says whether it had one. May be NULL. */
    bool (*farewell)(Vm *vm, Userdata *userdata);
    Tracer tracer;
    const Translator *translator; /* Or NULL. */

    Limits limits; /* Change them with vm_set_limits. */
    size_t memory_limit, own_size;
    double deadline, pause_at; /* On the steady clock. */
    double steps_used, output_used;
    int32_t budget_granted;
    atomic_bool cancelled; /* The one field that another thread or a signal handler may set. */
    bool wants_pause, may_pause;
    bool has_lost_write; /* A write failed when there was no script to raise it in. */

    Map *globals; /* Name to Global: the built-ins and whatever the host adds. */
    Map *modules; /* Name or canonical path to Module. */
    Class *classes[VISIBLE_TYPE_COUNT]; /* Read them with class_of_type. */
    Value roots[ROOT_COUNT];

    uint64_t hash_key;
    String **interned;
    uint32_t interned_count, interned_mask;
    String *empty_string, *out_of_memory, *over_memory_limit, *constructor_name;
    String *byte_strings[256];
    MemberCache *member_cache;
    Shape *shapes; /* These three lists keep nothing alive. */
    Prototype *prototypes;
    Userdata *userdata;
    Userdata *dying; /* Unreachable, and waiting for `farewell`. */
    Map *notes;      /* See vm_note. */
    uint32_t last_identity;

    Error error;
};
