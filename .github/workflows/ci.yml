name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    # The tests take their Slurm from a Debian mirror.
    container:
      image: debian:12
      options: --init --hostname localhost
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates curl git openjdk-17-jdk-headless unzip
      - uses: actions/checkout@v4
      - run: .ci/run
