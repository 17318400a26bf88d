#!/bin/bash
# install-slurm.sh DIR - unpack Debian 13's Slurm (24.11) into DIR, from the Debian mirror that apt uses. Installs nothing in the system.
# The programs land in DIR/bin and run on Debian 13's own C library, in DIR/root, so DIR cannot be moved afterwards.
set -euo pipefail
DIR=$(realpath -m "${1:?usage: install-slurm.sh DIR}"); ROOT=$DIR/root; APT=$DIR/apt
[ ! -e "$DIR/installed" ] || exit 0
umask 022   # an ordinary user submits the lab's jobs

# shellcheck disable=SC2016 # apt expands it.
mirror() { apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages' | sed -n 1p; }
[ -n "$(mirror)" ] || apt-get update -qq
[ -n "$(mirror)" ] || { echo "apt's sources name no Debian mirror, and the tests take their Slurm from one" >&2; exit 1; }

rm -rf "$APT" "$ROOT"
mkdir -p "$APT"/{lists/partial,archives/partial,none} "$ROOT" "$DIR"/{bin,lib}; : > "$APT/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(mirror) trixie main" > "$APT/sources.list"
apt=(apt-get -qq -o Dir::Etc::SourceList="$APT/sources.list" -o Dir::Etc::SourceParts="$APT/none" -o Dir::Cache="$APT"
     -o Dir::State::Lists="$APT/lists" -o Dir::State::status="$APT/status" -o Dir::State::extended_states="$APT/states")
"${apt[@]}" --error-on=any update
"${apt[@]}" install -y --download-only --no-install-recommends slurm{ctld,d,dbd,-client,-wlm-mysql-plugin} patchelf
for deb in "$APT"/archives/*.deb; do dpkg -x "$deb" "$ROOT"; done

LIB=$(dirname "$ROOT"/usr/lib/*/slurm-wlm); LD=$(echo "$LIB"/ld-linux*.so.*)
patch() { "$LD" --library-path "$LIB" "$ROOT/usr/bin/patchelf" "$@"; }
for f in "$LIB"/slurm-wlm/*.so; do patch --force-rpath --set-rpath "$LIB/slurm-wlm:$LIB" "$f"; done
for f in "$ROOT"/usr/bin/s{acct,acctmgr,alloc,batch,cancel,control,diag,info,prio,queue,report,run,share,stat} \
         "$ROOT"/usr/sbin/slurm{ctld-wlm,d-wlm,dbd,stepd-wlm}; do
  patch --set-interpreter "$LD" "$f"; patch --force-rpath --set-rpath "$LIB/slurm-wlm:$LIB" "$f"
  ln -sf "$f" "$DIR/bin/$(basename "$f" -wlm)"
done
ln -sfn "$LIB/slurm-wlm" "$DIR/lib/slurm"
rm -rf "$APT"; touch "$DIR/installed"
