// A head that weaves through walls, and the hidden source that sends one after another.
personality("skull", #{
    body: #{ width: 0.7, height: 0.7, flies: true, phases: true },
    health: 1,
    contact: #{ damage: 1 },
    brain: action("weave", |me| me.steer(4 * me.facing, 5 * cos(me.time * 3))),
    look: #{
        colour: "#8a8068", accent: "#e8dcc0", eye_colour: "#ff3010", length: 0.1, girth: 0.5, legs: 0, neck: 0,
        head: 1.1, snout: 0.2, eye_size: 0.22, horns: 0.7, tail: 0, glow: 0.2,
    },
});

// A skull vanishes once it has left the room, so they never pile up.
personality("skull_source", #{
    body: #{ flies: true },
    brain: sequence([summon("skull"), wait(3)]),
    look: #{ hidden: true },
});
