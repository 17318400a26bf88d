#!/bin/bash
# hpcbudget's part on the head node. It decides nothing, and runs no text that it receives:
# every field is checked against a pattern, and every Slurm command is built here.
#
#   observe < request   prints Slurm's state
#   apply < plan        makes a plan's changes, then prints Slurm's state
#   restore             puts back everything that was changed, and blocks plans
#   resume              lets plans in again
#   status              shows what restore would put back

# No -u: the bash 4.2 of Amazon Linux 2 takes an empty array for an unset variable.
set -eo pipefail
export LC_ALL=C TZ=UTC SLURM_TIME_FORMAT=%s
umask 022

readonly PROTOCOL='hpcbudget 1'
readonly NAME='[a-z0-9_][a-z0-9_.-]{0,63}'
readonly NUMBER='(0|[1-9][0-9]{0,19})'
readonly LEVEL='(base|b[2-9]x)-[1-9][0-9]{0,8}'
readonly CEILING=hpcbudget-ceiling SITE_NAME='[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}'
readonly RESUME_EVENTS=${HPCBUDGET_RESUME_EVENTS:-/var/log/parallelcluster/slurm_resume.events}
readonly WRITERS=16 LONGEST_NAME_LIST=3000 READ_SECONDS=60 JOBS_SECONDS=180 WRITE_SECONDS=120 LOCK_SECONDS=130

# Commands run in phases, because an account can name only a QOS that exists, and a QOS can go only when none names it.
readonly CREATE=1 DEFINE=2 ASSIGN=3 REMOVE=4

declare -A originals=() batches=() quotas=()
errands=() partition_changes=()
cluster='' state='' work=''

fail() {
  echo "hpcbudget: $*" >&2
  exit 1
}

matches() { [[ $1 =~ ^($2)$ ]]; }

is_account() { matches "$1" "$NAME" && [ "$1" != root ]; }

# The grammar: which fields exist, and what their objects and values look like. A value of - clears the field.
valid() {
  local field=$1 object=$2 value=$3
  case $field in
    account_cpus | account_cpu_minutes | account_billing_minutes) is_account "$object" && matches "$value" "$NUMBER|-" ;;
    account_qos) is_account "$object" && matches "$value" "($NAME(,$NAME)*)?/($NAME)?|-" ;;
    qos) matches "$object $value" "$LEVEL ((base|burst):$NUMBER|-)|$CEILING (ceiling|-)" ;;
    user_cpus) matches "$object $value" "$NAME/$SITE_NAME ($NUMBER|-)" ;;
    qos_nodes) matches "$object $value" "$CEILING ($NUMBER|-)" ;;
    partition_qos) matches "$object $value" "$SITE_NAME ($CEILING|-)" ;;
    partition_state) matches "$object $value" "$SITE_NAME (UP|DOWN)" ;;
    qos_preempts) matches "$object" "$LEVEL" && matches "$value" "$LEVEL(,$LEVEL)*|-" ;;
    *) return 1 ;;
  esac
}

# Queues one change. Only a QOS that carries our description is ever modified or deleted.
queue_change() {
  local field=$1 object=$2 value=${3#-} ours="qos where name=$2 description=hpcbudget"
  case $field:$value in
    account_cpus:*) batch "$object" "GrpTRES=cpu=${value:--1}" ;;
    account_cpu_minutes:*) batch "$object" "GrpTRESMins=cpu=${value:--1}" ;;
    account_billing_minutes:*) batch "$object" "GrpTRESMins=billing=${value:--1}" ;;
    account_qos:*)
      local default=${value#*/}
      batch "$object" "qos=${value%/*} defaultqos=${default:--1}"
      ;;
    user_cpus:*) queue $ASSIGN "modify user where name=${object#*/} account=${object%/*} cluster=$cluster set GrpTRES=cpu=${value:--1}" ;;
    qos:base:*) define "$object" "Priority=1000 Flags=PartitionTimeLimit PreemptMode=cluster MaxTRESPerAccount=cpu=${value#*:}" ;;
    qos:burst:*) define "$object" "Priority=0 PreemptMode=requeue MaxTRESPerAccount=cpu=${value#*:}" ;;
    qos:ceiling) queue $CREATE "add qos $object description=hpcbudget" ;;
    qos_nodes:*) queue $DEFINE "modify $ours set GrpTRES=node=${value:--1}" ;;
    partition_qos:* | partition_state:*) partition_changes+=("$object ${field#partition_}=$value") ;;
    qos:) queue $REMOVE "delete $ours" ;;
    qos_preempts:*) queue $ASSIGN "modify $ours set Preempt=$value" ;;
  esac
}

