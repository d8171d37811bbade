// It falls on whoever passes beneath, then rises slowly. Its top is a platform, so it is also a lift.
personality("crusher", #{
    body: #{ width: 2, height: 2, speed: 3, flies: true, platform: true, weight: 1000, stuns: false },
    health: 1000,
    contact: #{ damage: 1 },
    brain: sequence([
        above("player", 2.5),
        play("windup", 0.3),
        steer(0, 22),
        wait(1.2),
        move_to(home()),
        wait(0.5),
    ]),
    look: #{
        colour: "#33363f", accent: "#8a90a0", eye_colour: "#ff5030", length: 0.1, girth: 1, hips: 1, hunch: 0,
        stance: 0.5, legs: 0, neck: 0, head: 0.5, snout: 0, eye_size: 0.12, tail: 0,
    },
});
