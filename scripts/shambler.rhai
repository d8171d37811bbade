// Patrols, and lumbers after what it sees. Change anything here and save: the running game follows.
import "lib/hunting" as hunting;

personality("shambler", #{
    body: #{ width: 0.9, height: 1.5, speed: 3.6, jump_up: 1, jump_across: 2 },
    senses: #{ range: 9, fov: 120, notice: 1.2, persistence: 3 },
    look: #{
        colour: "#2b2a2e", accent: "#8c8672", eye_colour: "#e8f0c8", upright: 0.72, hunch: 0.65,
        length: 0.68, girth: 0.5, hips: 0.6, stance: 0.42, legs: 2, leg_width: 0.11, arms: 0.8, tail: 0,
        neck: 0.14, head: 0.3, snout: 0.03, fur: 0.16, eye_size: 0.06,
    },
    params: #{ beat: 5, windup: 0.6 },

    // A selector runs the first branch that works, and a higher `when` takes over as soon as its test holds.
    brain: selector([
        // Its arms are long, so do not hop at it.
        hunting::snatch_hopper(9, param("windup")),
        // Within reach: a slow swipe. `commit` sees it through even if you slip away.
        when(near(prey(), 2), commit(strike(prey(), #{ windup: param("windup"), reach: 1.3 }))),
        // Sure of you: lumber after you, and stand a moment if there is no way.
        when(knows(prey()), selector([chase(prey()), wait(0.4)])),
        // Glimpsed or heard something: go and look.
        when(knows(hunch()), sequence([say("hm?"), investigate(hunch()), calm_down()])),
        // Otherwise walk up and down.
        patrol(param("beat")),
    ]),
});
