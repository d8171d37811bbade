// Its shield stops everything from the front. It is slow to turn, so jump over it and strike its back.
let in_reach = sequence([sees("player"), near("player", 2.2)]);
let advance = optional(timeout(1.5, walk("ahead", #{ ledges: "stop", walls: "stop" })));

personality("knight", #{
    body: #{ height: 1.6, speed: 2, weight: 3 },
    contact: #{ damage: 1 },
    brain: shielded("front", selector([
        when(in_reach, commit(strike("player", #{ windup: 0.6, reach: 1.4, recover: 0.9 }))),
        sequence([wait(0.8), near("player", 10), face("player"), advance]),
    ])),
    reactions: #{ blocked: say("Ha!") },
    look: #{
        colour: "#5f7398", accent: "#d83a3a", eye_colour: "#ffe9a0", upright: 1, hunch: 0, length: 0.45,
        girth: 0.52, hips: 0.7, stance: 0.4, legs: 2, leg_width: 0.16, arms: 0.55, neck: 0.05, head: 0.38,
        snout: 0.04, eyes: 1, horns: 0.3, stripes: 2, tail: 0,
    },
});
