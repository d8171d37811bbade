// It splits in two when it dies, and so does each half. The smaller are quicker.
fn split_into(kind) {
    sequence([summon(kind, #{ facing: "left" }), summon(kind, #{ facing: "right" }), vanish()])
}

personality("small_slime", #{
    body: #{ width: 0.6, height: 0.5 },
    health: 1,
    contact: #{ damage: 1, stomp: true },
    params: #{ rest: 0.4 },
    brain: sequence([hop(2, 1.2), linger(param("rest"), param("rest") * 2), face("player")]),
    look: #{
        colour: "#1c8070", accent: "#a0ffe0", eye_colour: "#ffffff", length: 0.3, girth: 0.85, hips: 1, hunch: 0,
        stance: 0.3, legs: 0, neck: 0, head: 0.45, snout: 0, eye_size: 0.14, tail: 0, glow: 0.5,
    },
});

personality("half_slime", #{
    extends: "small_slime", body: #{ width: 1.1, height: 0.9 }, params: #{ rest: 0.6 },
    reactions: #{ dying: split_into("small_slime") },
});

personality("slime", #{
    extends: "small_slime", body: #{ width: 1.8, height: 1.5, weight: 3 }, params: #{ rest: 0.8 }, health: 2,
    reactions: #{ dying: split_into("half_slime") },
});
