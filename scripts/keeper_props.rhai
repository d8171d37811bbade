// What the keeper's fight needs besides the keeper: its fire, the braziers, the door and the ending's moths.

// A glowing ball that senses nothing, and that nothing moves.
personality("keeper_prop", #{
    body: #{ width: 0.6, height: 0.6, flies: true, phases: true, hovers: true, stuns: false, weight: 1000 },
    senses: #{ range: 0, hearing: 0 },
    relations: #{ prey: [] },
    look: #{ legs: 0, tail: 0, eyes: 0, snout: 0, neck: 0, length: 0.1, girth: 0.6, head: 0.5, glow: 1 },
});

// Where a dive will land. By an open lamp it also tells the diver of the player, which starts the hunt's music.
personality("keeper_mark", #{
    extends: "keeper_prop",
    body: #{ intangible: true },
    relations: #{ pack: ["keeper"] },
    light: #{ radius: 3, colour: "#e01000" },
    look: #{ colour: "#c01808", accent: "#ff3820", glow: 0.3 },
    brain: sequence([
        optional(sequence([sees_lamp(14), call_pack("player", 24)])),
        race([play("windup", 2), wait_until(near("keeper_fire", 0.5))]),
        vanish(),
    ]),
});

personality("keeper_fire", #{
    extends: "keeper_prop",
    body: #{ width: 1.6, height: 1.6 },
    light: #{ radius: 7, colour: "#5c3410" },
    look: #{ colour: "#ffb040", accent: "#fff0b0", spines: 1, fur: 0.6 },
    brain: sequence([play("fire", 0.3), vanish()]),
});

// A cold brazier glimmers, so that it can be found in the dark. Its signal turns on the room's `Light`.
for number in 1..=6 {
    let lit = `brazier ${number}`;
    personality(`brazier_${number}`, #{
        extends: "keeper_prop",
        light: #{ radius: 2.2, colour: "#305c94" },
        look: #{ hidden: true },
        brain: sequence([
            wait_until(selector([signalled(lit), near("keeper_fire", 3)])),
            signal(lit, true),
            vanish(),
        ]),
    });
}

// The keeper's first victim.
personality("keeper_wisp", #{
    extends: "keeper_prop",
    light: #{ radius: 4, colour: "#a08050" },
    look: #{ colour: "#ffe8b0", accent: "#ffe8b0", girth: 0.3, head: 0.3, wings: 0.9 },
    brain: sequence([wait_until(signalled("brazier 1")), vanish()]),
});

// While the player is there to see it, it drips by the fourth brazier until that is lit.
personality("keeper_drip", #{
    extends: "keeper_prop",
    look: #{ hidden: true },
    brain: unless(signalled("brazier 4"), sequence([
        near("keeper_blind", 20),
        near("player", 11, #{ any_height: true }),
        wait(2),
        summon("keeper_drop"),
        wait(4),
    ])),
});

personality("keeper_drop", #{
    extends: "keeper_prop",
    body: #{ width: 0.4, height: 0.4, phases: false },
    light: #{ radius: 2, colour: "#9fd8ff" },
    look: #{ colour: "#9fd8ff", accent: "#d8f4ff" },
    brain: sequence([steer(0, 12), make_noise(10), play("drip", 0.2), vanish()]),
});

personality("eyrie_door", #{
    extends: "keeper_prop",
    look: #{ hidden: true },
    brain: sequence([has_embers(45), signal("eyrie door", true)]),
});

// Over the beacon. Once that is lit, it lights the whole court, and the moths come.
personality("beacon_watch", #{
    extends: "keeper_prop",
    look: #{ hidden: true },
    brain: sequence([wait_until(has_won()), become("beacon_blaze")]),
});

personality("beacon_blaze", #{
    extends: "beacon_watch",
    light: #{ radius: 24, colour: "#241608" },
    brain: sequence([wait(0.4), summon("beacon_moth", #{ at: offset(home(), 0, -7), limit: 18 })]),
});

// Each on a ring of its own.
let round_the_beacon = |me| {
    let flame = me.locate(home());
    let radius = 2.5 + me.id % 6;
    let angle = me.time * 5 / radius + me.id * 2.4;
    [flame[0] + radius * cos(angle), flame[1] + 6.5 + 0.4 * radius * sin(angle)]
};

personality("beacon_moth", #{
    extends: "keeper_prop",
    look: #{ colour: "#40303c", accent: "#f0d8c0", length: 0.5, girth: 0.25, head: 0.25, wings: 1.1, glow: 0 },
    brain: forever(glide(round_the_beacon, 8)),
});
