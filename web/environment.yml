# The toolchain of ./dev web, which creates it in .env-web/toolchain/.
name: myriad-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - clang=21.1.8
  - nodejs=26.10.0
  - python=3.14.8
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