queue() { echo "$2" >>"$work/phase.$1"; }

define() {
  queue $CREATE "add qos $1 description=hpcbudget"
  queue $DEFINE "modify qos where name=$1 description=hpcbudget set $2"
}

# Accounts that get the same value share a command, up to the length of line that sacctmgr reads.
batch() {
  batches[$2]+=,$1
  [ "${#batches[$2]}" -lt $LONGEST_NAME_LIST ] || close_batch "$2"
}

close_batch() {
  [ -z "${batches[$1]}" ] || queue $ASSIGN "modify account where name=${batches[$1]#,} cluster=$cluster set $1"
  batches[$1]=''
}

# Deals each phase's commands out to several sacctmgr processes. Their exit codes prove nothing; callers read back.
run_commands() {
  local setting phase script
  for setting in "${!batches[@]}"; do close_batch "$setting"; done
  for phase in $CREATE $DEFINE $ASSIGN $REMOVE; do
    [ -f "$work/phase.$phase" ] || continue
    split --elide-empty-files --number=r/$WRITERS "$work/phase.$phase" "$work/script."
    for script in "$work"/script.*; do
      echo exit >>"$script"
      { timeout $WRITE_SECONDS sacctmgr -i <"$script" >/dev/null || echo "sacctmgr ended with status $?" >&2; } 2>>"$work/errors" 9>&- &
    done
    wait
    rm -f "$work"/script.* "$work/phase.$phase"
  done
  change_partitions
}

# A partition that someone else has stopped or drained, or given a QOS, in the meantime is left as it is.
change_partitions() {
  local change now
  for change in "${partition_changes[@]}"; do
    now=$(slurm scontrol -a -o show partition "${change% *}" 2>>"$work/errors") || continue
    case ${change#* } in
      state=*) [[ $now =~ \ State=(UP|DOWN)\  ]] ;;
      qos=*) [[ $now =~ \ QoS=(N/A|$CEILING)\  ]] ;;
    esac || continue
    slurm scontrol update "partition=${change% *}" "${change#* }" 2>>"$work/errors" || true
  done
  partition_changes=()
}

# Prints a job's name for scontrol, if it is still the job that was meant and its state and QOS match.
find_job() {
  local id submit job_state qos name
  slurm squeue -ah -j "$1" -o '%A %V %T %q %i' 2>/dev/null | while read -r id submit job_state qos name; do
    if [ "$id $submit" = "$1 $2" ] && matches "$job_state $qos" "$3"; then
      if matches "$name" '[0-9]+[_+][0-9]+'; then echo "$name"; else echo "$id"; fi
    fi
  done || true
}

# As in Slurm's own preemption, a job that cannot be requeued is cancelled.
errand_requeue() {
  local job
  job=$(find_job "$1" "$2" 'RUNNING b[2-9]x-[0-9]+')
  [ -n "$job" ] || return 0
  if [[ $(slurm scontrol -o show job "$job") == *" Requeue=1 Restarts="*" BatchFlag="[1-9]* ]]; then slurm scontrol requeue "$job"; else slurm scancel "$job"; fi
}

errand_move() {
  local job
  job=$(find_job "$1" "$2" 'PENDING .*')
  [ -z "$job" ] || slurm scontrol update "job=$job" "qos=$3"
}

# Runs a command, with the job added as its last word, if the job is still waiting.
if_waiting() {
  local job
  job=$(find_job "$1" "$2" 'PENDING .*')
  [ -z "$job" ] || slurm "${@:3}" "$job"
}

errand_hold() { if_waiting "$1" "$2" scontrol hold; }
errand_release() { if_waiting "$1" "$2" scontrol release; }
errand_cancel() { if_waiting "$1" "$2" scancel --state=PENDING; }

# Sets or, with no words, clears a job's comment, unless someone else has written one.
errand_comment() {
  local id submit comment text=${3:+hpcbudget: ${*:3}}
  slurm squeue -ah -j "$1" -O 'JobID:|,SubmitTime:|,admin_comment:' 2>/dev/null | while IFS='|' read -r id submit comment; do
    if [ "$id $submit" = "$1 $2" ] && matches "$comment" '|[(]null[)]|N/A|hpcbudget: .*'; then slurm scontrol update "job=$id" "AdminComment=$text"; fi
  done || true
}

# The node is looked at again, because power_down would clear a drain. If a job lands after that, Slurm lets it finish.
errand_power_down() {
  [[ $(slurm scontrol -o show node "$1") != *" State=IDLE+CLOUD "* ]] || slurm scontrol update "node=$1" state=power_down
}

