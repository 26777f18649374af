# shellcheck shell=sh disable=SC2034
# What the image's scripts share.

boot=/mnt/boot
# The slot that last passed the self-test. Any other is on trial.
confirmed=/data/confirmed
# The name of an update that is installed, and has yet to pass or fail.
pending=/data/pending

booted_slot() { sed 's/.*rauc\.slot=\([AB]\).*/\1/' /proc/cmdline; }

# put FILE replaces a file with standard input. A power cut leaves the old one or the new one, and
# a file that would not change is not written.
put() (
	umask 077
	new=/run/bayan-put.$$
	trap 'rm -f "$new"' EXIT
	cat >"$new" || exit
	cmp -s "$new" "$1" || { cp "$new" "$1.new" && sync "$1.new" && mv "$1.new" "$1" && sync; }
)

# report TEXT adds to the journal, and to update.txt for whoever has only the card.
report() {
	printf '%s\n' "$1"
	{ tail -n 100 $boot/update.txt 2>/dev/null || true; printf '%s\n' "$1"; } | put $boot/update.txt || true
}
