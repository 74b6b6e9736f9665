# The native products: the C library and the steep command.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where the libraries go, within the prefix")
include(GNUInstallDirs)

file(GLOB STEEP_API_SOURCES CONFIGURE_DEPENDS core/api/*.c)
add_library(steep_api OBJECT ${STEEP_API_SOURCES})
target_include_directories(steep_api PUBLIC core core/include)
set_target_properties(steep_engine steep_api PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT APPLE)
  # Lets one function of the API inline another, although both are exported.
  target_compile_options(steep_api PRIVATE -fno-semantic-interposition)
endif()
# Values pass through frames one at a time. Loading or storing two at once only delays them.
target_compile_options(steep_api PRIVATE -fno-tree-slp-vectorize)
file(GLOB_RECURSE STEEP_SCALAR_SOURCES core/vm/*.c core/tea/*.c core/ghost/*.c)
set_property(SOURCE ${STEEP_SCALAR_SOURCES} APPEND PROPERTY COMPILE_OPTIONS -fno-tree-slp-vectorize)
# With no back end, the optimiser only builds a graph once for each callback of a list method.
file(GLOB_RECURSE STEEP_OPTIMIZER_SOURCES core/optimize/*.c)
set_property(SOURCE ${STEEP_OPTIMIZER_SOURCES} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
# Most of the API is a few instructions, whose time otherwise varies by a fifth with their address.
target_compile_options(steep_api PRIVATE -falign-functions=64)
set(STEEP_OBJECTS $<TARGET_OBJECTS:steep_engine> $<TARGET_OBJECTS:steep_api>)

add_library(steep_shared SHARED ${STEEP_OBJECTS})
set_target_properties(steep_shared PROPERTIES EXPORT_NAME shared
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_libraries(steep_shared PRIVATE m)

# A host may well have a `list_new` of its own. So the static library is one object, in which only
# the public names are global. Apple's linker sees to that unasked.
set(STEEP_WHOLE ${PROJECT_BINARY_DIR}/steep.o)
# CMake has no rule for such a link, so it must be told here which machine it is for. Flags that
# would link in a runtime, as a sanitizer's do, are left for the host's own link.
separate_arguments(STEEP_TARGET_FLAGS UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
list(FILTER STEEP_TARGET_FLAGS EXCLUDE REGEX "^(-fsanitize|-fprofile|--coverage)")
string(REGEX MATCHALL "(-fuse-ld|--ld-path)=[^ ]+" STEEP_LINKER_CHOICE "${CMAKE_EXE_LINKER_FLAGS}")
list(APPEND STEEP_TARGET_FLAGS ${STEEP_LINKER_CHOICE})
if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
  list(APPEND STEEP_TARGET_FLAGS ${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET})
endif()
if(CMAKE_SYSROOT)
  list(APPEND STEEP_TARGET_FLAGS --sysroot=${CMAKE_SYSROOT})
endif()
if(APPLE)
  foreach(architecture ${CMAKE_OSX_ARCHITECTURES})
    list(APPEND STEEP_TARGET_FLAGS -arch ${architecture})
  endforeach()
else()
  # The objcopy that CMake finds may know only this machine's format. The compiler knows its own.
  execute_process(COMMAND ${CMAKE_C_COMPILER} ${STEEP_TARGET_FLAGS} -print-prog-name=objcopy
    OUTPUT_VARIABLE STEEP_OBJCOPY OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(CMAKE_OBJCOPY MATCHES "llvm" OR NOT IS_ABSOLUTE "${STEEP_OBJCOPY}")
    set(STEEP_OBJCOPY ${CMAKE_OBJCOPY})
  endif()
  set(STEEP_HIDE_INTERNALS COMMAND ${STEEP_OBJCOPY} --localize-hidden ${STEEP_WHOLE})
endif()
add_custom_command(OUTPUT ${STEEP_WHOLE}
  COMMAND ${CMAKE_C_COMPILER} ${STEEP_TARGET_FLAGS} -r -nostdlib -o ${STEEP_WHOLE} ${STEEP_OBJECTS}
  ${STEEP_HIDE_INTERNALS}
  DEPENDS steep_engine steep_api ${STEEP_OBJECTS}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(steep_static STATIC ${STEEP_WHOLE})
set_target_properties(steep_static PROPERTIES EXPORT_NAME steep LINKER_LANGUAGE C)
target_link_libraries(steep_static INTERFACE m)

foreach(library steep_static steep_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME steep)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
add_library(steep::steep ALIAS steep_static)
add_library(steep::shared ALIAS steep_shared)

file(GLOB STEEP_CLI_SOURCES CONFIGURE_DEPENDS core/cli/*.c)
add_executable(steep ${STEEP_CLI_SOURCES})
target_link_libraries(steep PRIVATE steep_engine steep_api m ${CMAKE_DL_LIBS})
find_path(STEEP_LIBEDIT_HEADERS histedit.h)
if(STEEP_LIBEDIT_HEADERS)
  target_include_directories(steep SYSTEM PRIVATE ${STEEP_LIBEDIT_HEADERS})
  target_compile_definitions(steep PRIVATE STEEP_HAS_LIBEDIT)
endif()

if(STEEP_TESTING)
  add_executable(steep_members scripts/members.c)
  target_link_libraries(steep_members PRIVATE steep_engine m)
  add_executable(steep_embedded tests/engine/embedded.c)
  target_link_libraries(steep_embedded PRIVATE steep_engine steep_api m)
  add_executable(steep_traced tests/engine/traced.c)
  target_link_libraries(steep_traced PRIVATE steep_engine steep_api m)
  add_executable(steep_recorded tests/engine/recorded.c)
  target_link_libraries(steep_recorded PRIVATE steep_engine steep_api m)
endif()

include(cmake/install.cmake)

if(STEEP_TESTING OR STEEP_SANITIZE)
  enable_testing()
  add_subdirectory(tests/c)
endif()
if(STEEP_TESTING)
  add_subdirectory(tests/differential)
  add_subdirectory(tests/fuzz)
endif()
