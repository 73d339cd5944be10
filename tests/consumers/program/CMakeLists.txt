# Programs without PHP, which know Chime only as an installed package.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)
find_package(chime 0.1 REQUIRED)

add_executable(from_c main.c)
add_executable(from_cpp main.cpp)
target_link_libraries(from_c PRIVATE chime::core)
target_link_libraries(from_cpp PRIVATE chime::core)
