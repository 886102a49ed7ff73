# Writes OUTPUT, a C file that holds every file under DIRECTORY, as embedded_headers.h declares it.
file(GLOB_RECURSE names RELATIVE ${DIRECTORY} ${DIRECTORY}/*)
set(arrays "")
set(rows "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER "header_${name}" symbol)
  file(READ ${DIRECTORY}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const char ${symbol}[] = {${bytes}0};\n")
  string(APPEND rows "    {EMBEDDED_ROOT \"/${name}\", ${symbol}, sizeof ${symbol} - 1},\n")
endforeach()
list(LENGTH names count)
string(SHA256 digest "${arrays}${rows}")
file(WRITE ${OUTPUT} "#include \"analyzer/parse/embedded_headers.h\"\n${arrays}"
  "const struct CXUnsavedFile embedded_headers[] = {\n${rows}};\n"
  "const unsigned embedded_header_count = ${count};\n"
  "const char embedded_headers_digest[] = \"${digest}\";\n")
