# shellcheck shell=bash
# Values in Slurm: which may be changed, and the commands that change them.

# The grammar: which fields exist, and what their objects and values look like. A value of - clears the field.
valid() {
  local field=$1 object=$2 value=$3
  case $field in
    account_cpus | account_cpu_minutes | account_billing_minutes | account_gpu_minutes) is_account "$object" && matches "$value" "$NUMBER|-" ;;
    account_nodes | account_node_minutes | account_max_wall | account_gpus) is_account "$object" && matches "$value" "$NUMBER|-" ;;
    account) is_account "$object" && { [ "$value" = - ] || is_name "$value"; } ;;
    association) is_account "${object%%/*}" && [[ $object == */* ]] && is_user "${object#*/}" && [[ $value == present || $value == - ]] ;;
    account_qos) is_account "$object" && matches "$value" "($NAME(,$NAME)*)?/($NAME)?|-" ;;
    qos) matches "$object $value" "$LEVEL ((base|burst):$NUMBER|-)|$CEILING (ceiling|-)" ;;
    user_cpus | user_nodes | user_cpu_minutes | user_billing_minutes | user_node_minutes | user_gpu_minutes)
      is_name "${object%%/*}" && [[ $object == */* ]] && is_user "${object#*/}" && matches "$value" "$NUMBER|-"
      ;;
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
    account:* | association:*) queue_association "$field" "$object" "$value" ;;
    account_cpus:*) batch "$object" "GrpTRES=cpu=${value:--1}" ;;
    account_cpu_minutes:*) batch "$object" "GrpTRESMins=cpu=${value:--1}" ;;
    account_billing_minutes:*) batch "$object" "GrpTRESMins=billing=${value:--1}" ;;
    account_nodes:*) together["$object"]+=" GrpTRES=node=${value:--1}" ;;
    account_node_minutes:*) together["$object"]+=" GrpTRESMins=node=${value:--1}" ;;
    account_max_wall:*) together["$object"]+=" MaxWall=${value:--1}" ;;
    account_gpu_minutes:*) batch "$object" "GrpTRESMins=gres/gpu=${value:--1}" ;;
    account_gpus:*) batch "$object" "GrpTRES=gres/gpu=${value:--1}" ;;
    account_qos:*)
      local default=${value#*/}
      batch "$object" "qos=${value%/*} defaultqos=${default:--1}"
      ;;
    user_cpus:*) batch "$object" "GrpTRES=cpu=${value:--1}" ;;
    user_nodes:*) batch "$object" "GrpTRES=node=${value:--1}" ;;
    user_cpu_minutes:*) batch "$object" "GrpTRESMins=cpu=${value:--1}" ;;
    user_billing_minutes:*) batch "$object" "GrpTRESMins=billing=${value:--1}" ;;
    user_node_minutes:*) batch "$object" "GrpTRESMins=node=${value:--1}" ;;
    user_gpu_minutes:*) batch "$object" "GrpTRESMins=gres/gpu=${value:--1}" ;;
    qos:base:*) define "$object" "Priority=1000 Flags=PartitionTimeLimit PreemptMode=cluster MaxTRESPerAccount=cpu=${value#*:}" ;;
    qos:burst:*) define "$object" "Priority=0 PreemptMode=requeue MaxTRESPerAccount=cpu=${value#*:}" ;;
    qos:ceiling) queue $CREATE "add qos $object description=hpcbudget" ;;
    qos_nodes:*) queue $DEFINE "modify $ours set GrpTRES=node=${value:--1}" ;;
    partition_qos:* | partition_state:*) partition_changes+=("$object ${field#partition_}=$value") ;;
    qos:) queue $REMOVE "delete $ours" ;;
    qos_preempts:*) queue_preempts "$object" "$value" ;;
  esac
}

# QOS of the site's own stay in the list. It is set whole, because Slurm 24.11 garbles it on += or -= with several names.
queue_preempts() {
  local name names list wanted=$2
  if [ ${#preempts[@]} = 0 ]; then
    into "$work/preempts" slurm sacctmgr -nP show qos description=hpcbudget format=name,preempt </dev/null ||
      fail "Slurm's QOS cannot be read; nothing was changed"
    while IFS='|' read -r name list; do preempts["$name"]=,$list; done <"$work/preempts"
  fi
  IFS=, read -ra names <<<"${preempts[$1]#,}"
  for name in "${names[@]}"; do
    if ! is_name "$name"; then
      echo "QOS $1 preempts one whose name cannot be handled safely; rename that one" >>"$work/errors"
      return
    fi
    [ -n "${preempts[$name]}" ] || wanted+=,$name
  done
  queue $ASSIGN "modify qos where name=$1 description=hpcbudget set Preempt=${wanted#,}"
}

queue() { echo "$2" >>"$work/phase.$1"; }

define() {
  queue $CREATE "add qos $1 description=hpcbudget"
  queue $DEFINE "modify qos where name=$1 description=hpcbudget set $2"
}

# Accounts that get the same value share a command, as do the users of one account, up to the length of line that sacctmgr reads.
batch() {
  local command="account cluster=$cluster set $2"
  [[ $1 != */* ]] || command="user account=${1%/*} cluster=$cluster set $2"
  # shellcheck disable=SC2004 # The array is associative, which only the main script declares.
  batches[$command]+=,${1#*/}
  [ "${#batches[$command]}" -lt $LONGEST_NAME_LIST ] || close_batch "$command"
}

close_batch() {
  [ -z "${batches[$1]}" ] || queue $ASSIGN "modify ${1%% *} where name=${batches[$1]#,} ${1#* }"
  batches[$1]=''
}

run_sacctmgr() { timeout $WRITE_SECONDS sacctmgr -i >/dev/null || echo "sacctmgr ended with status $?" >&2; }

# Deals each phase's commands out to several sacctmgr processes. Their exit codes prove nothing; callers read back.
run_commands() {
  local account setting phase script
  make_associations
  # The limits of a reserve stand in for each other, so an account's change in one command.
  for account in "${!together[@]}"; do batch "$account" "${together[$account]# }"; done
  together=()
  for setting in "${!batches[@]}"; do close_batch "$setting"; done
  for phase in $CREATE $DEFINE $ASSIGN $REMOVE; do
    [ -f "$work/phase.$phase" ] || continue
    split --elide-empty-files --number=r/$WRITERS "$work/phase.$phase" "$work/script."
    for script in "$work"/script.*; do
      echo exit >>"$script"
      { run_sacctmgr <"$script"; } 2>>"$work/errors" 9>&- &
    done
    wait
    rm -f "$work"/script.* "$work/phase.$phase"
  done
  change_partitions
  remove_associations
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
