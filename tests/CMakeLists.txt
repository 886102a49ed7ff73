# Every test, found by its place and name; README.md in this folder has the layout.
find_package(cmocka CONFIG QUIET)
# Debian's packages of pytest serve Debian's Python, which need not be the first on PATH.
find_program(CUDALINT_PYTHON python3 HINTS /usr/bin)
if(NOT cmocka_FOUND OR NOT CUDALINT_PYTHON)
  message(WARNING "The tests need CMocka and Python, so they are left out; scripts/test installs both")
  return()
endif()

set(environment
  CUDALINT=$<TARGET_FILE:cudalint>
  CUDALINT_WORKER=$<TARGET_FILE:cudalint-worker>
  CUDALINT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache
  CUDALINT_TESTDATA=${PROJECT_SOURCE_DIR}/testdata
  PYTHONDONTWRITEBYTECODE=1
  # The freed memory that ASan holds back counts towards the limit on a small file's parse.
  ASAN_OPTIONS=quarantine_size_mb=32
  # So that LeakSanitizer sees GLib's allocations, and a misuse of GLib stops the test.
  G_SLICE=always-malloc
  G_DEBUG=fatal-criticals)

# The test is named for its folder and file, and labelled with its folder.
function(add_test_for path)
  string(REGEX REPLACE "test_|fuzz_|\\.[a-z]+$" "" name ${path})
  cmake_path(GET path PARENT_PATH labels)
  if(name MATCHES gpu)
    list(APPEND labels gpu)
  endif()
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${environment}" LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 1200)
endfunction()

function(add_program path target_variable)
  string(REGEX REPLACE "^fuzz/|\\.c$" "" target ${path})
  string(REPLACE / _ target ${target})
  add_executable(${target} ${path})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE cudalint_driver cudalint_parse)
  target_link_options(${target} PRIVATE LINKER:--as-needed)
  set(${target_variable} ${target} PARENT_SCOPE)
endfunction()

file(GLOB unit_tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */test_*.c)
foreach(path IN LISTS unit_tests)
  add_program(${path} target)
  target_link_libraries(${target} PRIVATE ${CMOCKA_LIBRARIES})
  add_test_for(${path} ${target})
endforeach()

file(GLOB python_tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */test_*.py)
foreach(path IN LISTS python_tests)
  add_test_for(${path} ${CUDALINT_PYTHON} -m pytest -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${path})
endforeach()

set(check_testdata ${CUDALINT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/rules/check_testdata.py $<TARGET_FILE:cudalint>)
add_test_for(rules/testdata ${check_testdata})
add_test_for(rules/testdata_without_toolkit ${check_testdata} --cuda-path none)

# Each fuzzer replays the inputs kept for it. With libFuzzer it then tries a fixed series of new ones.
file(GLOB fuzzers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(path IN LISTS fuzzers)
  add_program(${path} target)
  string(REGEX REPLACE "fuzz/fuzz_(.*)\\.c" "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus/\\1" corpus ${path})
  if(CUDALINT_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL Clang)
    target_compile_options(cudalint_driver PRIVATE -fsanitize=fuzzer-no-link)
    target_compile_options(cudalint_parse PRIVATE -fsanitize=fuzzer-no-link)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${target}_found)
    add_test_for(${path} ${target} -seed=1 -runs=3000 -verbosity=0 ${target}_found ${corpus})
  else()
    target_sources(${target} PRIVATE fuzz/replay.c)
    add_test_for(${path} ${target} ${corpus})
  endif()
endforeach()
