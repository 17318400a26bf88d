#!/bin/bash
# Shows the caller's accounts as hpcbudget last published them. It needs no AWS, Java or root.
set -eo pipefail

usage() {
  cat <<'END'
Usage: mybalance [-h] [ACCOUNT ...]

Shows each of your Slurm accounts, or those named: its allocation's limit, usage and balance, its money budget,
its funds, your own limit, its core limit, burst levels, end date and storage, and how old the figures are.

With the standard rates a unit is one core for one hour. To burst, submit with the --qos that is shown.
END
}

case $1 in
  -h | --help) usage && exit ;;
  -*) usage >&2 && exit 2 ;;
esac

published=$(dirname "$(readlink -f "$0")")
accounts=("$@")
me=$(id -un)
balances=$published/balances
nothing='No budget or allocation is enforced on this account.'
if [ -d "$published/users" ] && [ ! -r "$balances" ]; then
  balances=$published/users/$me.balances
  nothing='This is not one of your accounts with an enforced budget or allocation.'
fi
if [ $# = 0 ]; then
  own=$(sacctmgr -nP show assoc "user=$me" format=account | sort -u) || {
    echo "mybalance: Slurm cannot say which accounts are yours just now; name one, as in: mybalance geo" >&2
    exit 1
  }
  [ -z "$own" ] || mapfile -t accounts <<<"$own"
fi
[ ${#accounts[@]} != 0 ] || echo "You have no Slurm account. Ask your administrator for one."

age() {
  local minutes=$((($(date +%s) - $1) / 60))
  if [ $minutes -lt 120 ]; then echo "$minutes minutes ago"; elif [ $minutes -lt 2880 ]; then echo "$((minutes / 60)) hours ago"; else echo "$((minutes / 1440)) days ago"; fi
}

for wanted in "${accounts[@]}"; do
  echo "$wanted"
  time=''
  [ ! -r "$balances" ] || while read -r account text; do
    [ "$account" = "${wanted,,}" ] || continue
    # A line that starts with ~USER is for that user alone.
    [[ $text != '~'* || ${text,,} == "~${me,,} "* ]] || continue
    if [[ $text =~ ^@([0-9]+)$ ]]; then time=${BASH_REMATCH[1]}; else echo "  ${text#\~* }"; fi
  done <"$balances"
  if [ -n "$time" ]; then
    printf '  %-15s %s, %s\n\n' 'As of' "$(date -d "@$time" '+%F %R %Z')" "$(age "$time")"
  else
    printf '  %s\n\n' "$nothing"
  fi
done
