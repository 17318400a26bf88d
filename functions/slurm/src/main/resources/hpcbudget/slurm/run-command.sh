#!/bin/bash
# The SSM document's one step. It fetches a request, runs the head-node script on it, and uploads the answer.
# SSM fills in the parameters, each of which it has checked against the document's pattern.
set -euo pipefail
export VARIABLES=@VARIABLES@
umask 077
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A presigned URL is a credential, so it stays out of the process list.
transfer() {
  local url=$1
  shift
  printf 'url = "%s"\n' "@TRANSFER_URL@$url" | curl --disable --config - --silent --show-error --fail --retry 3 --connect-timeout 10 --max-time 60 "$@"
}

cat >"$work/head-node.sh" <<'END_OF_HEAD_NODE_SCRIPT'
@HEAD_NODE_SCRIPT@
END_OF_HEAD_NODE_SCRIPT

transfer '{{request}}' --output "$work/request" || exit 1
if [ "$(sha256sum <"$work/request")" != '{{sha256}}  -' ]; then
  echo "hpcbudget: the request is not the one that was sent" >&2
  exit 1
fi
# Every failure ends as 1: SSM reboots the machine on 194.
bash "$work/head-node.sh" '{{verb}}' <"$work/request" >"$work/answer" || exit 1
transfer '{{answer}}' --upload-file "$work/answer" >/dev/null || exit 1
sha256sum <"$work/answer"
