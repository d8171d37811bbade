// An urn heals whoever opens it. A mimic is an urn in every way, until it is opened or struck.
personality("urn", #{
    body: #{ width: 0.9, height: 1.1, weight: 10 },
    reactions: #{ used: sequence([heal(other(), 1), vanish()]) },
    look: #{
        colour: "#1f5866", accent: "#f0d890", upright: 1, hunch: 0, length: 0.35, girth: 0.5, hips: 1.7,
        stance: 0.38, legs: 0, neck: 0.05, head: 0.45, snout: 0, eyes: 0, stripes: 2, tail: 0,
    },
});

personality("mimic", #{
    extends: "urn",
    reactions: #{ used: become("woken_mimic"), hurt: become("woken_mimic") },
});

personality("woken_mimic", #{
    extends: "urn",
    body: #{ speed: 5, weight: 1 },
    brain: sequence([pounce("player", #{ windup: 0.7 }), wait(0.5), chase("player")]),
    reactions: #{ used: say("Grr.") },
    look: #{ upright: 0.6, legs: 4, sprawl: 0.8, head: 0.65, snout: 0.3, eyes: 3, eye_colour: "#ff4030" },
});
