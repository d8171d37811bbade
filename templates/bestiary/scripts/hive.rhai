// A spawner. It keeps three wasps in the air until you break it.
personality("hive", #{
    body: #{ width: 1.4, height: 1.8, weight: 1000 },
    health: 4,
    brain: sequence([near("player", 18), summon("wasp", #{ limit: 3 }), play("spit", 0.4), wait(2)]),
    look: #{
        colour: "#a87830", accent: "#5a3a14", upright: 1, hunch: 0, length: 0.5, girth: 0.55, hips: 1.6,
        stance: 0.4, legs: 0, neck: 0, head: 0.25, snout: 0, eyes: 0, stripes: 4, tail: 0,
    },
});

personality("wasp", #{
    body: #{ width: 0.6, height: 0.6, speed: 3.5, flies: true },
    health: 1,
    contact: #{ damage: 1, stomp: true },
    brain: sequence([wander(3), optional(timeout(2, chase("player")))]),
    look: #{
        colour: "#2a2210", accent: "#ffd020", girth: 0.4, hips: 1.4, legs: 6, leg_width: 0.04, neck: 0, snout: 0,
        wings: 0.9, antennae: 0.4, stripes: 3, tail: 0.4, glow: 0.5,
    },
});
