name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: platforms-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  GAME: examples/sample
  WAYFARE_CACHE: ${{ github.workspace }}/target/cache

jobs:
  tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - run: .ci/run
      - run: scripts/cross-check

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
        include:
          # A Linux runtime needs a C library as new as the one that built it.
          - os: ubuntu-24.04
            container: ubuntu:22.04
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      WAYFARE_CACHE: target/cache
    steps:
      - name: Give the container what a runner has
        if: matrix.container
        run: |
          apt-get update && apt-get install -y build-essential ca-certificates curl git sudo
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - run: cargo run --locked -p wayfare-pack -- test "$GAME"
      - run: cargo run --locked -p wayfare-pack -- export "$GAME" --to desktop -o dist
      - uses: actions/upload-artifact@v4
        with:
          name: sample-${{ matrix.os }}
          path: dist/*.zip
      # For `wayfare export --player` on another system.
      - uses: actions/upload-artifact@v4
        with:
          name: player-${{ matrix.os }}
          path: |
            target/cache/runtime/target/*/ship/wayfare-player
            target/cache/runtime/target/*/ship/wayfare-player.exe

  android:
    strategy:
      fail-fast: false
      matrix:
        linker: [ndk, without-ndk]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
        with:
          targets: aarch64-linux-android x86_64-linux-android
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - uses: gradle/actions/setup-gradle@v4
        with:
          gradle-version: "8.13"
      - name: Export
        env:
          LINKER: ${{ matrix.linker }}
        run: |
          if [ "$LINKER" = without-ndk ]; then
            sudo apt-get install -y aapt apksigner android-framework-res
            export ANDROID_HOME=$RUNNER_TEMP/no-sdk ANDROID_NDK_HOME='' ANDROID_NDK_ROOT=''
          fi
          cargo run --locked -p wayfare-pack -- export "$GAME" --to android --abi arm64-v8a,x86_64 -o dist
      - name: Build the AAB
        run: gradle --project-dir dist/*-gradle bundleRelease
      - name: Let the emulator use KVM
        run: sudo chmod 666 /dev/kvm
      - name: Start the APK in an emulator
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          arch: x86_64
          target: google_apis
          script: scripts/try-apk dist/*.apk dist
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: sample-android-${{ matrix.linker }}
          path: |
            dist/*.apk
            dist/*.png
            dist/*.log
            dist/*-gradle/app/build/outputs/bundle/release/*.aab

  ios:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
        with:
          targets: aarch64-apple-ios aarch64-apple-ios-sim
      - run: cargo run --locked -p wayfare-pack -- export "$GAME" --to ios --simulator -o dist
      - name: Build for a device and for the simulator
        run: |
          cd dist/*-ios
          for sdk in iphoneos iphonesimulator; do
            xcodebuild -project Game.xcodeproj -target Game -configuration Release -sdk "$sdk" CODE_SIGNING_ALLOWED=NO
          done
      - name: Start it in the simulator
        run: |
          app=$(echo dist/*-ios/build/Release-iphonesimulator/Game.app)
          phone=$(xcrun simctl list devices available --json | jq -r '[.devices[][] | select(.name | startswith("iPhone"))][-1].udid')
          xcrun simctl bootstatus "$phone" -b
          xcrun simctl install "$phone" "$app"
          started=$(xcrun simctl launch "$phone" "$(plutil -extract CFBundleIdentifier raw "$app/Info.plist")")
          sleep 20
          xcrun simctl io "$phone" screenshot dist/ios.png
          ps -p "${started##* }"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: sample-ios
          path: dist/ios.png
