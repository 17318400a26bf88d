# shellcheck shell=bash
# Makes accounts and users' associations, and removes those that were made here.

list_associations() {
  into "$work/associations" slurm sacctmgr -nP show assoc "cluster=$cluster" format=account,user,partition </dev/null 2>>"$work/errors" &&
    grep -q '^root|' "$work/associations"
}

# One process runs them in order: a parent comes before its accounts, and a user's first account becomes their default.
run_in_order() {
  { cat && echo exit; } | { run_sacctmgr; } 2>>"$work/errors" 9>&-
}

# Only what Slurm did not have before it was first asked for may be moved or removed.
queue_association() {
  if [ -n "$3" ] && [ "$1" = association ]; then
    echo "${2%/*} ${2#*/}" >>"$work/new-users"
  elif [ "${originals["$1 $2"]}" != - ]; then
    return 0
  elif [ -n "$3" ]; then
    echo "$2 $3" >>"$work/new-accounts"
  else
    echo "$2" >>"$work/old-$1s"
  fi
}

make_associations() {
  [ -f "$work/new-accounts" ] || [ -f "$work/new-users" ] || return 0
  touch "$work/new-accounts" "$work/new-users"
  if list_associations; then { account_commands && user_commands; } | run_in_order; fi
  rm "$work/new-accounts" "$work/new-users"
}

account_commands() {
  local account parent
  while read -r account parent; do
    if grep -qxF "$account||" "$work/associations"; then
      echo "modify account where name=$account cluster=$cluster set parent=$parent"
    else
      echo "add account $account cluster=$cluster parent=$parent"
    fi
  done <"$work/new-accounts"
}

# Users who follow each other under one account share a command.
user_commands() {
  local account user last='' joined=''
  while read -r account user; do
    if [ -n "$joined" ] && { [ "$account" != "$last" ] || [ "${#joined}" -ge $LONGEST_NAME_LIST ]; }; then
      echo "add user name=${joined#,} account=$last cluster=$cluster"
      joined=''
    fi
    last=$account joined+=,$user
  done <"$work/new-users"
  [ -z "$joined" ] || echo "add user name=${joined#,} account=$last cluster=$cluster"
}

remove_associations() {
  if [ -f "$work/old-associations" ] && list_associations && into "$work/busy" slurm squeue -ah -o %u </dev/null 2>>"$work/errors"; then
    removal_commands | run_in_order
  fi
  [ ! -f "$work/old-accounts" ] || remove_empty_accounts
  rm -f "$work/old-associations" "$work/old-accounts"
}

# A user's associations go in one command, because Slurm does not remove a default account while they have another.
# Those of a user with a job stay. So does one to which the site has added a partition's, which the command would take too.
removal_commands() {
  local account user partition
  local -A accounts=() kept=()
  while read -r user; do kept["${user,,}/"]=job; done < <(sort -u "$work/busy")
  while IFS='|' read -r account user partition; do
    [ -z "$partition" ] || kept["${user,,}/$account"]=partition
  done <"$work/associations"
  while IFS=/ read -r account user; do
    [ -n "${kept["${user,,}/"]}${kept["${user,,}/$account"]}" ] || accounts[$user]+=,$account
  done <"$work/old-associations"
  for user in "${!accounts[@]}"; do echo "delete user where name=$user account=${accounts[$user]#,} cluster=$cluster"; done
}

# Slurm would delete an account's users with it. Slurm 24.11 leaves its sub-accounts with no parent, and slurmdbd then hangs.
# So each is looked at just before it goes, and a parent waits for a later round.
remove_empty_accounts() {
  local account within round=() waiting=() deadline=$((SECONDS + WRITE_SECONDS))
  mapfile -t waiting <"$work/old-accounts"
  while [ ${#waiting[@]} != ${#round[@]} ]; do
    round=("${waiting[@]}") waiting=()
    for account in "${round[@]}"; do
      [ $SECONDS -lt $deadline ] || return 0
      within=$(slurm sacctmgr -nP show assoc "cluster=$cluster" "account=$account" WithSubAccounts format=account,user </dev/null 2>>"$work/errors") || return 0
      if [ "$within" = "$account|" ]; then echo "delete account where name=$account cluster=$cluster" | run_in_order; else waiting+=("$account"); fi
    done
  done
}

name_associations_that_stay() {
  local key row
  list_associations || fail "Slurm's accounts cannot be read; run this again when slurmdbd is up"
  for key in "${!originals[@]}"; do
    case "${key% *} ${originals[$key]}" in
      'account -') row="${key#* }||" ;;
      'association -') row="${key#* }|" row=${row/\//|} ;;
      *) continue ;;
    esac
    ! grep -qixF "$row" "$work/associations" || echo "The $key stays, because a job or something that the site added needs it."
  done
}
