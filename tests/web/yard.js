// A small game for the tests: one room, and a creature that says a word over and over.

import { writeFiles } from "./support.js";

export const saying = (word) => `personality("walker", #{
    brain: forever(sequence([say("${word}"), wait(0.1)])),
    look: #{ colour: "#ff00ff", accent: "#ff00ff", eye_colour: "#ff00ff" },
});
`;

/** `wall` is the glyph between the player and the creature. */
export const room = (wall = ".") => `(
    tiles: r"
        ######################
        #.........${wall}..........#
        #.........${wall}..........#
        #.........${wall}..........#
        #.........${wall}..........#
        #.*....@..${wall}.w........#
        ######################
    ",
    legend: { 'w': Creature("walker") },
)
`;

export function writeYard(folder) {
  writeFiles(folder, {
    "scripts/walker.rhai": saying("first"),
    "levels/start.ron": room(),
    "levels/cellar.ron": room("#"),
    "assets/tuning.ron": "()",
  });
}
