// A caster. It appears about eight tiles from you, casts once, lingers and is gone. A hit sends it off early.
let blink = sequence([
    find_spot("next", |me, place| me.random(0, 6) - abs(me.distance_between(place, "player") - 8)),
    teleport(recalled("next")),
]);

personality("warlock", #{
    body: #{ height: 1.6, jump_up: 8, jump_across: 10 },
    brain: when(near("player", 24), sequence([
        face("player"),
        wait(0.5),
        shoot("player", #{ speed: 8 }),
        wait(1.5),
        blink,
    ])),
    reactions: #{ hurt: sequence([play("hurt", 0.2), blink]) },
    look: #{
        colour: "#43308a", accent: "#c890ff", eye_colour: "#ffe060", upright: 1, hunch: 0.15, length: 0.7,
        girth: 0.3, hips: 2.3, stance: 0.22, legs: 0, arms: 0.6, neck: 0.08, head: 0.32, snout: 0, ears: 0.5,
        tail: 0, stripes: 3, glow: 0.6,
    },
});
