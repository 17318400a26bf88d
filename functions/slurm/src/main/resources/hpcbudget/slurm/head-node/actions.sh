# shellcheck shell=bash
# Work that is not a value in Slurm: jobs, nodes, storage quotas, and the files that users read.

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
action_requeue() {
  local job
  job=$(find_job "$1" "$2" 'RUNNING b[2-9]x-[0-9]+')
  [ -n "$job" ] || return 0
  if [[ $(slurm scontrol -o show job "$job") == *" Requeue=1 Restarts="*" BatchFlag="[1-9]* ]]; then slurm scontrol requeue "$job"; else slurm scancel "$job"; fi
}

action_move() {
  local job
  job=$(find_job "$1" "$2" '(PENDING|EXPEDITING) .*')
  [ -z "$job" ] || slurm scontrol update "job=$job" "qos=$3"
}

# Runs a command, with the job added as its last word, if the job is still waiting.
if_waiting() {
  local job
  job=$(find_job "$1" "$2" '(PENDING|EXPEDITING) .*')
  [ -z "$job" ] || slurm "${@:3}" "$job"
}

action_hold() { if_waiting "$1" "$2" scontrol hold; }
action_release() { if_waiting "$1" "$2" scontrol release; }
action_cancel() { if_waiting "$1" "$2" scancel --state=PENDING; }

# Sets or, with no words, clears a job's comment, unless someone else has written one.
action_comment() {
  local id submit comment text=${3:+hpcbudget: ${*:3}}
  slurm squeue -ah -j "$1" -O 'JobID:|,SubmitTime:|,admin_comment:' 2>/dev/null | while IFS='|' read -r id submit comment; do
    if [ "$id $submit" = "$1 $2" ] && matches "$comment" '|[(]null[)]|N/A|hpcbudget: .*'; then slurm scontrol update "job=$id" "AdminComment=$text"; fi
  done || true
}

# The node is looked at again, because power_down would clear a drain. If a job lands after that, Slurm lets it finish.
action_power_down() {
  [[ $(slurm scontrol -o show node "$1") != *" State=IDLE+CLOUD "* ]] || slurm scontrol update "node=$1" state=power_down
}

has_quota_hook() { [ -f "$state/quota-hook" ] && [ ! -L "$state/quota-hook" ] && [ -x "$state/quota-hook" ] && [[ $(stat -c '%u %a' "$state/quota-hook") =~ ^0\ [0-7]?[0-7][0145][0145]$ ]]; }

action_quota() {
  has_quota_hook && timeout $READ_SECONDS "$state/quota-hook" "$1" "$2" 9>&- || return 1
  quotas[$1]=$2
  local account
  for account in "${!quotas[@]}"; do echo "$account ${quotas[$account]}"; done | save quotas
}

queue_action() {
  local verb=$1 arguments=$2
  case $verb in
    comment) matches "$arguments" "$NUMBER $NUMBER( [ -~]+)?" ;;
    power_down) matches "$arguments" "$SITE_NAME" ;;
    requeue | hold | release | cancel) matches "$arguments" "$NUMBER $NUMBER" ;;
    move) matches "$arguments" "$NUMBER $NUMBER $NAME" ;;
    quota) matches "$arguments" "$NAME $NUMBER" ;;
    publish) matches "$arguments" '[0-9a-f-]{1,40}( (all|own) (-|usd|units))?' ;;
  esac && actions+=("$verb $arguments")
}

run_actions() {
  local action words
  for action in "${actions[@]}"; do
    read -ra words <<<"$action"
    "action_${words[0]}" "${words[@]:1}" >/dev/null 2>>"$work/errors" </dev/null || echo "$action failed" >>"$work/errors"
  done
}
