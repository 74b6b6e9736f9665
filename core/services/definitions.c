/* definitions.c: running a survey, and linking each name in it to the node that defines it. */
#include "library/ascii.h"
#include "services/guess.h"

Meaning meaning_of(const Survey *survey, const Node *node) {
    if (node->kind != NODE_PRIMITIVE) return MEANS_NOTHING;
    return survey->vm->language->surveyor->meaning(node->primitive);
}

static Value key_of(const Variable *variable) { return number_value((uintptr_t)variable); }

static Node *definition_in(const Survey *survey, const Map *definitions, const Variable *variable) {
    const Value *found = map_find(survey->vm, definitions, key_of(variable));
    return found ? as_address(*found) : NULL;
}

/* The variable that `node` gives a value, or NULL. A method defines its receiver. */
static const Variable *defined_by(const Survey *survey, const Node *node) {
    if (node->kind == NODE_DECLARE || node->kind == NODE_ASSIGN)
        return node->first->kind == NODE_NAME ? node->first->variable : NULL;
    switch (meaning_of(survey, node)) {
    case MEANS_METHOD: return node->second->next->function->receiver;
    case MEANS_INITIALIZER: return node->second->function->receiver;
    case MEANS_TRAIT: return node->first->function->parameters->variable;
    default: return NULL;
    }
}

static bool stores_nil(const Node *node) {
    return node->second && node->second->kind == NODE_CONSTANT && node->second->constant == NIL;
}

static bool is_member(const Survey *survey, const Node *node) {
    if (node->kind == NODE_ASSIGN && node->first->kind == NODE_MEMBER) {
        const Node *owner = node->first->first;
        return owner->kind == NODE_NAME && owner->user->receiver == owner->variable;
    }
    const Meaning meaning = meaning_of(survey, node);
    return meaning == MEANS_METHOD || meaning == MEANS_INHERIT;
}

static void link_name(const Survey *survey, const Map *definitions, Node *name) {
    name->definition = definition_in(survey, definitions, name->variable);
    if (!survey_focuses_on(survey, name->span) || !name->variable || !name->variable->name) return;
    for (uint32_t i = 0; i < list_length(survey->in_scope); i++) {
        Node *offered = as_address(survey->in_scope->items[i]);
        offered->definition = definition_in(survey, definitions, offered->variable);
    }
}

/* A name takes the last definition before it, or else the first of all, since a function may use
 * what is defined further down. Storing nil says nothing about what a variable is for. */
static void link_definitions(Survey *survey) {
    Vm *vm = survey->vm;
    Map *definitions = map_new(vm);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < list_length(survey->nodes); i++) {
            Node *node = as_address(survey->nodes->items[i]);
            if (node->kind == NODE_NAME) {
                if (pass) link_name(survey, definitions, node);
                continue;
            }
            if (pass && is_member(survey, node))
                list_append(vm, survey->members, (Value)(uintptr_t)node);
            const Variable *variable = defined_by(survey, node);
            if (!variable) continue;
            const Node *earlier = definition_in(survey, definitions, variable);
            if (!earlier || ((pass || stores_nil(earlier)) && !stores_nil(node)))
                map_set(vm, definitions, key_of(variable), (Value)(uintptr_t)node);
            if (pass && node->kind != NODE_PRIMITIVE) node->first->definition = node;
        }
    }
}

static uint32_t start_of_chain(const char *text, uint32_t offset) {
    while (offset > 0 &&
           (byte_is_word(text[offset - 1]) || text[offset - 1] & 0x80 || text[offset - 1] == '.'))
        offset--;
    return offset;
}

static void parse(Vm *vm, void *survey) { vm->language->surveyor->parse(survey); }

void survey_run(Survey *survey, Source *source, ChunkKind kind, uint32_t focus) {
    Vm *vm = survey->vm;
    *survey = (Survey){
        .vm = vm,
        .source = source,
        .kind = kind,
        .focus = focus,
        .focus_chain = focus == NO_FOCUS ? NO_FOCUS : start_of_chain(source->text->bytes, focus),
        .nodes = list_new(vm, 0),
        .members = list_new(vm, 0),
        .in_scope = list_new(vm, 0),
        .excused = map_new(vm),
    };
    /* Only a source that cannot be read at all fails as a whole. */
    if (!survey_attempt(survey, parse, survey)) survey->nodes->header.length = 0;
    link_definitions(survey);
}
