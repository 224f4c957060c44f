# Everything that builds, runs and tests Myriad. ./dev creates it in .env/.
name: myriad
channels:
  - conda-forge
  - nodefaults
dependencies:
  # WebGPU, and a Vulkan driver that runs it on the CPU
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader=1.4.341.0
  - libvulkan-headers=1.4.341.0
  - mesa-lavapipe=26.2.3
  # Toolchain
  - cxx-compiler=2.0.0
  - gxx=15.3.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  # Libraries
  - assimp=6.0.5
  - cli11=2.7.2
  - draco=1.5.7
  - fast_float=8.1.0
  - fmt=12.2.0
  - glm=1.0.3
  - liblzma-devel=5.8.3
  - libpng=1.6.59
  - lz4-c=1.10.0
  - meshoptimizer=1.0.1
  - nlohmann_json=3.12.0
  - pugixml=1.15
  - reproc-cpp=14.2.8.post0
  - tomlplusplus=3.3.0
  - zlib=1.3.2
  - zstd=1.5.7
  # Spreads a run over GPUs and machines
  - openmpi=5.0.11
  # The viewer's window and panel
  - glfw=3.4
  - imgui=1.92.8
  # Encodes video, as a program of its own
  - ffmpeg=8.1.1=lgpl*
  # The Python module
  - nanobind=2.12.0
  - scikit-build-core=1.1.1
  - pip
  # Tests
  - gtest=1.17.0
  - rapidcheck=2023.4.13
  - python=3.14.8
  - meshio=5.3.5
  # The peer of the benchmark of rigid bodies
  - jolt-physics=5.5.0
