name: Prepare
description: Installs Python and, on Linux, the system's libraries and programs that the app uses.

inputs:
  python:
    description: The version of Python.
    default: "3.11"

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python }}
        cache: pip
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -y -qq libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 \
          libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 \
          fonts-dejavu-core desktop-file-utils shared-mime-info libglib2.0-bin
