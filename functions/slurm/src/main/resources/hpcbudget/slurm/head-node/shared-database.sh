# shellcheck shell=bash
# Clusters that share a slurmdbd have associations of their own, but one set of QOS.

# Finds the QOS that other clusters' accounts may use, and the name of this cluster's ceiling. It needs the originals.
look_at_other_clusters() {
  local others own=$PLAIN_CEILING-$cluster
  others=$(slurm sacctmgr -nP show cluster format=cluster </dev/null 2>/dev/null | grep -vxF "$cluster" | paste -sd,) || true
  : >"$work/others-qos"
  if [ -n "$others" ]; then
    slurm sacctmgr -nP show assoc "cluster=$others" format=qos </dev/null >"$work/others" || fail "the other clusters of this slurmdbd cannot be read"
    tr , '\n' <"$work/others" | grep -xE "$LEVEL" | sort -u >"$work/others-qos" || true
  fi
  # A ceiling keeps the name under which it was made.
  if [ -n "${originals["qos $own"]}" ] ||
    { [ -n "$others" ] && [ -z "${originals["qos $PLAIN_CEILING"]}" ] && [[ $(slurm scontrol -a -o show partition) != *" QoS=$PLAIN_CEILING "* ]]; }; then
    ceiling=$own
  fi
}

used_by_others() { grep -qxF "$1" "$work/others-qos"; }
