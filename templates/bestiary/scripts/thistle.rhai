// A turret. It never moves, and fires a fan of five. The gaps are wider the farther off you stand.
personality("thistle", #{
    body: #{ height: 1.5, weight: 1000 },
    senses: #{ range: 16, fov: 360 },
    contact: #{ damage: 1 },
    brain: sequence([sees("player"), shoot("player", #{ count: 5, spread: 70, speed: 7 }), wait(1.4)]),
    look: #{
        colour: "#2f6a4a", accent: "#e060e8", upright: 1, hunch: 0.3, length: 0.7, girth: 0.16, hips: 2.5,
        stance: 0.1, legs: 0, neck: 0.15, head: 0.5, snout: 0.2, eyes: 0, ears: 0.4, spines: 0.25, sac: 0.35,
        tail: 0, glow: 0.4,
    },
});
