# command.wasm: the steep command for Node. It is built only on request, since linking takes long.
file(GLOB STEEP_COMMAND_SOURCES CONFIGURE_DEPENDS wasm/command/*.c core/cli/*.c core/api/*.c)
# This folder has its own in place of these.
list(FILTER STEEP_COMMAND_SOURCES EXCLUDE REGEX "/core/(cli/platform|cli/libedit|api/zone)\\.c$")

# It links the objects that steep.wasm does, with the same options, but for the bridge's.
add_executable(command EXCLUDE_FROM_ALL ${STEEP_COMMAND_SOURCES})
set_target_properties(command PROPERTIES SUFFIX .wasm)
add_dependencies(command steep)
set(STEEP_BESIDE_BRIDGE "$<FILTER:$<TARGET_OBJECTS:steep>,INCLUDE,/wasm/(libc|backend)/[^/]+$>")
target_link_libraries(command PRIVATE steep_engine ${STEEP_BESIDE_BRIDGE})
get_target_property(STEEP_LINK_OPTIONS steep LINK_OPTIONS)
list(REMOVE_ITEM STEEP_LINK_OPTIONS --no-entry)
target_link_options(command PRIVATE ${STEEP_LINK_OPTIONS})

target_include_directories(command PRIVATE core/include)
# Built as one with the engine, its `malloc` would come too late for the C library's calls of it.
target_compile_options(command PRIVATE -Os -fno-builtin-realloc)
