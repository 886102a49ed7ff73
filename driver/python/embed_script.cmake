# Writes python_script.inc: an array initialiser entry with the name and text of each module of the script.
# Each comes after those that it imports.
set(entries "")
foreach(module literals values strings calls follow extensions arrays launches nvrtc kernels answers)
  set(path ${CMAKE_CURRENT_LIST_DIR}/script/${module}.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "{\"${module}\", \"${bytes}\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/python_script.inc CONTENT "${entries}")
