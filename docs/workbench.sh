#!/bin/sh
# Makes docs/workbench.png by using the workbench in a copy of the game. Run it from the top of the repository.
# It needs Xvfb, xdotool and ImageMagick. GLOAM names a binary that is already built.
set -e
[ -n "$GLOAM" ] || { cargo build --release; GLOAM=target/release/gloam; }
[ -n "$ON_XVFB" ] || ON_XVFB=1 GLOAM=$GLOAM exec xvfb-run -a -s "-screen 0 1280x720x24" sh "$0"

work=$(mktemp -d)
cp -r assets scripts "$work"
mkdir "$work/levels"
cat > "$work/levels/start.ron" <<'ROOM'
(
    theme: "ruins",
    tiles: r"
        #..............................................#
        #..............................................#
        #..............................................#
        #..............................................#
        #..............................................#
        #..............................................#
        #..............................................#
        #..............................................#
        #..........................*...................#
        #........................=====.................#
        #..............................................#
        #..............................................#
        ###########....................................#
        ###########....................................#
        ###########....................................#
        ###########====.................w..............#
        ###########..................#######...........#
        ###########......@........../########..........#
        ################################################
        ################################################
        ################################################
        ################################################
    ",
    legend: { 'w': Spawn(kind: "wolf", facing: Left, params: {"beat": 1}) },
)
ROOM
printf '20\n34 right\n100\n36 left\n24 left jump\n6 left\n4\n30 left jump\n14 left\n240\n' > "$work/keys.txt"

XDG_CONFIG_HOME=$work "$GLOAM" play --dir "$work" --seed 0 --inputs "$work/keys.txt" --workbench 342 \
    --set camera.resolution=1 &
trap 'kill $!; rm -r "$work"' EXIT
pause=${PAUSE:-4}
sleep $((pause * 2))
xdotool mousemove 200 60 sleep 1 key n less less less sleep "$pause"
xdotool mousedown 1 sleep 1 mousemove 330 60 sleep 1 mouseup 1
sed -i 's/jump_up: [0-9]*/jump_up: 2/' "$work/scripts/wolf.rhai"
sleep "$pause"
import -window root +dither -colors 255 PNG8:docs/workbench.png
