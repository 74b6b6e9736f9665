/* calls.c: finding out what a call will run, and choosing how to make it. */
#include "optimize/builder.h"
#include "vm/run/stack.h"

/* More callees than this are called without being told apart. */
enum { MOST_CALLEES = 3 };

bool gather_call(Builder *builder, Call *call) {
    const Instruction *instruction = &builder->instruction;
    if (instruction->listed_count > MAX_ARGUMENTS_BUILT) return false;
    *call = (Call){.count = instruction->listed_count,
                   .place = instruction->listed_start - 2,
                   .result = (int32_t)instruction->results[0]};
    for (uint32_t index = 0; index < call->count; index++)
        call->arguments[index] =
            read_register(builder, (int32_t)instruction_listed(instruction, index));
    return true;
}

Call call_of_inputs(Builder *builder, Value callee, bool has_receiver, int32_t result) {
    Call call = {value_constant(builder, callee), .place = frame_end(builder), .result = result};
    if (has_receiver) call.receiver = read_input(builder, 0);
    for (uint32_t index = has_receiver; index < builder->instruction.input_count; index++)
        call.arguments[call.count++] = read_input(builder, index);
    return call;
}

Prototype *known_prototype(const Builder *builder, Ref callee) {
    const Ref *sunk = sunk_slots(builder, callee);
    if (sunk && sunk_type(builder, callee) == TYPE_CLOSURE)
        return (Prototype *)(uintptr_t)node_of(builder, sunk[SUNK_SUBJECT])->bits;
    const Value known = constant_value(builder, callee);
    return is_closure(known) ? as_closure(known)->prototype : NULL;
}

static Ref load_prototype(Builder *builder, Ref closure) {
    return load(builder, IR_LOAD_POINTER, to_pointer(builder, closure, KIND_CLOSURE),
                offsetof(Closure, prototype), REGION_FIXED, 0);
}

Ref has_prototype(Builder *builder, Ref callee, const Prototype *prototype) {
    const Prototype *known = known_prototype(builder, callee);
    if (known) return constant_of(builder, IR_BOOLEAN, known == prototype);
    return add_node(builder, IR_SAME, load_prototype(builder, callee),
                    object_constant(builder, prototype));
}

bool accepts_count(const Prototype *prototype, uint32_t count) {
    return count >= prototype->required_count &&
           prototype->parameter_count <= MAX_ARGUMENTS_BUILT &&
           (count <= prototype->parameter_count || prototype->has_rest ||
            prototype->drops_extra_arguments);
}

static void call_prototype(Builder *builder, Call *call, Prototype *callee) {
    const Ref guard = require(builder, has_prototype(builder, call->callee, callee));
    const bool fits = accepts_count(callee, call->count);
    if (fits && should_inline(builder, call, callee)) {
        inline_call(builder, call, callee, guard);
        return;
    }
    if (!fits || callee->has_rest) {
        call_engine(builder, call, NULL, CHANGES_ALL);
        return;
    }
    for (; call->count < callee->parameter_count; call->count++)
        call->arguments[call->count] =
            value_constant(builder, prototype_omitted(callee, call->count));
    call->count = callee->parameter_count;
    if (!callee->is_method) call->receiver = 0;
    else if (!call->receiver) call->receiver = value_constant(builder, UNSET);
    const Entrance *own = builder->graph->entrance;
    const bool is_recursion = !own->outer && own->profile->prototype == callee;
    call_code(builder, call, is_recursion ? 0 : object_constant(builder, callee));
}

/* A closure of which nothing is known, if it takes just these arguments. */
static void call_any_closure(Builder *builder, const Call *call) {
    const Ref prototype = load_prototype(builder, call->callee);
    const Ref entry =
        load(builder, IR_LOAD_32, prototype, offsetof(Prototype, entry), REGION_FIXED, 0);
    require(builder,
            add_with(builder, IR_EQUAL, entry, call->count + (call->receiver ? ENTRY_METHOD : 0)));
    call_code(builder, call, prototype);
}

