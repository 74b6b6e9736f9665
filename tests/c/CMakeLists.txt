# One program for each file. In a testing build it runs again under collector stress, and with each
# allocation refused in turn. Every run has a folder of its own.
find_package(Threads REQUIRED)

function(add_run name test environment)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${test})
  file(MAKE_DIRECTORY ${folder})
  add_test(NAME ${test} COMMAND test_${name} WORKING_DIRECTORY ${folder})
  set_tests_properties(${test} PROPERTIES TIMEOUT 300 ENVIRONMENT "${environment}")
endfunction()

# These make their own states or processes, or wait for a limit.
set(never_refused allocators endings sandbox threads)

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} PRIVATE steep::steep Threads::Threads)
  add_run(${name} ${name} "")
  if(STEEP_TESTING)
    add_run(${name} ${name}_stressed STEEP_STRESS=1)
  endif()
  if(STEEP_TESTING AND NOT name IN_LIST never_refused)
    add_run(${name} ${name}_refused "STEEP_REFUSE=1;STEEP_ISOLATE=1")
  endif()
endforeach()
