# steep.wasm: a standalone module that imports only what web/imports.ts supplies.
file(GLOB STEEP_BRIDGE_SOURCES CONFIGURE_DEPENDS wasm/*.c)
add_executable(steep ${STEEP_BRIDGE_SOURCES})
target_link_libraries(steep PRIVATE steep_engine)
set_target_properties(steep PROPERTIES SUFFIX .wasm)

set(STEEP_WASM_FEATURES -msimd128 -mnontrapping-fptoint -sSUPPORT_LONGJMP=wasm)
target_compile_options(steep_engine PUBLIC ${STEEP_WASM_FEATURES} -Oz)

# Everything is built for size but the files in which programs spend their time.
set(STEEP_HOT_SOURCES ${STEEP_ENGINE_SOURCES} ${STEEP_BRIDGE_SOURCES})
list(FILTER STEEP_HOT_SOURCES INCLUDE REGEX
  "/(core/vm/(interpret|run|heap|collector|map|list|string|call|equality)[a-z_]*|core/list/[a-z_]+|wasm/(wire_[a-z]+|libc))\\.c$")
set_source_files_properties(${STEEP_HOT_SOURCES} PROPERTIES COMPILE_OPTIONS -O3)

target_link_options(steep PRIVATE ${STEEP_WASM_FEATURES} -O3 --no-entry
  -sSTANDALONE_WASM -sFILESYSTEM=0 -sMALLOC=dlmalloc
  -sSTACK_SIZE=2MB -sINITIAL_MEMORY=3MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
  -sALLOW_TABLE_GROWTH -Wl,--stack-first)
