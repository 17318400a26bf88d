# shellcheck shell=bash
# The files that users' tools read.

# Writes the members' balances as Open OnDemand reads them: to standard output, or into a folder with a file for each user.
ondemand_files() {
  awk -v time="$1" -v unit="${2/units/SU}" -v folder="$3" '
    function write(file, rows) {
      printf "{\"version\": 1, \"timestamp\": %s, \"config\": {\"unit\": \"%s\", \"project_type\": \"account\"}, \"balances\": [%s]}\n",
        time, toupper(unit), substr(rows, 2) >file
      close(file)
    }
    BEGIN { if (!folder) rows["/dev/stdout"] = "" }
    {
      file = folder ? folder "/" $2 ".json" : "/dev/stdout"
      rows[file] = rows[file] ($3 == "-" ? "" : sprintf(",\n{\"user\": \"%s\", \"project\": \"%s\", \"value\": %s}", $2, $1, $3))
    }
    END { for (file in rows) write(file, rows[file]) }' "$work/members"
}

# Gives each user files that only they can read, with their own accounts. One whom this machine does not know gets none.
own_files() {
  local folder=$1 user
  awk -v folder="$folder" '
    FILENAME == ARGV[1] { if ($2 ~ /^~/) own[$1, tolower(substr($2, 2))] = own[$1, tolower(substr($2, 2))] $0 "\n"; else all[$1] = all[$1] $0 "\n"; next }
    { file = folder "/" $2 ".balances"; printf "%s%s", all[$1], own[$1, tolower($2)] >>file; close(file) }' "$work/balances" "$work/members" || return
  [ "$3" = - ] || ondemand_files "$2" "$3" "$folder" || return
  cut -d ' ' -f 2 "$work/members" | sort -u | while read -r user; do
    chown -- "$user:" "$folder/$user.balances" "$folder/$user.json" 2>/dev/null || true
  done
  chmod 711 "$folder"
}

action_publish() {
  local stamp=${1#-} audience=${2:-all} unit=${3:--}
  touch "$work/balances" "$work/levels" "$work/rates" "$work/members"
  save rates <"$work/rates"
  save levels <"$work/levels"
  rm -rf "$state/.users"
  if [ "$audience" = own ]; then
    (umask 077 && mkdir "$state/.users" && own_files "$state/.users" "${stamp%-*}" "$unit" && save balances 600 <"$work/balances") || return
    rm -rf "$state/users" "$state/ondemand.json"
    mv -T "$state/.users" "$state/users"
  else
    save balances <"$work/balances"
    rm -rf "$state/users"
    if [ "$unit" = - ]; then rm -f "$state/ondemand.json"; else ondemand_files "${stamp%-*}" "$unit" '' | save ondemand.json; fi
  fi
  echo "$stamp" | save published
}
