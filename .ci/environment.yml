# Apart from ../environment.yml because these and lavapipe need different versions of LLVM.
name: weft-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22
  - clangxx=22
  - mypy
  - ruff
  - shellcheck
