name: Rust
description: Installs the toolchain, its targets and the libraries that building needs
inputs:
  targets:
    description: Rust targets to add, with spaces between
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      env:
        TARGETS: ${{ inputs.targets }}
      run: |
        rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
        rustup default 1.95
        for target in $TARGETS; do rustup target add "$target"; done
    - if: runner.os == 'Linux'
      shell: bash
      run: sudo apt-get update && sudo apt-get install -y pkg-config libasound2-dev libudev-dev
