#!/usr/bin/env bash
# Runs a whole counter on this machine: a private broker, the display and the recogniser.
# SOURCE, MIRRORED, PHRASEBOOK and CONFIG are passed on to them.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
stop() {
	trap '' INT TERM
	local pid
	for pid in $(jobs -p | tac); do
		kill "$pid" 2>/dev/null || true
		wait "$pid" 2>/dev/null || true
	done
	rm -rf "$work"
}
trap stop EXIT
trap 'exit 0' INT TERM HUP

listening() { (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

# free_port FIRST prints the first port from there that nothing listens on.
free_port() {
	local port=$1
	while listening "$port"; do port=$((port + 1)); done
	echo "$port"
}

# await PORT waits for the program started last to listen.
await() {
	until listening "$1"; do
		kill -0 $! 2>/dev/null || exit 1
		sleep 0.05
	done
}

broker=$(free_port 18830)
printf '%s\n' "listener $broker 127.0.0.1" "allow_anonymous true" "persistence false" "log_type error" >"$work/mosquitto.conf"
PATH=$PATH:/usr/sbin mosquitto -c "$work/mosquitto.conf" &
await "$broker"

page=$(free_port 8080)
both=(--broker "tcp://127.0.0.1:$broker" ${CONFIG:+--config "$CONFIG"})
STATE_DIRECTORY=$work bin/bayan-display "${both[@]}" --listen "127.0.0.1:$page" &
await "$page"

if [[ -z ${SOURCE:-}${CONFIG:-} ]] && ! compgen -G '/dev/video[0-9]' >/dev/null; then
	echo "No camera was found, so a drawn signer stands in for the visitor."
	SOURCE=demo
fi
echo "Open http://127.0.0.1:$page/ for the visitor's screen, and http://127.0.0.1:$page/staff for the staff's. Ctrl-C ends everything."
console=$(free_port $((page + 1)))
echo "The console, where it is taught, is at http://127.0.0.1:$console/"
bin/bayan run "${both[@]}" --console "127.0.0.1:$console" --print ${SOURCE:+"--source=$SOURCE"} ${MIRRORED:+--mirrored} ${PHRASEBOOK:+"--phrasebook=$PHRASEBOOK"} &
wait $!
[[ -f ${SOURCE:-} ]] || exit 0
echo "The clip has ended. The page stays up until Ctrl-C."
wait
