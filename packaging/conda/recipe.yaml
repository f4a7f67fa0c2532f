# For rattler-build. docs/install.md has the command.
package:
  name: throng
  version: 1.0.0

source:
  path: ../..

build:
  script:
    # conda-forge has neither Recast nor libxlsxwriter.
    - >-
      cmake -S . -B build-conda -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DTHRONG_TESTS=OFF
      -DTHRONG_RECAST=OFF -DTHRONG_XLSXWRITER=OFF -DPython_EXECUTABLE="$PYTHON" -DTHRONG_PYTHON_DIR="$SP_DIR"
    - cmake --build build-conda --parallel "$CPU_COUNT" --target installable
    - cmake --install build-conda --component program
    - cmake --install build-conda --component python

requirements:
  build: [gxx_linux-64 14.*, sysroot_linux-64 2.17.*, cmake, ninja]
  host: [python, pybind11, qt6-main, libgl-devel, libboost-devel, tbb-devel, libhwy, fmt, cli11, nlohmann_json, libsqlite, assimp, meshoptimizer]
  run: [python, numpy, meshoptimizer]
  ignore_run_exports:
    by_name: [libboost] # only its headers are used

tests:
  - script:
      - throng run :/examples/pub.throng --duration 2 -o pub.glb -o pub.png
      - python -c "import throng; scene = throng.load(':/examples/pub.throng'); throng.export(scene, 'pub.csv', to=1); assert len(throng.run(scene, duration=1).table()['x'])"

about:
  summary: Crowd paths for animation
  license: MIT
  license_file: LICENSE
