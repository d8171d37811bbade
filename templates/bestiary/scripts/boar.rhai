// A charger. It runs at you until it meets a wall, and only while that has stunned it can it be hurt.
personality("boar", #{
    body: #{ width: 1.6, height: 1.1, speed: 12, weight: 5 },
    senses: #{ range: 16, fov: 360 },
    contact: #{ damage: 1, stomp: true },
    brain: shielded("all", forever(sequence([
        sees("player"),
        face("player"),
        play("windup", 0.7),
        walk("ahead", #{ walls: "stop", ledges: "fall" }),
        stun(itself(), 2.5),
    ]))),
    look: #{
        colour: "#5c3a30", accent: "#f0e6d0", eye_colour: "#ff6030", length: 0.6, girth: 0.66, hips: 0.75,
        hunch: 0.3, stance: 0.5, leg_width: 0.1, neck: 0, head: 0.48, snout: 0.2, horns: 0.3, eyes: 1,
        eye_size: 0.06, fur: 0.15, tail: 0.2,
    },
});
