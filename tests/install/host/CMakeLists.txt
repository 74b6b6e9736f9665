# A project that knows only the installed package.
cmake_minimum_required(VERSION 3.16)
project(host C CXX)
find_package(steep 0.1 REQUIRED)

add_executable(in_c host.c)
target_link_libraries(in_c PRIVATE steep::steep)
add_executable(in_cpp host.cpp)
target_link_libraries(in_cpp PRIVATE steep::shared)
