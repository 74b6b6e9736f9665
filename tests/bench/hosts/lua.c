/* The workloads through Lua's API, by its raw access wherever it has one. */
#include <lauxlib.h>
#include <stdbool.h>

typedef lua_State State;
#include "workload.h"

static void push_numbers(State *L) {
    lua_newtable(L);
    for (int index = 0; index < LIST_LENGTH; index++) {
        lua_pushnumber(L, index);
        lua_rawseti(L, -2, index + 1);
    }
}

static double build_list(State *L, int count) {
    double total = 0;
    for (int done = 0; done < count; done += LIST_LENGTH) {
        push_numbers(L);
        total += (double)lua_rawlen(L, -1);
        lua_pop(L, 1);
    }
    return total;
}

static double read_list(State *L, int count) {
    double total = 0;
    push_numbers(L);
    for (int done = 0; done < count; done += LIST_LENGTH) {
        for (int index = 0; index < LIST_LENGTH; index++) {
            lua_rawgeti(L, -1, index + 1);
            total += lua_tonumber(L, -1);
            lua_pop(L, 1);
        }
    }
    return total;
}

static double build_strings(State *L, int count) {
    double total = 0;
    for (int done = 0; done < count; done += LIST_LENGTH) {
        lua_newtable(L);
        for (int index = 0; index < LIST_LENGTH; index++) {
            const int words[] = {done, index};
            lua_pushlstring(L, (const char *)words, sizeof words);
            lua_rawseti(L, -2, index + 1);
        }
        total += (double)lua_rawlen(L, -1);
        lua_pop(L, 1);
    }
    return total;
}

static double use_field(State *L, int count) {
    double total = 0;
    lua_newtable(L);
    for (int done = 0; done < count; done++) {
        lua_pushnumber(L, done);
        lua_setfield(L, -2, "weight");
        lua_getfield(L, -1, "weight");
        total += lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    return total;
}

static inline double call_repeatedly(State *L, int count, bool is_protected) {
    double total = 0;
    luaL_loadstring(L, "return function(a, b) return a + b end");
    lua_call(L, 0, 1);
    for (int done = 0; done < count; done++) {
        lua_pushvalue(L, -1);
        lua_pushnumber(L, total);
        lua_pushnumber(L, done);
        if (is_protected) lua_pcall(L, 2, 1, 0);
        else lua_call(L, 2, 1);
        total = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    return total;
}

static double call_script(State *L, int count) { return call_repeatedly(L, count, false); }
static double call_protected(State *L, int count) { return call_repeatedly(L, count, true); }

static int add(State *L) {
    lua_pushnumber(L, luaL_checknumber(L, 1) + luaL_checknumber(L, 2));
    return 1;
}

static double call_c(State *L, int count) {
    luaL_loadstring(
        L, "local add, n = ...; local t = 0; for i = 0.0, n - 1 do t = add(t, i) end return t");
    lua_pushcfunction(L, add);
    lua_pushinteger(L, count);
    lua_call(L, 2, 1);
    return lua_tonumber(L, -1);
}

int main(int argc, char **argv) { return measure(luaL_newstate(), WORKLOADS, argc, argv); }
