add_executable(run_chunks run_chunks.c)
target_link_libraries(run_chunks PRIVATE steep_engine steep_api m)
