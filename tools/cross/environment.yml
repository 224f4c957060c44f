# The compiler for Windows. ./dev cross creates it in .env-cross/.
name: myriad-cross
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_win-64=15.2.0
