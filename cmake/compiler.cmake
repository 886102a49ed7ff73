# Enables C. Someone who installs with pip may never have compiled here, so a failure says what to install.
if(NOT DEFINED CMAKE_C_COMPILER)
  include(CheckLanguage)
  check_language(C)
  set(working_compiler ${CMAKE_C_COMPILER})
  # The check keeps only the first word of CC.
  unset(CMAKE_C_COMPILER CACHE)
  unset(CMAKE_C_COMPILER)
  if(NOT working_compiler)
    message(FATAL_ERROR "Building cudalint needs a working C compiler and the C library's headers. Install them with\n"
      "  apt install gcc libc6-dev    (Debian, Ubuntu)\n"
      "  dnf install gcc              (Fedora, RHEL)")
  endif()
endif()
enable_language(C)
