# Both hooks run as one process: cudalint uses every core itself, and joins findings across files.
- id: cudalint
  name: cudalint
  description: Finds bugs in CUDA code. Builds itself on first use.
  entry: cudalint
  language: python
  files: \.(cuh?|c|cc|cpp|cxx|py)$
  require_serial: true

- id: cudalint-system
  name: cudalint
  description: Finds bugs in CUDA code, with the cudalint on PATH.
  entry: cudalint
  language: system
  files: \.(cuh?|c|cc|cpp|cxx|py)$
  require_serial: true