/* Makes a call of a bound method into one of the method, with its receiver. */
static void unbind(Builder *builder, Call *call) {
    const Ref *sunk = sunk_slots(builder, call->callee);
    if (sunk && sunk_type(builder, call->callee) == TYPE_BOUND) {
        call->callee = sunk[SUNK_PARTS];
        call->receiver = resolve_sunk(builder, builder->state, sunk[SUNK_PARTS + 1]);
    } else {
        const Ref bound = to_pointer(builder, call->callee, KIND_OTHER);
        const Ref guard = require(builder, has_type(builder, call->callee, TYPE_BOUND));
        call->callee =
            load(builder, IR_LOAD_VALUE, bound, offsetof(Bound, method), REGION_FIXED, guard);
        call->receiver =
            load(builder, IR_LOAD_VALUE, bound, offsetof(Bound, receiver), REGION_FIXED, guard);
    }
    call->receiver_kind = 0;
}

void call_value(Builder *builder, Call *call, Object *guess) {
    if (sunk_slots(builder, call->callee) && sunk_type(builder, call->callee) == TYPE_BOUND)
        unbind(builder, call);
    Prototype *prototype = known_prototype(builder, call->callee);
    const bool is_known = is_constant(builder, call->callee);
    if (!prototype && !is_known && guess && guess->type == TYPE_PROTOTYPE)
        prototype = (Prototype *)guess;
    if (prototype) {
        call_prototype(builder, call, prototype);
        return;
    }
    if (!is_known && guess) {
        require(builder, is_exactly(builder, call->callee, object_value(guess)));
        call->callee = value_constant(builder, object_value(guess));
    }
    if (is_constant(builder, call->callee)) {
        if (call_intrinsic(builder, call, guess)) return;
    } else if (!builder->feedback->setbacks && !(builder->feedback->met & MET_ABSENCE)) {
        call_any_closure(builder, call);
        return;
    }
    call_engine(builder, call, NULL, CHANGES_ALL);
}

static Ref read_callee(Builder *builder) {
    const Instruction *instruction = &builder->instruction;
    return instruction->input_count ? read_input(builder, 0)
                                    : read_defined_global(builder, instruction->subject.global);
}

/* For an instance that has a method for being called. */
static void call_instance(Builder *builder, const Target *target, Ref guard) {
    Call call;
    gather_call(builder, &call);
    call.receiver = target ? read_callee(builder) : 0;
    call.callee = target ? value_constant(builder, target->member) : read_callee(builder);
    if (target) call_value(builder, &call, NULL);
    else call_engine(builder, &call, NULL, CHANGES_ALL);
}

/* With a path for each of a few prototypes. */
static void call_by_feedback(Builder *builder, Call *model) {
    const Feedback *feedback = builder->feedback;
    const Target *target = feedback->targets;
    const float frequency = builder->frequency;
    uint32_t count = 0;
    uint32_t total = 0;
    bool are_closures = true;
    bool are_alike = true;
    for (const Target *each = target; each; each = each->next, count++) {
        are_closures &= each->callee && each->callee->type == TYPE_PROTOTYPE;
        are_alike &= each->receiver == target->receiver;
        total += each->count;
    }
    if (!are_alike || feedback->met & MET_STRANGER || feedback->setbacks ||
        known_prototype(builder, model->callee) ||
        (sunk_slots(builder, model->callee) && sunk_type(builder, model->callee) == TYPE_BOUND))
        target = NULL;
    if (target && target->receiver == KIND_INSTANCE) {
        build_for_targets(builder, model->callee, call_instance);
        return;
    }
    if (count > (are_closures ? MOST_CALLEES : 1)) target = NULL;
    if (target && target->receiver == KIND_OTHER) unbind(builder, model);
    Label done = {builder->instruction.next};
    for (; target && target->next; target = target->next) {
        Call call = *model;
        Label other = {builder->pc};
        builder->frequency = frequency * (float)target->count / (float)total;
        jump_unless(builder, has_prototype(builder, call.callee, (Prototype *)target->callee),
                    &other);
        if (is_reachable(builder)) call_value(builder, &call, target->callee);
        jump_to(builder, &done);
        place_label(builder, &other);
    }
    Call call = *model;
    if (target) builder->frequency = frequency * (float)target->count / (float)total;
    if (is_reachable(builder)) call_value(builder, &call, target ? target->callee : NULL);
    place_label(builder, &done);
}

