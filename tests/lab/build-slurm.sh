#!/bin/bash
# build-slurm.sh ARCHIVE DIR - build Slurm from a source archive into DIR, with Lua and without optimisation, for the lab only.
# scripts/install-test-tools installs what it needs. JOBS=n limits the compilers that run at once.
set -euo pipefail
usage='usage: build-slurm.sh ARCHIVE DIR'
ARCHIVE=${1:?$usage}; DIR=$(realpath -m "${2:?$usage}")
[ ! -e "$DIR/installed" ] || exit 0
umask 022   # an ordinary user submits the lab's jobs

WORK=$(mktemp -d); trap 'rm -rf "$WORK"' EXIT
tar --extract --file "$ARCHIVE" --directory "$WORK" --strip-components 1
mkdir -p "$DIR"; cd "$WORK"
echo "Building Slurm into $DIR. It takes a few minutes, once." >&2
{
  ./configure --prefix="$DIR" --sbindir="$DIR/bin" --enable-multiple-slurmd --with-munge --with-lua CFLAGS=-O0 \
    --disable-{dependency-tracking,static,debug,optimizations,sview,x11,slurmrestd,cgroupv2} \
    --without-{hdf5,json,yaml,jwt,libcurl,hwloc,pmix} &&
    make --jobs "${JOBS:-$(nproc)}" --directory src install &&
    ls "$DIR"/lib/slurm/{accounting_storage_mysql,auth_munge,job_submit_lua}.so
} >"$DIR/build.log" 2>&1 || { tail -n 20 "$DIR/build.log" >&2; echo "Slurm did not build; see $DIR/build.log" >&2; exit 1; }
touch "$DIR/installed"
