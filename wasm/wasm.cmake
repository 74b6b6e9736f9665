# steep.wasm: a standalone module that imports only what web/machine.ts supplies.
file(GLOB_RECURSE STEEP_BRIDGE_SOURCES CONFIGURE_DEPENDS wasm/*.c)
list(FILTER STEEP_BRIDGE_SOURCES EXCLUDE REGEX "/wasm/command/[^/]+$")
add_executable(steep ${STEEP_BRIDGE_SOURCES})
target_link_libraries(steep PRIVATE steep_engine)
set_target_properties(steep PROPERTIES SUFFIX .wasm)

# Functions are linked in the order of their files, and gzip gains where neighbours look alike.
set(STEEP_LINK_ORDER)
foreach(folder vm/memory vm/object list vm/run optimize/runtime vm optimize compiler ghost/syntax
    tea/syntax services library/diagnostics tea/diagnostics ghost/diagnostics inspect library/system
    library/modules tea/modules ghost/modules library tea ghost)
  set(files ${STEEP_ENGINE_SOURCES})
  list(FILTER files INCLUDE REGEX "/core/${folder}/")
  list(APPEND STEEP_LINK_ORDER ${files})
endforeach()
list(REMOVE_DUPLICATES STEEP_LINK_ORDER)
set_target_properties(steep_engine PROPERTIES SOURCES "${STEEP_LINK_ORDER}")

set(STEEP_WASM_FEATURES -msimd128 -mnontrapping-fptoint -sSUPPORT_LONGJMP=wasm)
target_compile_options(steep_engine PUBLIC ${STEEP_WASM_FEATURES})
target_compile_definitions(steep_engine PUBLIC STEEP_WITHOUT_DOCS)

# These passes keep values in locals. For constants that is larger than repeating them and no
# faster, so the first two are off everywhere.
set(STEEP_PLAIN_CONSTANTS -mllvm=-disable-machine-licm -mllvm=-disable-machine-cse)
set(STEEP_NO_HOISTING -mllvm=-disable-licm-promotion -mllvm=-enable-pre=0)
target_compile_options(steep_engine PUBLIC ${STEEP_PLAIN_CONSTANTS})

foreach(option ${STEEP_PLAIN_CONSTANTS} ${STEEP_NO_HOISTING})
  target_link_options(steep PRIVATE -Wl,${option})
endforeach()

# Sets the options of the files that lie directly in these folders.
function(steep_build_folders)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "" WITH)
  list(TRANSFORM given_UNPARSED_ARGUMENTS APPEND /*.c)
  file(GLOB files ${given_UNPARSED_ARGUMENTS})
  set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS "${given_WITH}")
endfunction()

# Unless its folder is named below, a file is built for size alone, with nothing inlined. That suits
# the parsers, the compiler, the optimiser, its back end and the other code that reads its graphs.
set(STEEP_FOR_SIZE -Oz -flto -DSTEEP_COLD -fno-inline-functions ${STEEP_NO_HOISTING})
set_source_files_properties(${STEEP_ENGINE_SOURCES} ${STEEP_BRIDGE_SOURCES}
  PROPERTIES COMPILE_OPTIONS "${STEEP_FOR_SIZE}")

# Programs spend their time in the tight loops of these.
steep_build_folders(core/vm/memory core/vm/object core/vm/run core/list WITH -Os)

# Built-ins and what optimised code calls run often, and need only their small helpers inlined.
steep_build_folders(core/optimize/runtime core/library core/tea core/ghost WITH -Oz)

# So does the bridge, whose probe of the stack is one deeply nested expression.
steep_build_folders(wasm WITH -Oz -fbracket-depth=300)

# The compiler must not turn these functions into calls of themselves, and calls that it adds while
# linking must find them already built.
set(STEEP_OWN_LIBC exp2 pow memmove memcpy memset memcmp memchr strlen strchr malloc calloc)
list(TRANSFORM STEEP_OWN_LIBC PREPEND -fno-builtin-)
steep_build_folders(wasm/libc
  WITH -Os -mbulk-memory -fno-unroll-loops -fno-vectorize ${STEEP_OWN_LIBC})

# Binaryen ignores `noinline`. Unless stopped, it puts the run loop inside the function that calls
# it again and again, which V8 then never replaces with optimised code. V8 also counts a call of a
# large function as much work, and would spend time optimising those that seldom run.
set(STEEP_BINARYEN --one-caller-inline-max-function-size=250 --always-inline-max-function-size=10 --low-memory-unused -Os)
# Cutting the runs of zeros out of the data makes it smaller, but larger once gzipped.
list(APPEND STEEP_BINARYEN --skip-pass=memory-packing)
list(JOIN STEEP_BINARYEN , STEEP_BINARYEN)

# The deepest source that the parsers accept takes about 1 MB of stack.
target_link_options(steep PRIVATE ${STEEP_WASM_FEATURES} -Os --no-entry
  -sSTANDALONE_WASM -sFILESYSTEM=0 -sMALLOC=none -sBINARYEN_EXTRA_PASSES=${STEEP_BINARYEN}
  -sSTACK_SIZE=4MB -sINITIAL_MEMORY=5MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
  -sALLOW_TABLE_GROWTH)

include(wasm/command/command.cmake)
