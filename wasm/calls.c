/* calls.c: calling JavaScript's functions, and using the members of its objects.
 *
 * web/calls.ts is the other side, and decides what a script may reach. */
#include "copies.h"
#include "hosted.h"

/* `member` is 0 to call the function itself. With a `count` of -1 the arguments are a message, and
 * otherwise they are that many doubles. */
IMPORT(call)
Answer js_call(uint32_t number, uint32_t member, const uint64_t *arguments, int32_t count,
               double *result, bool can_pause);
/* Gives a number, from 1, for that use of a member of that name. */
IMPORT(member) uint32_t js_member(const char *name, uint32_t length, Access access);

/* What the built-in for one use of a member closes over. An integer passes for a small number. */
enum { MEMBER_NUMBER, MEMBER_NAME, MEMBER_ACCESS, MEMBER_VALUE_COUNT };

/* Gives UNSET for the answers that only a member can have. */
ALWAYS_INLINE Value call_out(Vm *vm, uint32_t number, uint32_t member, Args args, Answer *answer) {
    if (UNLIKELY(copies_are_fresh(vm))) copies_check_fresh(vm);
    bool are_numbers = true;
    for (uint32_t index = 0; index < args.count; index++) are_numbers &= is_number(args.at[index]);
    const uint64_t *arguments =
        are_numbers ? args.at : wire_write(vm, list_value(list_from(vm, args.at, args.count)));
    double result;
    *answer = js_call(number, member, arguments, are_numbers ? (int32_t)args.count : -1, &result,
                      vm->budget.may_pause);
    if (*answer == ANSWER_PAUSE) return vm_pause(vm);
    if (*answer >= ANSWER_REPLY) return UNSET;
    bridge_check_clock(vm);
    if (*answer == ANSWER_NUMBER) return foreign_number(result);
    return *answer == ANSWER_NULL ? NIL : boolean_value(*answer == ANSWER_TRUE);
}

static Value call_function(Vm *vm, Value self, Args args) {
    Answer answer;
    const Value result = call_out(vm, (uint32_t)args_native(args)->values[0], 0, args, &answer);
    return result == UNSET ? bridge_take_reply(vm, NULL) : result;
}

const Method hosted_function_row = {"host", 0, ANY_COUNT, call_function};

static Value use_member(Vm *vm, Value self, Args args) {
    const Value *member = args_native(args)->values;
    Class *class = as_map(self)->shape->owner;
    /* A getter may run scripts, which may move the stack. */
    const Value *stack = vm->stack.values, *stack_end = vm->stack.value_limit;
    Answer answer;
    Value result = call_out(vm, witness_number(as_userdata(self)), (uint32_t)member[MEMBER_NUMBER],
                            args, &answer);
    if (LIKELY(result != UNSET)) return result;
    String *name = as_string(member[MEMBER_NAME]);
    const Access access = (Access)member[MEMBER_ACCESS];
    /* This raises, or gives null, as the language does for one of its own instances. */
    if (answer == ANSWER_MISSING)
        return vm->language->find_member(vm, instance_new(vm, class), name, access).value;
    const List *nodes;
    result = bridge_read_reply(vm, &nodes);
    if (access == ACCESS_READ) copies_watch(vm, nodes, name);
    if (answer != ANSWER_CALLEE) return result;
    if (args.at >= stack && args.at < stack_end) args.at = vm->stack.values + (args.at - stack);
    return vm_tail_call(vm, result, UNSET, args.at, args.count);
}

/* One built-in serves a name on every object, since JavaScript checks each use. */
static Member find_member(Vm *vm, String *name, Access access) {
    static const Method row = {"host", 0, ANY_COUNT, use_member};
    Map *known = bridge_kept_map(vm, KEPT_READS + access);
    Value native = map_get(vm, known, string_value(name));
    if (native == UNSET) {
        native = native_new(vm, &row, MEMBER_VALUE_COUNT);
        Value *values = as_native(native)->values;
        values[MEMBER_NAME] = string_value(name);
        values[MEMBER_ACCESS] = access;
        map_set(vm, known, string_value(name), native);
        values[MEMBER_NUMBER] = js_member(name->bytes, string_length(name), access);
    }
    return (Member){access == ACCESS_CALL ? FOUND_METHOD : FOUND_ACCESSOR, native};
}

const Foreign hosted_objects = {find_member};
