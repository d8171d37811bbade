#!/bin/sh
# Makes the README's screenshot and animation from the shipped game. Run it from the top of the repository.
# GLOAM names a binary that is already built.
set -e
gloam=${GLOAM:-cargo run --release --}

$gloam shot --out docs/screenshot.png --inputs docs/pictures.keys --ticks 51 --size 1152x648 \
    --set camera.height=18 --set camera.look_ahead=5

# A camera that holds still keeps the file small.
$gloam shot --out docs/animation.gif --inputs docs/pictures.keys --ticks 6 --frames 68 --size 512x288 \
    --set camera.height=18 --set camera.lag=3 --set camera.look_ahead=0 --set camera.look_up=0 \
    --set light.flicker=0
