#!/bin/bash
# hpcbudget's part on the head node. It decides nothing, and runs no text that it receives:
# every field is checked against a pattern, and every Slurm command is built here.
#
#   observe < request   prints Slurm's state
#   apply < plan        makes a plan's changes, then prints Slurm's state
#   restore             puts back everything that was changed, and blocks plans
#   resume              lets plans in again
#   status              shows what restore would put back
set -euo pipefail
export LC_ALL=C TZ=UTC SLURM_TIME_FORMAT=%s
umask 022

readonly PROTOCOL='hpcbudget 1'
readonly NAME='[a-z0-9_][a-z0-9_.-]{0,63}'
readonly NUMBER='(0|[1-9][0-9]{0,19})'
readonly WRITERS=16 NAMES_PER_COMMAND=200 READ_SECONDS=60 JOBS_SECONDS=180 WRITE_SECONDS=120 LOCK_SECONDS=130

declare -A originals=() batches=() batch_sizes=()
commands=()
cluster='' state='' work=''

fail() {
  echo "hpcbudget: $*" >&2
  exit 1
}

matches() { [[ $1 =~ ^($2)$ ]]; }

# The grammar: which fields exist, and what their objects and values look like. A value of - clears the field.
valid() {
  local field=$1 object=$2 value=$3
  case $field in
    account_cpus) matches "$object" "$NAME" && [ "$object" != root ] && matches "$value" "$NUMBER|-" ;;
    *) return 1 ;;
  esac
}

# Queues one change. Accounts that get the same value share a command.
queue_change() {
  local field=$1 object=$2 value=$3
  [ "$value" != - ] || value=-1
  case $field in
    account_cpus) batch "$object" "GrpTRES=cpu=$value" ;;
  esac
}

batch() {
  local account=$1 setting=$2
  batches[$setting]+=,$account
  batch_sizes[$setting]=$((${batch_sizes[$setting]:-0} + 1))
  [ "${batch_sizes[$setting]}" -lt $NAMES_PER_COMMAND ] || close_batch "$setting"
}

close_batch() {
  [ -z "${batches[$1]}" ] || commands+=("modify account where name=${batches[$1]#,} cluster=$cluster set $1")
  batches[$1]='' batch_sizes[$1]=0
}

# Deals the queued commands out to several sacctmgr processes. Their exit codes prove nothing; callers read back.
run_commands() {
  local setting index script
  for setting in "${!batches[@]}"; do close_batch "$setting"; done
  for index in "${!commands[@]}"; do echo "${commands[index]}" >>"$work/commands.$((index % WRITERS))"; done
  for script in "$work"/commands.*; do
    [ -f "$script" ] || continue
    echo exit >>"$script"
    { timeout $WRITE_SECONDS sacctmgr -i <"$script" >/dev/null || echo "sacctmgr ended with status $?" >&2; } 2>>"$work/errors" &
  done
  wait
  rm -f "$work"/commands.*
  commands=()
}

# Prints a command's output after its length, so that nothing in it can pass for the start of a section.
section() {
  local name=$1
  shift
  "$@" >"$work/section" 2>"$work/complaint" </dev/null || fail "could not read $name (status $?): $(head -c 500 "$work/complaint")"
  echo "$name $(stat -c %s "$work/section")"
  cat "$work/section"
}

slurm() { timeout $READ_SECONDS "$@"; }

config_value() {
  local key equals value
  while read -r key equals value; do
    if [ "$key $equals" = "$1 =" ]; then echo "$value"; fi
  done <"$work/config"
}

recent_use() { slurm sacct -aXnP -S now-30days -E now -o user,account | sort -u; }

own_state() {
  echo "command $state/head-node"
  echo "generation $(generation)"
  [ ! -e "$state/paused" ] || echo paused
  local key
  for key in "${!originals[@]}"; do echo "original $key ${originals[$key]}"; done
}

report() {
  echo "$PROTOCOL"
  section state own_state
  section errors head -c 2000 "$work/errors"
  section config cat "$work/config"
  section associations slurm sacctmgr -nP show assoc "cluster=$cluster" format=account,parentname,user,grptres,qos
  section qos slurm sacctmgr -nP show qos format=name,grptres,limitfactor
  section partitions slurm scontrol -a -o show partition
  section nodes slurm scontrol -a -o show node
  [[ $(config_value AccountingStorageEnforce) == *limits* ]] || section recent-use recent_use
}

# -D keeps the earlier runs of requeued jobs. Names are left out, because sacct prints their line breaks as they are.
report_jobs() {
  local from=uts$1 to=now most=$3
  [ "$2" = now ] || to=uts$2
  timeout $JOBS_SECONDS sacct -aXDP --noconvert -M "$cluster" -S "$from" -E "$to" \
    -o cluster,jobidraw,jobid,account,user,partition,qos,state,submit,start,end,elapsedraw,alloctres,nodelist \
    >"$work/jobs" 2>"$work/errors" </dev/null || fail "could not read jobs (status $?): $(head -c 500 "$work/errors")"
  # Before Slurm 23.11, sacct can fail and still exit 0.
  [[ $(<"$work/errors") != *error* ]] || fail "could not read jobs: $(head -c 500 "$work/errors")"
  echo "$PROTOCOL"
  if [ "$(wc -l <"$work/jobs")" -gt "$most" ]; then section too-many-jobs true; else section jobs cat "$work/jobs"; fi
}

