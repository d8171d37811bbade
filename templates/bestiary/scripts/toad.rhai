// A hopper. It crouches, turns to you and jumps: two short hops, then a high one that you can run under.
fn jump(across, up) {
    sequence([face("player"), play("crouch", 0.6), hop(across, up)])
}

personality("toad", #{
    body: #{ width: 1, height: 0.8 },
    health: 2,
    contact: #{ damage: 1, stomp: true },
    brain: sequence([near("player", 10), jump(2.5, 1.2), jump(2.5, 1.2), jump(5, 4.5)]),
    look: #{
        colour: "#4f7a34", accent: "#e0d070", eye_colour: "#ffd040", upright: 0.25, length: 0.45, girth: 0.6,
        hips: 1.1, stance: 0.4, sprawl: 0.7, neck: 0, head: 0.55, snout: 0.1, eye_size: 0.18, sac: 0.3, tail: 0,
    },
});
