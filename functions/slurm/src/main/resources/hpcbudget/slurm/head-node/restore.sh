# shellcheck shell=bash
# What root can do with no AWS.

# Prints "field object value" for what Slurm holds now, in the form of the originals.
current_values() {
  local account limits minutes list default name wall
  slurm sacctmgr -nP show assoc "cluster=$cluster" user= WOPLimits format=account,grptres,grptresmins,qos,defaultqos,maxwall >"$work/current" ||
    fail "Slurm's accounts cannot be read; run this again when slurmdbd is up"
  # A name with a bar in it gives a row with more fields, which could pass for another account's.
  sed -i '/\(|.*\)\{6\}/d' "$work/current"
  while IFS='|' read -r account limits minutes list default wall; do
    is_name "$account" || continue
    echo "account_cpus $account $(amount cpu "$limits")"
    echo "account_cpu_minutes $account $(amount cpu "$minutes")"
    echo "account_billing_minutes $account $(amount billing "$minutes")"
    echo "account_nodes $account $(amount node "$limits")"
    echo "account_node_minutes $account $(amount node "$minutes")"
    echo "account_gpu_minutes $account $(amount gres/gpu "$minutes")"
    echo "account_gpus $account $(amount gres/gpu "$limits")"
    echo "account_max_wall $account $(in_minutes "$wall")"
    if [ -n "$list$default" ]; then echo "account_qos $account $list/$default"; else echo "account_qos $account -"; fi
  done <"$work/current"
  slurm sacctmgr -nP show assoc "cluster=$cluster" format=account,user,grptres,grptresmins | while IFS='|' read -r account name limits minutes; do
    if_changed "user_cpus $account/$name" cpu "$limits"
    if_changed "user_nodes $account/$name" node "$limits"
    if_changed "user_cpu_minutes $account/$name" cpu "$minutes"
    if_changed "user_billing_minutes $account/$name" billing "$minutes"
    if_changed "user_node_minutes $account/$name" node "$minutes"
    if_changed "user_gpu_minutes $account/$name" gres/gpu "$minutes"
  done
  slurm sacctmgr -nP show qos description=hpcbudget format=name | while read -r name; do echo "qos $name present"; done
  slurm scontrol -a -o show partition | while read -r limits; do
    [[ $limits =~ ^PartitionName=([^ ]+).*\ QoS=([^ ]+).*\ State=([A-Z]+) ]] || continue
    [ "${BASH_REMATCH[2]}" != "$ceiling" ] || echo "partition_qos ${BASH_REMATCH[1]} $ceiling"
    [ "${BASH_REMATCH[3]}" != DOWN ] || echo "partition_state ${BASH_REMATCH[1]} DOWN"
  done
}

qos_in_use() { [ -n "$(slurm squeue -ah -q "$1" -o %A 2>/dev/null)" ] || [[ $(slurm scontrol -a -o show partition) == *" QoS=$1 "* ]]; }

# Jobs that wait under one of our QOS go back to Slurm's own, and those that the ceiling set aside are let in again.
release_waiting_jobs() {
  local id qos reason
  slurm squeue -ah -t PD -o '%A %q %r' | while read -r id qos reason; do
    [ -z "${originals["qos $ceiling"]}" ] || [ "$reason" != BadConstraints ] || slurm scontrol release "$id" || echo "job $id is still set aside" >&2
    [ -z "${originals["qos $qos"]}" ] || slurm scontrol update "job=$id" qos=normal || echo "job $id needs another QOS" >&2
  done
}

amount() { if [[ ,$2, =~ ,$1=([0-9]+), ]]; then echo "${BASH_REMATCH[1]}"; else echo -; fi; }

if_changed() { [ -z "${originals[$1]}" ] || { echo -n "$1 " && amount "$2" "$3"; }; }

in_minutes() {
  [[ $1 =~ ^(([0-9]+)-)?([0-9]+):([0-9]+): ]] || { echo - && return; }
  echo $((10#${BASH_REMATCH[2]:-0} * 1440 + 10#${BASH_REMATCH[3]} * 60 + 10#${BASH_REMATCH[4]}))
}

restore() {
  local key field object value left=0
  lock
  : | save paused
  look_at_other_clusters
  for key in "${!originals[@]}"; do
    # An association of the site's own that has been deleted since is not made again.
    [ "${key% *} ${originals[$key]}" != 'association present' ] || continue
    [ "${key% *}" = qos ] || { [ "${key% *}" = qos_preempts ] && used_by_others "${key#* }"; } || queue_change "${key% *}" "${key#* }" "${originals[$key]}"
  done
  run_commands
  release_waiting_jobs
  configured_qos >"$work/configured"
  # The last cluster that uses a level removes it.
  while read -r key; do unset 'originals["qos $key"]'; done <"$work/others-qos"
  for key in "${!originals[@]}"; do
    [ "${key% *}" = qos ] || continue
    if grep -qxF "${key#* }" "$work/configured"; then
      echo "QOS ${key#* } stays, because Slurm's configuration names it. Take it out of there before you delete it."
      unset 'originals[$key]'
    elif ! qos_in_use "${key#* }"; then
      queue_change qos "${key#* }" -
    fi
  done
  run_commands
  name_associations_that_stay
  action_publish -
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