generation() { if [ -f "$state/generation" ]; then cat "$state/generation"; else echo 0; fi; }

# Replaces a file of the state folder with standard input, whole or not at all.
save() {
  cat >"$state/.new"
  chmod "${2:-644}" "$state/.new"
  sync "$state/.new"
  mv -fT "$state/.new" "$state/$1"
}

load_originals() {
  local field object value
  originals=()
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
  load_originals
}

# Leaves a copy of this script, and a command that runs it with this Slurm, so that root needs no AWS to restore.
install_self() {
  save head-node.sh <"$0"
  printf '#!/bin/bash\nexport PATH=%q SLURM_CONF=%q\nexec bash %q "$@"\n' "$PATH" "$SLURM_CONF" "$state/head-node.sh" | save head-node 755
}

expect() {
  local word value
  if ! { read -r word value && [ "$word" = "$1" ] && matches "$value" "$2"; }; then fail "the request has no valid $1 line"; fi
  echo "$value"
}

observe() {
  local what from to most
  expect hpcbudget 1 >/dev/null
  read -r what from to most || fail "the request is cut off"
  if [ "$what" = jobs ]; then
    matches "$from $to $most" "$NUMBER ($NUMBER|now) $NUMBER" || fail "the request has no valid jobs line"
    report_jobs "$from" "$to" "$most"
  else
    [ "$what" = end ] || fail "the request is outside the grammar"
    load_originals
    report
  fi
  echo end
}

apply() {
  local for_cluster number expires verb field object value ended='' forget=() key
  expect hpcbudget 1 >/dev/null
  for_cluster=$(expect cluster "$NAME")
  number=$(expect generation '[1-9][0-9]{0,17}')
  expires=$(expect expires '[1-9][0-9]{0,11}')
  [ "$for_cluster" = "$cluster" ] || fail "the plan is for cluster $for_cluster, and this is $cluster"
  lock
  [ ! -e "$state/paused" ] || fail "changes are paused; run $state/head-node resume"
  [ "$expires" -ge "$(date +%s)" ] || fail "plan $number has expired"
  [ "$number" -gt "$(generation)" ] || fail "plan $number is stale: plan $(generation) has been here"

  # Nothing is changed until the whole plan has been read and found valid.
  while read -r verb field object value; do
    [ -z "$ended" ] || fail "the plan goes on after its end"
    if [ "$verb$field" = end ]; then ended=yes; continue; fi
    valid "$field" "$object" "$value" || fail "the plan has a line outside the grammar; nothing was changed"
    key="$field $object"
    case $verb in
      remember) originals[$key]=${originals[$key]:-$value} ;;
      set)
        [ -n "${originals[$key]:-}" ] || fail "the plan sets $key with no original on record; nothing was changed"
        queue_change "$field" "$object" "$value"
        ;;
      forget) forget+=("$key") ;;
      *) fail "the plan has a line outside the grammar; nothing was changed" ;;
    esac
  done
  [ -n "$ended" ] || fail "the plan is cut off; nothing was changed"

  for key in "${forget[@]}"; do unset 'originals[$key]'; done
  echo "$number" | save generation
  save_originals
  install_self
  run_commands
  report
  echo end
}

# Prints "field object value" for every target that exists, in the form of the originals.
current_values() {
  local account user limits
  slurm sacctmgr -nP show assoc "cluster=$cluster" format=account,user,grptres >"$work/current" || fail "Slurm's accounts cannot be read; run this again when slurmdbd is up"
  while IFS='|' read -r account user limits; do
    [ -n "$user" ] || echo "account_cpus $account $(amount cpu "$limits")"
  done <"$work/current"
}

amount() { if [[ ,$2, =~ ,$1=([0-9]+), ]]; then echo "${BASH_REMATCH[1]}"; else echo -; fi; }

restore() {
  local key field object value left=0
  lock
  : | save paused
  for key in "${!originals[@]}"; do queue_change "${key% *}" "${key#* }" "${originals[$key]}"; done
  run_commands
  current_values >"$work/values"
  while read -r field object value; do
    if [ "${originals["$field $object"]:-$value}" != "$value" ]; then
      echo "not restored: $field of $object is $value, and was ${originals["$field $object"]}" >&2
      left=$((left + 1))
    fi
  done <"$work/values"
  [ $left = 0 ] || fail "$left values were not restored; run this again. $(head -c 500 "$work/errors")"
  echo "Restored ${#originals[@]} values. Changes are paused until you run: $state/head-node resume"
  originals=()
  save_originals
}

resume() {
  lock
  rm -f "$state/paused"
  echo "Resumed. The next cycle applies its limits again."
}

status() {
  if [ -e "$state/paused" ]; then echo "Changes are paused."; else echo "Changes are allowed."; fi
  echo "What Slurm held before hpcbudget (- is no value):"
  [ ! -f "$state/originals" ] || cat "$state/originals"
}

main() {
  matches "${1:-}" 'observe|apply|restore|resume|status' || fail "usage: head-node restore | resume | status"
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  : >"$work/errors"
  slurm scontrol show config >"$work/config" </dev/null || fail "slurmctld does not answer"
  cluster=$(config_value ClusterName)
  matches "$cluster" "$NAME" || fail "the cluster's name is not one that can be handled safely"
  export SLURM_CONF=${SLURM_CONF:-$(config_value SLURM_CONF)}
  state=$(realpath "$(dirname "$SLURM_CONF")/..")
  state=${state%/}/hpcbudget
  "$1"
}

main "$@"
