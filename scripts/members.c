/* members.c: prints both languages' method tables for reference.js, one row to a line, as
 * language, owner, name, kind, signature, doc and counterpart, with tabs between. Each opcode
 * follows, as "opcodes", name and meaning, and then each language's keywords. It fails if a
 * signature names a type that does not exist. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "compiler/disassemble.h"
#include "compiler/scanner.h"
#include "ghost/language.h"
#include "list/counterparts.h"
#include "tea/language.h"

static const char *counterpart(const Language *language, const Method *rows, const char *name) {
    if (rows != language->types[TYPE_LIST].rows) return NULL;
    return language == &tea_language ? list_member_in_ghost(name) : list_member_in_tea(name);
}

static void print_rows(const Language *language, const char *owner, const Method *rows,
                       bool is_class) {
    static const char *const kinds[2][2] = {{"function", "constant"}, {"method", "property"}};
    for (const Method *row = rows; row && row->name; row++) {
        if (!method_has_sound_signature(row)) {
            fprintf(stderr, "error: unknown type in %s%s\n", row->name, row->signature);
            exit(EXIT_FAILURE);
        }
        const char *other = counterpart(language, rows, row->name);
        bool is_on_values = is_class && !method_is_static(row) && strcmp(row->name, "new") != 0;
        printf("%s\t", language->name);
        /* The capital tells Ghost's type Date from its module date. */
        if (*owner) printf("%c%s", is_class ? toupper(*owner) : *owner, owner + 1);
        printf("\t%s\t%s\t%s\t%s\t%s\n", row->name, kinds[is_on_values][method_is_attribute(row)],
               row->signature ? row->signature : "", row->doc ? row->doc : "", other ? other : "");
    }
}

static void print_language(const Language *language) {
    for (size_t index = 0; index < VISIBLE_TYPE_COUNT; index++) {
        /* Several types may be one class to scripts, as the three kinds of function are. */
        const TypeInfo *type = &language->types[index], *first = language->types;
        while (first->rows != type->rows || first->class_name != type->class_name) first++;
        if (first == type) print_rows(language, type->class_name, type->rows, true);
    }
    for (const Library *library = language->libraries; library->name; library++)
        print_rows(language, library->name, library->rows, isupper(*library->name));
}

/* The two lexers' headers name their tokens alike, so they cannot both be included. */
extern const Spelling tea_spellings[], ghost_spellings[];
extern const size_t tea_spelling_count, ghost_spelling_count;

static void print_keywords(const char *language, const Spelling *spellings, size_t count) {
    printf("%s keywords", language);
    for (size_t kind = 0; kind < count; kind++)
        if (islower(spellings[kind][0])) printf("\t%s", spellings[kind]);
    printf("\n");
}

int main(void) {
    print_language(&tea_language);
    print_language(&ghost_language);
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++)
        printf("opcodes\t%s\t%s\n", opcode_name(opcode), opcode_meanings[opcode]);
    print_keywords("tea", tea_spellings, tea_spelling_count);
    print_keywords("ghost", ghost_spellings, ghost_spelling_count);
    return 0;
}
