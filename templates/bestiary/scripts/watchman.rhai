// A guard with a lantern. Once he is sure of you he raises the alarm, which opens the gates of that name.
let fight = sequence([chase(prey()), strike(prey())]);
let raise_alarm = sequence([say("Who goes there?"), play("howl", 1), signal("alarm", true)]);

personality("watchman", #{
    body: #{ height: 1.6, speed: 4 },
    light: #{ radius: 5, colour: "#ffc070" },
    senses: #{ range: 14, fov: 100 },
    brain: selector([
        when(knows(prey()), sequence([selector([signalled("alarm"), raise_alarm]), fight])),
        when(knows(hunch()), sequence([investigate(hunch()), calm_down()])),
        patrol(5),
    ]),
    look: #{
        colour: "#1a2a58", accent: "#ffc070", upright: 0.95, length: 0.5, girth: 0.38, hips: 0.9, stance: 0.45,
        legs: 2, arms: 0.55, neck: 0.1, head: 0.3, snout: 0.08, ears: 0.12, stripes: 1, tail: 0,
    },
});

personality("hound", #{
    body: #{ width: 1.1, speed: 6.5 },
    health: 1,
    brain: selector([when(signalled("alarm"), sequence([chase("player"), strike("player")])), play("crouch", 1)]),
    look: #{ colour: "#241c18", eye_colour: "#ff8040", stance: 0.65, snout: 0.3, ears: 0.25, eyes: 1 },
});