has_quota_hook() { [ -f "$state/quota-hook" ] && [ ! -L "$state/quota-hook" ] && [ -x "$state/quota-hook" ] && [[ $(stat -c '%u %a' "$state/quota-hook") =~ ^0\ [0-7]?[0-7][0145][0145]$ ]]; }

errand_quota() {
  has_quota_hook && timeout $READ_SECONDS "$state/quota-hook" "$1" "$2" 9>&- || return 1
  quotas[$1]=$2
  local account
  for account in "${!quotas[@]}"; do echo "$account ${quotas[$account]}"; done | save quotas
}

errand_publish() {
  touch "$work/balances" "$work/levels"
  save balances <"$work/balances"
  save levels <"$work/levels"
  echo "${1#-}" | save published
}

queue_errand() {
  local verb=$1 arguments=$2
  case $verb in
    comment) matches "$arguments" "$NUMBER $NUMBER( [ -~]+)?" ;;
    power_down) matches "$arguments" "$SITE_NAME" ;;
    requeue | hold | release | cancel) matches "$arguments" "$NUMBER $NUMBER" ;;
    move) matches "$arguments" "$NUMBER $NUMBER $NAME" ;;
    quota) matches "$arguments" "$NAME $NUMBER" ;;
    publish) matches "$arguments" '[0-9a-f-]{1,40}' ;;
  esac && errands+=("$verb $arguments")
}

run_errands() {
  local errand words
  for errand in "${errands[@]}"; do
    read -ra words <<<"$errand"
    "errand_${words[0]}" "${words[@]:1}" >/dev/null 2>>"$work/errors" </dev/null || echo "$errand failed" >>"$work/errors"
  done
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

# On a busy cluster this can take too long. That must not stop the rest from being read.
recent_use() {
  timeout 20 sacct -aXnP -S now-30days -E now -o user,account,qos 2>/dev/null </dev/null | sort -u >"$work/recent" || return 0
  section recent-use cat "$work/recent"
}

own_state() {
  echo "command $state/head-node"
  echo "generation $(generation)"
  [ ! -e "$state/paused" ] || echo paused
  local key
  for key in "${!originals[@]}"; do echo "original $key ${originals[$key]}"; done
  [ ! -f "$state/published" ] || echo "published $(cat "$state/published")"
  ! has_quota_hook || echo quota-hook
  for key in "${!quotas[@]}"; do echo "quota $key ${quotas[$key]}"; done
}

report() {
  echo "$PROTOCOL"
  section state own_state
  section errors head -c 2000 "$work/errors"
  section config cat "$work/config"
  section associations slurm sacctmgr -nP show assoc "cluster=$cluster" format=account,parentname,user,grptres,grptresmins,qos,defaultqos
  section own-qos slurm sacctmgr -nP show assoc "cluster=$cluster" user= WOPLimits format=account,qos,defaultqos
  section qos slurm sacctmgr -nP show qos format=name,grptres,grptresmins,limitfactor,priority,flags,preempt,preemptmode,maxtrespa,description
  [ "$(config_value PriorityType)" != priority/multifactor ] || section counters slurm sshare -nP -o account,user,grptresraw
  section queue slurm squeue -ah -t PD,R,S,CF -O 'JobID:|,SubmitTime:|,Account:|,UserName:|,QOS:|,State:|,EligibleTime:|,StartTime:|,TimeLeft:|,tres-alloc:|,Partition:|,Reason:'
  section comments slurm squeue -ah -t PD,R,S,CF -O 'JobID:|,admin_comment:'
  section partitions slurm scontrol -a -o show partition
  section nodes slurm scontrol -a -o show node
  section ceiling slurm scontrol -o show assoc_mgr flags=qos qos=$CEILING
  [ ! -f "$RESUME_EVENTS" ] || section resume-events tail -c 1000000 "$RESUME_EVENTS"
  [[ $(config_value AccountingStorageEnforce) == *limits* ]] || recent_use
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

load_state() {
  local field object value
  originals=()
  [ ! -f "$state/quotas" ] || while read -r object value; do quotas[$object]=$value; done <"$state/quotas"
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
  printf '#!/bin/bash\nexport PATH=%q SLURM_CONF=%q\nexec bash %q "$@"\n' "$PATH" "$SLURM_CONF" "$state/head-node.sh" | save head-node 755
  save mybalance 755 <<'END_OF_MYBALANCE'
@MYBALANCE@
END_OF_MYBALANCE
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
    load_state
    report
  fi
  echo end
}

apply() {
  local for_cluster number expires verb rest field object value ended='' forget=() key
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
  while read -r verb rest; do
    [ -z "$ended" ] || fail "the plan goes on after its end"
    field=${rest%% *} object=${rest#* } value=${rest##* }
    object=${object% *} key="$field $object"
    case $verb in
      remember) valid "$field" "$object" "$value" && originals[$key]=${originals[$key]:-$value} ;;
      set) valid "$field" "$object" "$value" && [ -n "${originals[$key]}" ] && queue_change "$field" "$object" "$value" ;;
      forget) valid "$field" "$object" "$value" && forget+=("$key") ;;
      balances | levels) matches "$rest" "$NAME [ -~]+" && echo "$rest" >>"$work/$verb" ;;
      requeue | move | hold | release | cancel | comment | power_down | quota | publish) queue_errand "$verb" "$rest" ;;
      end) ended=yes ;;
      *) false ;;
    esac || fail "the plan has a line outside the grammar, or sets a value whose original is not on record; nothing was changed"
  done
  [ -n "$ended" ] || fail "the plan is cut off; nothing was changed"

  for key in "${forget[@]}"; do unset 'originals[$key]'; done
  echo "$number" | save generation
  save_originals
  install_self
  run_commands
  run_errands
  report
  echo end
}

