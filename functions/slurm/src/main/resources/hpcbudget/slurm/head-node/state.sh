# shellcheck shell=bash
# The folder in which the head node remembers originals and the last plan.

# The folder lies beside that of slurm.conf. A login node that is given its configuration by the controller has no such file.
find_state() {
  local conf=${SLURM_CONF:-$(config_value SLURM_CONF)}
  [ ! -f "$conf" ] || export SLURM_CONF=$conf
  if [ -n "$HPCBUDGET_STATE" ] || [ ! -f "$conf" ]; then
    state=$(realpath -m "${HPCBUDGET_STATE:-/var/lib}")/hpcbudget-$cluster
    return
  fi
  state=$(realpath "$(dirname "$SLURM_CONF")/..")
  state=${state%/}/hpcbudget
  # Where two clusters' files lie side by side, the folder stays with the one that had it.
  if [ -d "$state-$cluster" ] || { [ -n "$HPCBUDGET_NEIGHBOURS" ] && ! grep -qsF "$(printf 'SLURM_CONF=%q' "$SLURM_CONF")" "$state/head-node"; }; then
    state+=-$cluster
  fi
}

generation() { if [ -f "$state/generation" ]; then cat "$state/generation"; else echo 0; fi; }

# Replaces a file of the state folder with standard input, whole or not at all.
save() {
  cat >"$state/.new"
  chmod "${2:-644}" "$state/.new"
  sync "$state/.new"
  mv -fT "$state/.new" "$state/$1"
}

load_state() {
  local field object value
  originals=()
  [ ! -f "$state/quotas" ] || while read -r object value; do quotas["$object"]=$value; done <"$state/quotas"
  [ -f "$state/originals" ] || return 0
  while read -r field object value; do
    valid "$field" "$object" "$value" || fail "$state/originals is damaged; correct the line for $object"
    originals["$field $object"]=$value
  done <"$state/originals"
}

save_originals() {
  local key
  for key in "${!originals[@]}"; do echo "$key ${originals[$key]}"; done | sort | save originals
}

# Whoever can rename a folder on the way to the state could make root write elsewhere.
require_private() {
  local folder=$1 owner mode
  while :; do
    read -r owner mode < <(stat -c '%u %a' "$folder")
    [ "$owner" = 0 ] || [ "$owner" = "$EUID" ] || [ "$owner" = "$(id -u slurm 2>/dev/null)" ] ||
      fail "$folder belongs to an ordinary user, so $state is not safe; give it to root"
    if ((8#$mode & 8#022)) && { [ "$folder" = "$1" ] || ! ((8#$mode & 8#1000)); }; then
      fail "others can write to $folder, so $state is not safe; run chmod go-w on it"
    fi
    [ "$folder" != / ] || return 0
    folder=$(dirname "$folder")
  done
}

lock() {
  [ ! -L "$state" ] || fail "$state is a symbolic link; make it a folder"
  mkdir -p "$state"
  require_private "$state"
  # Anyone who can open the lock can hold it.
  (umask 077 && : >>"$state/lock")
  exec 9>>"$state/lock"
  flock -w $LOCK_SECONDS 9 || fail "another run has held $state/lock for $LOCK_SECONDS seconds"
  load_state
}

# Leaves a copy of this script, and a command that runs it with this Slurm, so that root needs no AWS to restore.
install_self() {
  save head-node.sh <"$0"
  {
    printf '#!/bin/bash\nexport PATH=%q' "$PATH"
    [ -z "$SLURM_CONF" ] || printf ' SLURM_CONF=%q' "$SLURM_CONF"
    [ -z "$HPCBUDGET_STATE" ] || printf ' HPCBUDGET_STATE=%q' "$HPCBUDGET_STATE"
    printf '\nexec bash %q "$@"\n' "$state/head-node.sh"
  } | save head-node 755
  save mybalance 755 <<'END_OF_MYBALANCE'
@MYBALANCE@
END_OF_MYBALANCE
  save myquote 755 <<'END_OF_MYQUOTE'
@MYQUOTE@
END_OF_MYQUOTE
  save myusage 755 <<'END_OF_MYUSAGE'
@MYUSAGE@
END_OF_MYUSAGE
}
