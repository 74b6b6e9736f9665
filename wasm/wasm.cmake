# steep.wasm: a standalone module that imports only what web/machine.ts supplies.
file(GLOB_RECURSE STEEP_BRIDGE_SOURCES CONFIGURE_DEPENDS wasm/*.c)
add_executable(steep ${STEEP_BRIDGE_SOURCES})
target_link_libraries(steep PRIVATE steep_engine)
set_target_properties(steep PROPERTIES SUFFIX .wasm)

set(STEEP_WASM_FEATURES -msimd128 -mnontrapping-fptoint -sSUPPORT_LONGJMP=wasm)
target_compile_options(steep_engine PUBLIC ${STEEP_WASM_FEATURES})
target_compile_definitions(steep_engine PUBLIC STEEP_WITHOUT_DOCS)

# These passes keep values in locals. For constants that is larger than repeating them and no
# faster, so the first two are off everywhere.
set(STEEP_PLAIN_CONSTANTS -mllvm=-disable-machine-licm -mllvm=-disable-machine-cse)
set(STEEP_NO_HOISTING -mllvm=-disable-licm-promotion -mllvm=-enable-pre=0)
target_compile_options(steep_engine PUBLIC ${STEEP_PLAIN_CONSTANTS})

# Everything is built for size, and as one, but the files below, in which programs spend their time.
set(STEEP_COLD -Oz -flto -DSTEEP_COLD -fno-inline-functions ${STEEP_NO_HOISTING})
foreach(option ${STEEP_PLAIN_CONSTANTS} ${STEEP_NO_HOISTING})
  target_link_options(steep PRIVATE -Wl,${option})
endforeach()
set_source_files_properties(${STEEP_ENGINE_SOURCES} ${STEEP_BRIDGE_SOURCES}
  PROPERTIES COMPILE_OPTIONS "${STEEP_COLD}")

function(steep_optimize files)
  list(TRANSFORM files APPEND .c)
  set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

# These have tight loops.
set(STEEP_HOT
  core/vm/run/interpret core/vm/memory/heap core/vm/object/list core/vm/object/map core/vm/memory/marker core/vm/object/string
  core/vm/object/table core/vm/run/tier core/vm/run/whole core/list/evaluate core/list/lookups core/list/radix core/list/reshape
  core/list/row core/list/search core/list/sort core/list/walk core/list/walk_blocks
  core/library/bytes core/library/text)
steep_optimize("${STEEP_HOT}" -Os)

# These run often, and need only their small helpers inlined.
set(STEEP_WARM
  core/vm/run/call core/vm/object/characters core/vm/object/equality core/vm/run/loops core/vm/run/members core/vm/object/native
  core/vm/object/class core/vm/run/error core/vm/object/objects core/vm/run/run core/vm/run/stack
  core/library/decimal core/library/number_parse core/library/number_print core/tea/operators core/tea/primitives
  core/vm/run/operations core/vm/memory/pages core/vm/run/slow core/list/sort_keys core/list/unique
  core/tea/indexes core/tea/list_methods core/tea/map_methods core/tea/string_methods
  core/ghost/list_methods core/ghost/map_methods core/ghost/operators core/ghost/string_methods
  wasm/jit/shortcuts wasm/libc/memory wasm/wire_read)
steep_optimize("${STEEP_WARM}" -Oz)

steep_optimize(wasm/stacks -Os -fbracket-depth=1100)
steep_optimize(wasm/libc/math -Os -fno-builtin-exp2 -fno-builtin-pow)
steep_optimize(wasm/libc/bytes -Os -mbulk-memory -fno-builtin -fno-unroll-loops -fno-vectorize)

# Binaryen ignores `noinline`. Unless stopped, it puts the run loop inside the function that calls
# it again and again, which V8 then never replaces with optimised code.
set(STEEP_BINARYEN --one-caller-inline-max-function-size=500 --low-memory-unused -Os)
# Cutting the runs of zeros out of the data makes it smaller, but larger once gzipped.
list(APPEND STEEP_BINARYEN --skip-pass=memory-packing)
list(JOIN STEEP_BINARYEN , STEEP_BINARYEN)

# The deepest source that the parsers accept takes about 1 MB of stack.
target_link_options(steep PRIVATE ${STEEP_WASM_FEATURES} -Os --no-entry
  -sSTANDALONE_WASM -sFILESYSTEM=0 -sMALLOC=none -sBINARYEN_EXTRA_PASSES=${STEEP_BINARYEN}
  -sSTACK_SIZE=4MB -sINITIAL_MEMORY=5MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
  -sALLOW_TABLE_GROWTH)
