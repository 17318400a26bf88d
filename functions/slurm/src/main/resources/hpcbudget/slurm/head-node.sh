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
readonly PLAIN_CEILING=hpcbudget-ceiling
readonly CEILING="$PLAIN_CEILING(-$NAME)?" SITE_NAME='[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}'
readonly RESUME_EVENTS=${HPCBUDGET_RESUME_EVENTS:-/var/log/parallelcluster/slurm_resume.events}
readonly WRITERS=16 LONGEST_NAME_LIST=3000 READ_SECONDS=60 JOBS_SECONDS=180 WRITE_SECONDS=120 LOCK_SECONDS=130

# Commands run in phases, because an account can name only a QOS that exists, and a QOS can go only when none names it.
readonly CREATE=1 DEFINE=2 ASSIGN=3 REMOVE=4

declare -A originals=() batches=() together=() quotas=() preempts=()
actions=() partition_changes=() sections=()
cluster='' state='' work='' ceiling=$PLAIN_CEILING

# A full disk shows as all kinds of other trouble, so it is looked for before anything else is blamed.
fail() {
  local full
  if [ -d "$work" ] && ! full=$(head -c 65536 /dev/zero 2>&1 >"$work/room"); then
    set -- "there is no room for temporary files in $(dirname "$work") (${full##*: }); make some, or set TMPDIR"
  fi
  echo "hpcbudget: $*" >&2
  exit 1
}

matches() { [[ $1 =~ ^($2)$ ]]; }

# The same as matching NAME. bash compiles a regular expression at every use, which takes seconds over a thousand accounts.
is_name() { [[ $1 == [a-z0-9_]* && $1 != *[!a-z0-9_.-]* && ${#1} -le 64 ]]; }

is_account() { is_name "$1" && [ "$1" != root ]; }

is_user() { [[ $1 == [A-Za-z0-9_]* && $1 != *[!A-Za-z0-9_.@-]* && ${#1} -le 128 ]]; }

slurm() { timeout $READ_SECONDS "$@"; }

# Puts a command's output into a file. Slurm's commands exit 0 when the disk is full, and cat does not.
into() { "${@:2}" | cat >"$1"; }

# Each of these lines is replaced by its file before the script leaves the jar.
source head-node/changes.sh
source head-node/associations.sh
source head-node/actions.sh
source head-node/publish.sh
source head-node/report.sh
source head-node/shared-database.sh
source head-node/state.sh
source head-node/restore.sh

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
  elif [ "$what" = with-jobs ]; then
    matches "$from $to $most" "$NUMBER $NUMBER " || fail "the request has no valid with-jobs line"
    load_state
    report
    append_jobs "$from" "$to"
  elif [ "$what" = instances ]; then
    matches "$from $to" "$NUMBER " || fail "the request has no valid instances line"
    report_instances "$from"
  else
    [ "$what" = end ] || fail "the request is outside the grammar"
    load_state
    report
  fi
  echo end
}

apply() {
  local for_cluster number expires verb rest field object value ended='' answer=report forget=() key
  expect hpcbudget 1 >/dev/null
  for_cluster=$(expect cluster "$NAME")
  number=$(expect generation '[1-9][0-9]{0,17}')
  expires=$(expect expires '[1-9][0-9]{0,11}')
  [ "$for_cluster" = "$cluster" ] || fail "the plan is for cluster $for_cluster, and this is $cluster"
  lock
  [ ! -e "$state/paused" ] || fail "changes are paused; run $state/head-node resume"
  [ "$expires" -ge "$(date +%s)" ] || fail "plan $number has expired; if that happens again, compare this machine's clock with hpcbudget's"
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
      balances | levels | rates) is_name "$field" && [[ $rest == *' '?* && $rest != *[!\ -~]* ]] && echo "$rest" >>"$work/$verb" ;;
      members) matches "$rest" "$NAME [A-Za-z0-9_][A-Za-z0-9_.@-]{0,127} (-|-?$NUMBER)" && echo "$rest" >>"$work/members" ;;
      requeue | move | hold | release | cancel | comment | power_down | quota | publish) queue_action "$verb" "$rest" ;;
      no-report) answer=report_errors ;;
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
  run_actions
  $answer
  echo end
}

main() {
  matches "${1:-}" 'observe|apply|restore|resume|status' || fail "usage: head-node restore | resume | status"
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  : >"$work/errors"
  into "$work/config" slurm scontrol show config </dev/null || fail "slurmctld does not answer"
  cluster=$(config_value ClusterName)
  is_name "$cluster" || fail "the cluster's name is not one that can be handled safely"
  find_state
  "$1"
}

main "$@"
