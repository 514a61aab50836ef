# A protocol engine that follows a script: sh mock.sh NAME ACTION...
# It takes one action for each move request, starting over in each game. An action is a point to
# play or a way to misbehave. It adds what it hears to NAME.log, and its processes to pids.
name=$1
shift
script=$*
echo $$ >>pids

linger() {
    sleep 600 &
    echo $! >>pids
}

# Lets as many moves pass as the file `quota` says, and holds the next until that file is gone.
gate() {
    echo >>passed
    [ -f quota ] && [ "$(wc -l <passed)" -gt "$(cat quota)" ] || return 0
    : >held
    while [ -f quota ]; do sleep 0.01; done
}

act() {
    case $1 in
    crash) echo 'out of luck' >&2 && exit 3 ;;
    orphan) linger && exit 4 ;;
    hang) linger && : >hanging && wait ;;
    late:*) sleep 0.4 && echo "${1#*:}" ;;
    noisy:*) printf 'MESSAGE a\nbroken line\n\377\nDEBUG 1,1\r\n%s\r\n' "${1#*:}" ;;
    suggest:*) echo "SUGGEST ${1#*:}" ;;
    deaf:*) echo "${1#*:}" && read -r dropped ;;
    flood) yes 'MESSAGE I have a great deal to say, and I mean to say all of it before I move' ;;
    refuse) echo 'ERROR not today' ;;
    unknown) echo 'UNKNOWN what is that' ;;
    mumble) echo 'MESSAGE still thinking' ;;
    starve) echo 'cannot spawn: Resource temporarily unavailable' >&2 && exit 5 ;;
    says:*) told=${1#*:} && echo "MESSAGE Depth 4-9 | Eval ${told%:*} | Node 2K" && echo "${1##*:}" ;;
    owners:*) tail -n 2 "$name.log" | grep -q ',.*,' && echo "${1#*:}" || echo 'ERROR whose?' ;;
    gate:*) gate && echo "${1#*:}" ;;
    *_*) echo "$1" | tr _ ' ' ;;
    *) echo "$1" ;;
    esac
}

while read -r line; do
    echo "$line" >>"$name.log"
    case $line in
    START* | RECTSTART*) echo OK ;;
    RESTART) [ "$name" = old ] && echo UNKNOWN || { set -- $script && echo OK; } ;;
    ABOUT) [ -f "$name.weights" ] && echo "name=mock, weights=$(cat "$name.weights")" || echo 'name="mock"' ;;
    BEGIN | TURN* | OPENING* | DONE) act "$1" && shift ;;
    PLAY*) echo "${line#* }" ;;
    END) [ "$name" = stubborn ] && act hang || exit ;;
    esac
done
