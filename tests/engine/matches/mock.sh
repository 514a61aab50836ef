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
    *) echo "$1" ;;
    esac
}

while read -r line; do
    echo "$line" >>"$name.log"
    case $line in
    START* | RECTSTART*) echo OK ;;
    RESTART) [ "$name" = old ] && echo UNKNOWN || { set -- $script && echo OK; } ;;
    ABOUT) echo 'name="mock"' ;;
    BEGIN | TURN* | DONE) act "$1" && shift ;;
    PLAY*) echo "${line#* }" ;;
    END) [ "$name" = stubborn ] && act hang || exit ;;
    esac
done
