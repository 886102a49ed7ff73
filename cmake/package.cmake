# Run by the `package` target. Lays out the executables, the libraries they load and Clang's headers in a
# folder that works wherever it is put, and packs it.
# Takes NAME, EXECUTABLE, WORKER, RESOURCE_DIR, SOURCE_DIR and, if the libraries were fetched, CONDA_PACKAGES_DIR.
# With -DLAYOUT_ONLY=ON it doesn't pack.
cmake_minimum_required(VERSION 3.22)
find_program(PATCHELF patchelf REQUIRED)

set(root ${CMAKE_CURRENT_BINARY_DIR}/${NAME})
file(REMOVE_RECURSE ${root})
file(COPY ${EXECUTABLE} ${WORKER} DESTINATION ${root}/bin)
file(MAKE_DIRECTORY ${root}/lib/clang/22)
# Unlike file(COPY), this follows links, and omp.h may be one.
execute_process(COMMAND ${CMAKE_COMMAND} -E copy_directory ${RESOURCE_DIR}/include ${root}/lib/clang/22/include
  COMMAND_ERROR_IS_FATAL ANY)
file(COPY ${SOURCE_DIR}/README.md ${SOURCE_DIR}/docs DESTINATION ${root})

# The host's own C and C++ runtimes are used: they are at least as new, and must match its loader.
# But libraries from conda-forge need the C++ runtime that came with them.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${EXECUTABLE} ${WORKER}
  RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX found_twice
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
  POST_EXCLUDE_REGEXES "^(/usr)?/lib(64|/[^/]+)?/lib(gcc_s|stdc\\+\\+)\\.so")
foreach(name IN LISTS found_twice_FILENAMES)
  list(GET found_twice_${name} 0 library)
  list(APPEND libraries ${library})
endforeach()

foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} real)
  file(COPY_FILE ${real} ${root}/lib/${name})
  if(CONDA_PACKAGES_DIR)
    continue()
  endif()
  cmake_path(GET real FILENAME real_name)
  execute_process(COMMAND dpkg-query --search */${real_name} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+):")
    file(MAKE_DIRECTORY ${root}/licenses)
    file(COPY_FILE /usr/share/doc/${CMAKE_MATCH_1}/copyright ${root}/licenses/${CMAKE_MATCH_1} RESULT ignored)
  endif()
endforeach()
if(CONDA_PACKAGES_DIR)
  file(COPY ${CONDA_PACKAGES_DIR}/share/licenses DESTINATION ${root})
endif()

# Unlike RUNPATH, an executable's RPATH also serves the libraries that its libraries load.
file(GLOB executables ${root}/bin/*)
execute_process(COMMAND ${PATCHELF} --force-rpath --set-rpath $ORIGIN/../lib ${executables} COMMAND_ERROR_IS_FATAL ANY)
if(LAYOUT_ONLY)
  return()
endif()

execute_process(COMMAND tar --create --sort=name --owner=0 --group=0 ${NAME}
                COMMAND xz --threads=0 -6
                OUTPUT_FILE ${root}.tar.xz COMMAND_ERROR_IS_FATAL ANY)
file(SIZE ${root}.tar.xz bytes)
message(STATUS "Wrote ${root}.tar.xz (${bytes} bytes)")
if(bytes GREATER_EQUAL 60000000)
  message(FATAL_ERROR "The archive has outgrown 60 MB")
endif()
