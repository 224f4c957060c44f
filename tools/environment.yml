# What ./dev lint and ./dev validate need. ./dev creates it in .env-tools/.
name: myriad-tools
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1.0
  - clang-tools=22.1.0
  - nodejs=20.20.2
  - shellcheck=0.11.0
  - python=3.11.17
  - ruff=0.16.9
  - mypy=2.3.0
  - matplotlib-base=3.11.2
  - numpy=2.4.6
