// A healer. It keeps away from you and mends its brutes faster than you can hurt them, so catch it first.
let mend = action("mend", |me| {
    for body in me.bodies(30) {
        if body.kind == "brute" { me.heal(body, 3); }
    }
});

personality("mender", #{
    body: #{ height: 1.3, speed: 4 },
    health: 2,
    brain: parallel([forever(sequence([wait(0.7), mend])), keep_distance("player", 6, 30)]),
    look: #{
        colour: "#9ab098", accent: "#70ff90", upright: 0.9, length: 0.5, girth: 0.3, hips: 1.7, stance: 0.35,
        legs: 2, arms: 0.5, head: 0.32, snout: 0.05, antennae: 0.6, sac: 0.3, tail: 0, glow: 0.8,
    },
});

personality("brute", #{
    body: #{ width: 1.3, height: 1.7, speed: 2.5, jump_up: 1, weight: 4 },
    health: 4,
    brain: when(near("player", 8), sequence([chase("player"), strike("player", #{ windup: 0.7 })])),
    look: #{
        colour: "#5a4a58", accent: "#70c880", upright: 0.7, hunch: 0.7, length: 0.55, girth: 0.75, hips: 0.55,
        stance: 0.35, legs: 2, leg_width: 0.2, arms: 0.85, neck: 0.1, head: 0.26, snout: 0.06, tail: 0,
    },
});
