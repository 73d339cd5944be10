# The test host, for one thread-safe PHP that has the embed library. tools/test-host configures it.
cmake_minimum_required(VERSION 3.21)
project(chime_host LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
add_compile_options(-Wall -Wextra -Werror)

find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
find_library(PHP_EMBED php PATHS ${PHP_PREFIX}/lib NO_DEFAULT_PATH REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(host_test ${sources})
target_include_directories(host_test PRIVATE ../..)
target_link_libraries(host_test PRIVATE ${PHP_EMBED} GTest::gtest_main Threads::Threads ${CMAKE_DL_LIBS})