/* As construct_step: each initializer runs from a task, and then the constructor. */
static void construct_in_task(Builder *builder, const Call *construction, Ref instance,
                              const Class *class) {
    const uint32_t initializers = list_length(class->initializers);
    OpenFrame task;
    prepare_to_wait(builder, construction->place, construction->result);
    push_task(builder, &task, vm_construct_stage, NEW_ARGUMENTS + construction->count,
              construction->result);
    write_register(builder, NEW_CLASS, construction->callee);
    write_register(builder, NEW_INSTANCE, instance);
    for (uint32_t index = 0; index < construction->count; index++)
        write_register(builder, NEW_ARGUMENTS + (int32_t)index, construction->arguments[index]);
    for (uint32_t done = 0;
         done < initializers + (class->constructor != UNSET) && is_reachable(builder); done++) {
        const Value callee =
            done < initializers ? class->initializers->items[done] : class->constructor;
        Call call = {value_constant(builder, callee), read_register(builder, NEW_INSTANCE),
                     done < initializers ? 0 : construction->count, frame_end(builder),
                     TASK_RESULT};
        for (uint32_t index = 0; index < call.count; index++)
            call.arguments[index] = read_register(builder, NEW_ARGUMENTS + (int32_t)index);
        write_register(builder, NEW_PROGRESS, constant_of(builder, IR_VALUE, done));
        write_register(builder, TASK_RESULT, value_constant(builder, UNSET));
        call_value(builder, &call, NULL);
    }
    leave_frame(builder, read_register(builder, NEW_INSTANCE), &task.returned);
    pop_frame(builder);
    place_label(builder, &task.returned);
}

static bool construct(Builder *builder, Call *call) {
    const Target *target = builder->feedback->targets;
    Value known = constant_value(builder, call->callee);
    if (known == PENDING && target && target->callee && !target->next &&
        !builder->feedback->setbacks)
        known = object_value(target->callee);
    if (!is_object(known) || type_of(known) != TYPE_CLASS) return false;
    Class *class = as_class(known);
    const bool has_constructor = class->constructor != UNSET;
    if (has_constructor ? !is_closure(class->constructor)
                        : class->needs_constructor || class->unread_rows)
        return false;
    class->is_cached = true;
    require(builder, is_exactly(builder, call->callee, known));
    call->callee = value_constant(builder, known);
    const Ref instance = sink_object(builder, TYPE_INSTANCE, class->root_shape, class->field_hint);
    if (class->initializers) {
        construct_in_task(builder, call, instance, class);
    } else if (has_constructor) {
        /* The instance is the result whatever the constructor returns, so it is stored beforehand.
         */
        call->callee = value_constant(builder, class->constructor);
        write_result(builder, instance);
        call->receiver = instance;
        call->result = (int32_t)call->place;
        call_value(builder, call, NULL);
    } else {
        write_result(builder, instance);
    }
    return true;
}

bool build_call(Builder *builder) {
    const Instruction *instruction = &builder->instruction;
    Call call;
    if (!gather_call(builder, &call)) return false;
    if (instruction->action == ACTION_PRIMITIVE) {
        if (!call_primitive(builder, &call))
            call_engine(builder, &call, instruction->subject.method->body, CHANGES_ALL);
        return true;
    }
    if (builder->feedback->setbacks >= SETBACKS_TO_GIVE_UP) return false;
    call.callee = read_callee(builder);
    if (instruction->input_count > 1) call.receiver = read_input(builder, 1);
    if (instruction->action == ACTION_NEW) return construct(builder, &call);
    call_by_feedback(builder, &call);
    return true;
}
