# The one build of the C code, natively and under Emscripten.
cmake_minimum_required(VERSION 3.16)
project(steep VERSION 0.1.0 LANGUAGES C)

option(STEEP_WERROR "Treat warnings as errors" OFF)
option(STEEP_TESTING "Obey STEEP_OPTIMIZE=0, STEEP_STRESS=N and STEEP_ISOLATE=1" OFF)
option(STEEP_FUZZ "Build the libFuzzer targets, which need Clang and STEEP_TESTING" OFF)
set(STEEP_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Rows leave out the fields that they do not need, and built-ins share one signature.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-unused-parameter)
# Values are read as doubles in place, and results must not depend on fused multiplies.
add_compile_options(-fno-strict-aliasing -fno-math-errno -fno-trapping-math -ffp-contract=off)
add_compile_definitions(STEEP_VERSION="${PROJECT_VERSION}")
if(STEEP_WERROR)
  add_compile_options(-Werror)
endif()
if(STEEP_TESTING)
  add_compile_definitions(STEEP_TESTING)
endif()
if(STEEP_SANITIZE)
  add_compile_options(-fsanitize=${STEEP_SANITIZE} -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=${STEEP_SANITIZE})
  # With its steps inlined, instrumenting the run loop takes minutes.
  set_property(SOURCE core/vm/run/interpret.c PROPERTY COMPILE_OPTIONS -DSTEEP_COLD)
endif()
if(STEEP_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  set_property(SOURCE core/vm/run/interpret.c APPEND PROPERTY COMPILE_OPTIONS -O0)
endif()

file(GLOB_RECURSE STEEP_ENGINE_SOURCES CONFIGURE_DEPENDS
  core/vm/*.c core/list/*.c core/compiler/*.c core/inspect/*.c core/library/*.c
  core/optimize/*.c core/services/*.c core/tea/*.c core/ghost/*.c)
add_library(steep_engine OBJECT ${STEEP_ENGINE_SOURCES})
target_include_directories(steep_engine PUBLIC core)

if(EMSCRIPTEN)
  include(wasm/wasm.cmake)
else()
  include(cmake/native.cmake)
endif()
