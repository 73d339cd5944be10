# Each folder of tests/core is one GoogleTest executable; tls is built once per back end.
find_package(GTest REQUIRED)

function(chime_suite name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.c)
  if(NOT sources)
    return()
  endif()
  add_executable(${name} ${sources} ${ARGN})
  target_link_libraries(${name} PRIVATE chime::core GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE $<$<BOOL:${CMAKE_CROSSCOMPILING}>:CHIME_EMULATED>)
  chime_warnings(${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

set(chime_tests ${PROJECT_SOURCE_DIR}/tests/core)

foreach(backend IN LISTS chime_backends)
  # The linker takes nothing from an archive that is already defined, so this file replaces the library's back end.
  set(backend_source src/platform/keys/${backend}.cpp)

  add_library(tls_module_${backend} MODULE ${chime_tests}/tls/module/module.cpp ${backend_source})
  target_link_libraries(tls_module_${backend} PRIVATE chime::core)
  chime_warnings(tls_module_${backend})

  chime_suite(tls_${backend} ${chime_tests}/tls ${backend_source})
  add_dependencies(tls_${backend} tls_module_${backend})
  target_link_libraries(tls_${backend} PRIVATE ${CMAKE_DL_LIBS})
  set_property(TEST tls_${backend} PROPERTY ENVIRONMENT CHIME_TEST_BACKEND=${backend}
                                                        CHIME_TEST_MODULE=$<TARGET_FILE:tls_module_${backend}>)
endforeach()

file(GLOB chime_folders CONFIGURE_DEPENDS RELATIVE ${chime_tests} ${chime_tests}/*)
list(REMOVE_ITEM chime_folders tls faults)
foreach(folder IN LISTS chime_folders)
  chime_suite(${folder} ${chime_tests}/${folder})
endforeach()

# The faults are injected by the linker, which Apple's and Microsoft's cannot do.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  chime_suite(faults ${chime_tests}/faults)
  target_link_options(faults PRIVATE LINKER:--wrap=realloc,--wrap=pthread_create)
endif()
