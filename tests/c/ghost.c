/* A host of Ghost. This runs in a folder of its own, where it writes its files. */
#include "check.h"

static void twice(tea_State *T) { tea_push_number(T, 2 * tea_check_number(T, 0)); }

static void ghost_uses_the_same_api(tea_State *T) {
    static const tea_Reg rows[] = {{"twice", twice, 1, 0}, {0}};
    define(T, "twice", twice, 1, 0);
    tea_new_map(T);
    tea_set_funcs(T, rows, 0);
    tea_set_global(T, "host");
    CHECK_RUNS("rate = 2\nfunction scale(xs) { return xs * rate + host.twice(twice(1)) }");
    tea_push_number(T, 10);
    tea_set_var(T, "main", "rate");
    tea_get_var(T, "main", "scale");
    steep_push_numbers(T, (const double[]){1, 2}, 2);
    tea_call(T, 1);
    tea_push_nil(T);
    CHECK_STACK("[[14, 24], null]");
    CHECK(run(T, "main", "twice()") == TEA_ERROR_RUNTIME);
    CHECK(strncmp(steep_push_report(T), "argument error: ", 16) == 0);
    tea_new_userdata(T, 1);
    tea_set_global(T, "block");
    CHECK_EVAL("[block].length()", "1");
    CHECK(run(T, "main", "block.nothing()") == TEA_ERROR_RUNTIME);
    CHECK(!steep_new_state(&(steep_Options){(steep_Language)2}));
}

static void cup_new(tea_State *T) {
    double size = tea_check_number(T, 1);
    *(double *)tea_new_udata(T, sizeof size, "Cup") = size;
}

static void cup_size(tea_State *T) { tea_push_number(T, *(double *)tea_check_udata(T, 0, "Cup")); }

static void create_module(tea_State *T) {
    tea_create_module(T, "host", (const tea_Reg[]){{"twice", twice, 1, 0}, {0}});
}

static void import_math(tea_State *T) { tea_import(T, "math"); }

static void ghost_has_the_hosts_classes_but_not_its_modules(tea_State *T) {
    static const tea_Methods rows[] = {
        {"new", "method", cup_new, 2, 0}, {"size", "getter", cup_size, 1, 0}, {0}};
    tea_create_class(T, "Cup", rows);
    tea_set_global(T, "Cup");
    CHECK_EVAL("(new Cup(3)).size", "3");
    CHECK(tea_pccall(T, create_module, NULL) == TEA_ERROR_RUNTIME);
    CHECK(strstr(tea_get_string(T, -1), "make a map a global"));
    CHECK(tea_pccall(T, import_math, NULL) == TEA_ERROR_RUNTIME);
    CHECK_TEXT(tea_get_string(T, -1), "Only a Tea state has Tea's modules");
}

static void scripts_use_files(tea_State *T) {
    remove("box/a.json");
    remove("box/b.json");
    write_file("price.gs", "function price(n) { return n * 4 }");
    CHECK_RUNS("import \"ghost:file\"; import \"ghost:json\"; import \"ghost:date\"\n"
               "import { price } from \"price\"\n"
               "file.mkdir(\"box\")\n"
               "file.write(\"box/a.json\", json.encode({cups: [price(1), price(2)]}))\n"
               "file.append(\"box/a.json\", \" \")\n"
               "file.copy(\"box/a.json\", \"box/b.json\")\n"
               "seen = [file.list(\"box\").length(), json.decode(file.read(\"box/b.json\")).cups,\n"
               "    date.zoneOffset(date.ofInZone(2024, 7, 1, \"Europe/Paris\"))]");
    tea_get_var(T, "main", "seen");
    CHECK_STACK("[[2, [4, 8], 7200]]");
}

static void integers_keep_64_bits(tea_State *T) {
    const tea_Integer id = 1234567890123456789;
    tea_push_integer(T, id);
    CHECK(tea_is_number(T, -1) && tea_get_integer(T, -1) == id && tea_to_integer(T, -1) == id);
    CHECK(tea_get_number(T, -1) == (double)id && tea_to_number(T, -1) == (double)id);
    tea_set_global(T, "id");
    CHECK_EVAL("id + 1", "1234567890123456790");
    tea_new_map(T);
    tea_push_true(T);
    tea_set_fieldi(T, -2, id);
    CHECK(!tea_get_fieldi(T, -1, id + 1) && tea_get_fieldi(T, -1, id));
}

static void compiles_a_function(tea_State *T) {
    const char *const parameters[] = {"price", NULL};
    const char *source = "function more() { total = total + price }\nmore()\nnet = total\nnet";
    CHECK_RUNS("total = 5");
    CHECK(steep_compile(T, source, strlen(source), "main", parameters) == TEA_OK);
    for (int pass = 0; pass < 2; pass++) {
        tea_push_value(T, -1);
        tea_push_number(T, 2);
        CHECK(tea_pcall(T, 1) == TEA_OK && tea_get_number(T, -1) == 7);
        tea_pop(T, 1);
    }
    CHECK(steep_compile(T, "net + prise", 11, "main", parameters) == TEA_ERROR_SYNTAX);
    CHECK(strstr(steep_push_report(T), "`net`"));
    CHECK(steep_compile(T, "prise", 5, "main", parameters) == TEA_ERROR_SYNTAX);
    CHECK(strstr(steep_push_report(T), "did you mean `price`?"));
}

RUN_TESTS_IN(STEEP_GHOST, compiles_a_function, ghost_uses_the_same_api, integers_keep_64_bits,
             ghost_has_the_hosts_classes_but_not_its_modules, scripts_use_files)