# Prints "field object value" for what Slurm holds now, in the form of the originals.
current_values() {
  local account limits minutes list default name
  slurm sacctmgr -nP show assoc "cluster=$cluster" user= WOPLimits format=account,grptres,grptresmins,qos,defaultqos >"$work/current" ||
    fail "Slurm's accounts cannot be read; run this again when slurmdbd is up"
  while IFS='|' read -r account limits minutes list default; do
    echo "account_cpus $account $(amount cpu "$limits")"
    echo "account_cpu_minutes $account $(amount cpu "$minutes")"
    echo "account_billing_minutes $account $(amount billing "$minutes")"
    if [ -n "$list$default" ]; then echo "account_qos $account $list/$default"; else echo "account_qos $account -"; fi
  done <"$work/current"
  slurm sacctmgr -nP show assoc "cluster=$cluster" format=account,user,grptres | while IFS='|' read -r account name limits; do
    [ -z "${originals["user_cpus $account/$name"]}" ] || echo "user_cpus $account/$name $(amount cpu "$limits")"
  done
  slurm sacctmgr -nP show qos description=hpcbudget format=name | while read -r name; do echo "qos $name present"; done
  slurm scontrol -a -o show partition | while read -r limits; do
    [[ $limits =~ ^PartitionName=([^ ]+).*\ QoS=([^ ]+).*\ State=([A-Z]+) ]] || continue
    [ "${BASH_REMATCH[2]}" != $CEILING ] || echo "partition_qos ${BASH_REMATCH[1]} $CEILING"
    [ "${BASH_REMATCH[3]}" != DOWN ] || echo "partition_state ${BASH_REMATCH[1]} DOWN"
  done
}

qos_in_use() { [ -n "$(slurm squeue -ah -q "$1" -o %A 2>/dev/null)" ] || [[ $(slurm scontrol -a -o show partition) == *" QoS=$1 "* ]]; }

# Jobs that wait under one of our QOS go back to Slurm's own.
release_waiting_jobs() {
  local id qos
  slurm squeue -ah -t PD -o '%A %q' | while read -r id qos; do
    [ -z "${originals["qos $qos"]}" ] || slurm scontrol update "job=$id" qos=normal || echo "job $id needs another QOS" >&2
  done
}

amount() { if [[ ,$2, =~ ,$1=([0-9]+), ]]; then echo "${BASH_REMATCH[1]}"; else echo -; fi; }

restore() {
  local key field object value left=0
  lock
  : | save paused
  for key in "${!originals[@]}"; do [ "${key% *}" = qos ] || queue_change "${key% *}" "${key#* }" "${originals[$key]}"; done
  run_commands
  release_waiting_jobs
  for key in "${!originals[@]}"; do
    if [ "${key% *}" = qos ] && ! qos_in_use "${key#* }"; then queue_change qos "${key#* }" -; fi
  done
  run_commands
  errand_publish -
  current_values >"$work/values"
  while read -r field object value; do
    if [ "${originals["$field $object"]:-$value}" != "$value" ]; then
      echo "not restored: $field of $object is $value, and was ${originals["$field $object"]}" >&2
      left=$((left + 1))
    fi
  done <"$work/values"
  [ $left = 0 ] || fail "$left values were not restored; run this again. A QOS stays while a job or a partition has it. $(head -c 500 "$work/errors")"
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
