// A thrower. Its shots arc over cover and come down where you stood, and it hops about between throws.
let lob = shoot("player", #{ gravity: 0.4, speed: 6, windup: 0.5 });

personality("ape", #{
    body: #{ width: 1, height: 1.3 },
    health: 2,
    contact: #{ damage: 1, stomp: true },
    brain: sequence([near("player", 14), lob, hop(1, 1), lob, hop(-1, 1), wait(0.8)]),
    look: #{
        colour: "#8a4a22", accent: "#f0b060", upright: 0.65, hunch: 0.5, length: 0.55, girth: 0.55, hips: 0.65,
        stance: 0.35, legs: 2, arms: 1, neck: 0.08, head: 0.36, snout: 0.08, ears: 0.15, fur: 0.2, tail: 0.9,
    },
});
