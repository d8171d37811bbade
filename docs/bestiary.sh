#!/bin/sh
# Makes docs/bestiary/*.png: three frames of each enemy. Run it from the top of the repository, with a display and
# ImageMagick. GLOAM names a binary that is already built, and arguments name the only pictures to make.
set -e
gloam=${GLOAM:-cargo run --release --}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# A frame is 10 by 7 tiles from the cell `corner`. A shot has 40 pixels to a tile, with the room in its middle.
while read -r name room corner ticks keys; do
    case " ${*:-$name} " in *" $name "*) ;; *) continue ;; esac
    echo "$keys" | tr , '\n' >"$work/keys"
    rows=$(grep -c '^ *[#<]' "templates/bestiary/levels/$room.ron")
    left=$((${corner%,*} * 40)) top=$((${corner#*,} * 40 + 360 - rows * 20)) frame=0
    for tick in $(echo "$ticks" | tr , ' '); do
        frame=$((frame + 1))
        $gloam shot --dir "${FOLDER:-templates/bestiary}" --room "$room" --inputs "$work/keys" --ticks "$tick" \
            --set camera.shake=0 --quality medium --out "$work/shot.png"
        convert "$work/shot.png" -crop "400x280+$left+$top" +repage \
            -resize 70% -bordercolor black -border 1 "$work/$frame.png"
    done
    convert "$work"/[123].png +append +dither -colors 200 -strip "PNG8:docs/bestiary/$name.png"
done <<'PICTURES'
grub start 7,5 30,60,72 20 right,22 right jump,18 right
snail snail 8,4 50,112,146 12 right,30 right jump,22,12 left,30,18 right
toad toad 7,4 30,58,112 36 right
crusher crusher 7,6 50,80,170 36 right
skull skull 11,3 70,105,130 25 right,22 right jump,12 right
centipede centipede 9,3 20,140,190 18 right
spider spider 6,2 30,64,90 36 right
ghost ghost 8,5 110,170,230 75 right,105,2 left
knight knight 8,4 50,73,92 60 right,10,2 strike
ape ape 10,4 30,55,75 50 right
thistle thistle 15,5 90,120,145 40 right,20 right jump,25 right
slime slime 14,4 96,143,160 98 right,2 strike,22,2 strike,4,20 left
hive hive 18,1 30,190,290 105 right
mender mender 10,4 70,90,133 55 right,30,2 strike
warlock warlock 13,3 60,95,206 80 right
boar boar 7,4 118,140,175 60 right,58,25 jump
mimic mimic 13,4 105,145,200 98 right,10,2 use,4,22 left
watchman watchman 20,4 170,275,370 2 lamp,130 right
king king 19,4 70,145,165 125 right
PICTURES
