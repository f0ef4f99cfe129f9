name: weft
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain
  - gxx_linux-64=14
  - cmake=4
  - ninja=1
  - ccache=4
  - pkg-config=0.29
  # The library
  - libvulkan-headers=1.4.341
  - libvulkan-loader=1.4.341
  - vulkan-memory-allocator=3.3
  - glslang=16
  - shaderc=2026
  - nlohmann_json=3.12
  # Optional parts
  - imgui=1.92
  - freetype=2.14
  - harfbuzz=14
  - libraqm=0.11
  - font-ttf-dejavu-sans-mono=2.37 # Despite its name, it holds DejaVuSans.ttf.
  # The command and the examples
  - assimp=6
  - cli11=2
  - glfw=3.5
  - glm=1.0
  - libjpeg-turbo=3
  - libpng=1.6
  # Tests and benchmarks
  - benchmark=1.9
  - font-ttf-inconsolata=3.000
  - gtest=1.17
  - gmock=1.17
  - mesa-lavapipe=26.2
  - rapidcheck=2023
  - vulkan-validation-layers=1.4.341
