add_executable(run_chunks run_chunks.c)
target_link_libraries(run_chunks PRIVATE steep_engine steep_api m)

add_executable(plant_faults plant_faults.c)
target_link_libraries(plant_faults PRIVATE steep_engine steep_api m)
