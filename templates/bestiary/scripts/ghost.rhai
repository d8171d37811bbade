// It drifts through walls toward your back, and cowers while you face it. Nothing harms it.
personality("ghost", #{
    body: #{ width: 1, height: 1.2, speed: 3.5, flies: true, phases: true },
    contact: #{ damage: 1 },
    brain: shielded("all", selector([
        when(faced_by("player"), play("crouch", 1)),
        when(near("player", 20), chase("player")),
    ])),
    look: #{
        colour: "#6f8fc8", accent: "#8fb4ff", eye_colour: "#ffffff", upright: 0.7, length: 0.35, girth: 0.7,
        hips: 0.7, stance: 0.35, legs: 0, arms: 0.55, neck: 0, head: 0.7, snout: 0, eye_size: 0.15, tail: 0.9,
        glow: 0.5,
    },
});
