#!/bin/sh
# Records docs/workbench.gif by using the workbench in a copy of the game. Run it from the top of the repository.
# It needs Xvfb, xdotool, ImageMagick and DejaVu Sans. GLOAM names a binary that is already built. On a slow
# machine, raise PAUSE and PLAYTEST: the seconds given to each frame, and to the bots.
set -e
[ -n "$GLOAM" ] || { cargo build --release; GLOAM=target/release/gloam; }
[ -n "$ON_XVFB" ] || ON_XVFB=1 GLOAM=$GLOAM exec xvfb-run -a -s "-screen 0 1280x720x24" sh "$0"

work=$(mktemp -d)
cp -r assets "$work"
mkdir "$work/levels" "$work/scripts"
# A wolf of its own, since the keys and the pointer below are timed and placed for it.
cat > "$work/scripts/wolf.rhai" <<'WOLF'
// It howls, runs you down, and winds up its bite on the run.
let bite = sequence([
    optional(timeout(0.55, parallel([forever(chase(prey())), pose("windup")]))),
    strike(prey(), #{ windup: 0.05, reach: 1.4, recover: 0.7 }),
]);
let howl = sequence([face(prey()), say("awooo"), play("howl", 0.8)]);

personality("wolf", #{
    senses: #{ range: 12, fov: 140, notice: 0.9, persistence: 3, hearing: 1.2 },
    body: #{ width: 1.0, height: 0.9, speed: 9.6, jump_up: 4, jump_across: 6 },
    brain: selector([
        cooldown(12, when(sees(prey()), commit(howl))),
        cooldown(1, when(sequence([near(prey(), 2.2), clear_shot(prey())]), commit(bite))),
        when(knows(prey()), forever(selector([chase(prey()), timeout(0.4, watch(prey()))]))),
        when(knows(hunch()), sequence([investigate(hunch(), #{ pace: 0.5 }), calm_down()])),
        patrol(param("beat"), #{ pace: 0.3 }),
    ]),
    params: #{ beat: 7 },
    look: #{
        colour: "#262b38", accent: "#8f9db3", eye_colour: "#bfeaff", length: 0.85, girth: 0.48, hips: 0.72,
        stance: 0.66, neck: 0.22, head: 0.34, snout: 0.24, ears: 0.24, tail: 0.8, brush: 1, fur: 0.16, eyes: 1,
    },
});
WOLF
# The whole room is in view, so the camera holds still, which keeps the file small.
cat > "$work/levels/start.ron" <<'ROOM'
(
    theme: "ruins",
    tiles: r"
        #...................................#
        #...................................#
        #...................................#
        #..........................*........#
        #........................=====......#
        #.*.................................#
        ########............................#
        ########............................#
        ########............................#
        ########====.................w......#
        ########..................###########
        ########......@........../###########
        #####################################
    ",
    legend: { 'w': Spawn(kind: "wolf", facing: Left, params: {"beat": 1}) },
)
ROOM
printf '20\n34 right\n100\n36 left\n24 left jump\n6 left\n4\n30 left jump\n14 left\n240\n' > "$work/keys.txt"

XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work "$GLOAM" play --dir "$work" --seed 0 --inputs "$work/keys.txt" \
    --workbench 150 --set camera.resolution=1 --set light.flicker=0 &
trap 'kill $!; wait; rm -r "$work"' EXIT
pause=${PAUSE:-0.7}
count=100

# frame HUNDREDTHS [XDOTOOL COMMANDS]: acts, waits, and keeps the screen for that long, with the pointer drawn in.
frame() {
    delay=$1 count=$((count + 1))
    shift
    xdotool "$@" sleep "$pause"
    eval "$(xdotool getmouselocation --shell)"
    import -window root miff:- | convert - -fill white -stroke black \
        -draw "translate $((X + 3)),$((Y + 3)) polygon 0,0 0,17 4,13 7,20 10,19 7,12 12,12" -stroke none \
        -fill '#101520' -draw 'roundrectangle 330,8 570,36 6,6' -fill '#ffc275' -font DejaVu-Sans -pointsize 17 \
        -gravity north -annotate -190+13 "$caption" -set delay "$delay" "$work/$count.miff"
}

sleep 8
xdotool mousemove 880 300 sleep 1 key g sleep "$pause"
caption='Get caught'
for step in $(seq 22); do frame 13 key --repeat 8 --repeat-delay 15 period; done
caption='Rewind'
frame 80 key n g mousemove 513 645 sleep "$pause" mousedown 1
for x in 476 440 402 365 328 291; do frame 14 mousemove $x 645; done
frame 130 mouseup 1
caption='Drag a number'
frame 70 mousemove 467 515
frame 70 mousedown 1 mousemove 451 515
frame 180 mousemove 435 515
frame 80 mouseup 1
caption='Paint a ledge'
frame 50 key 5 sleep "$pause" mousemove 1090 138 sleep "$pause" click 1
frame 30 mousemove 378 188 sleep "$pause" mousedown 1
for x in 426 474 522 546; do frame 20 mousemove $x 188; done
frame 80 mouseup 1
caption='Save, and playtest'
frame 100 key ctrl+s
frame 500 key 6 mousemove 1100 520 sleep "${PLAYTEST:-10}"

convert "$work"/*.miff -fuzz 2% -layers OptimizeTransparency +dither +remap docs/workbench.gif
