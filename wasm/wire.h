/* wire.h: the format in which values cross to and from JavaScript. web/wire.ts is the other end.
 *
 * A message is one value, written as 8-byte words. A number is its own bits. Any other word has
 * WIRE_MARK plus a tag in its high half, which makes it a NaN, and a payload in its low half.
 *
 * Lists and maps are *nodes*, numbered in order of first mention, so a cycle is only a WIRE_AGAIN.
 * A node's *body*, which is its items, follows that mention. But so that neither end recurses far,
 * the body of one that lies inside DEEPEST_BODY others is put off. Those bodies come after the
 * value, in order, and each starts again at a depth of one.
 *
 * Text and runs of numbers are *bytes*. Coming in, they follow their word, padded to a whole word.
 * Going out, the next word is their address, since JavaScript can read them where they lie.
 *
 * JavaScript takes about as long to encode or decode one short string as a hundred together. So
 * they are gathered in a WIRE_SHORTS. Going out, one stands before any value but a plain number,
 * and has those with no zero byte, each ended by one. Coming in, one may stand before any word that
 * has a tag or is a number. It serves until the next, and its strings lie end to end.
 *
 * A reader need not keep the nodes unless there is a WIRE_AGAIN. Coming in, a WIRE_BOOLEAN before
 * the value says so. Going out, the high half of the address of the WIRE_SHORTS does.
 */
#pragma once
#include "vm/vm.h"

#define WIRE_MARK 0xFFF90000U

/* A string is short if it has fewer bytes than this or, coming in, fewer UTF-16 units. */
enum { SHORTEST_TEXT = 64 };

enum { DEEPEST_BODY = 24 };

typedef enum {
    WIRE_NULL,
    WIRE_BOOLEAN,
    WIRE_NAN,
    WIRE_STRING,  /* The length, then bytes. */
    WIRE_SHORTS,  /* The length, then bytes. */
    WIRE_SHORT,   /* The next of those. Coming in, its length in UTF-16 units. */
    WIRE_TEXT,    /* Going out: a string so long that it is a node, with no body. */
    WIRE_AGAIN,   /* The number of a node. */
    WIRE_NUMBERS, /* A list with no body. The count, then bytes. */
    WIRE_LIST,    /* The count. Its body is the items. */
    WIRE_OBJECT,  /* A count of entries whose keys are strings. Its body is keys and values in turn.
                   */
    WIRE_MAP,     /* The same, with any keys. */
    WIRE_SHAPE,   /* A count, then that many strings: a new shape, and a record of that shape. */
    WIRE_RECORD,  /* The number of a shape. Its body is one value for each key. */
    WIRE_HOSTED,  /* A JavaScript function, by its place. Going out, it or an object by number. */
    WIRE_FOREIGN, /* Coming in: the place of a JavaScript object, then the name of its class. */
    WIRE_FUNCTION, /* The handle of a script's function. */
    WIRE_REF,      /* The handle of any other value. Going out, the name of its type follows. */
    WIRE_WHOLE,    /* A whole number past 2^53, whose 64 bits are the next word. */
    WIRE_DATE,     /* The next word is its milliseconds since 1970. */
    WIRE_ABSENT,   /* Going out: UNSET. */
} WireTag;

/* Reads the message that is waiting, and gives its nodes too unless `nodes` is NULL. Raises
 * ERROR_CONVERT if it is malformed. */
Value wire_read(Vm *vm, const List **nodes);

/* The words of a message. They and what they point at last until the next message or checkpoint. */
const uint64_t *wire_write(Vm *vm, Value value);

/* Appends to a list that most messages do not need, and which is NULL until then. */
void wire_add(Vm *vm, List **list, Value item);

/* All that wire_read.c needs from its surroundings, so a fuzzer can link it alone. */

/* Takes up to `most` bytes of the waiting message, and gives how many. Fewer means the end. */
size_t wire_pull(void *bytes, size_t most);
/* The value with that handle, or UNSET. */
Value handle_find(Vm *vm, uint32_t handle);
/* The script's side of what is at that place in the waiting message: a function, or else an object
 * of the class with that name. */
Value hosted_value(Vm *vm, uint32_t place, String *class_name);

/* No Date of JavaScript's is more milliseconds from 1970 than this. */
#define FURTHEST_DATE 8.64e15
