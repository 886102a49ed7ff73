# Writes OUTPUT, a C file that holds every file under DIRECTORY, as embedded_headers.h declares it.
file(GLOB_RECURSE names RELATIVE ${DIRECTORY} ${DIRECTORY}/*)
list(FILTER names EXCLUDE REGEX "^(aliases.txt|\\..*)$")
set(arrays "")
set(rows "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER "header_${name}" symbol)
  file(READ ${DIRECTORY}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const char ${symbol}[] = {${bytes}0};\n")
  string(APPEND rows "    {EMBEDDED_ROOT \"/${name}\", ${symbol}, sizeof ${symbol} - 1},\n")
endforeach()

file(STRINGS ${DIRECTORY}/aliases.txt lines REGEX "^[^#]")
foreach(line IN LISTS lines)
  separate_arguments(aliases UNIX_COMMAND "${line}")
  list(POP_FRONT aliases target)
  foreach(alias IN LISTS aliases)
    string(APPEND rows "    {EMBEDDED_ROOT \"/${alias}\", INCLUDE(\"${target}\"), sizeof INCLUDE(\"${target}\") - 1},\n")
  endforeach()
endforeach()

string(SHA256 digest "${arrays}${rows}")
file(WRITE ${OUTPUT} "#include \"analyzer/parse/embedded_headers.h\"\n"
  "#define INCLUDE(name) \"#include <\" EMBEDDED_ROOT \"/\" name \">\"\n${arrays}"
  "const struct CXUnsavedFile embedded_headers[] = {\n${rows}};\n"
  "const unsigned embedded_header_count = sizeof embedded_headers / sizeof *embedded_headers;\n"
  "const char embedded_headers_digest[] = \"${digest}\";\n")
