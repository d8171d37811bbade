// Waits where you cannot see, moves only while unseen, and pounces. Keep it in the light and it cannot come.
// It shows what the player sees, and a scored search for a place.
import "lib/hunting" as hunting;
import "lib/life" as life;

// The best ambush is close to the prey and out of its sight.
let ambush = |me, place| {
    if me.player_sees(place) { return; }
    let gap = me.distance_between(place, prey());
    if gap != () { -gap - place.seconds * 0.5 }
};

personality("lurker", #{
    body: #{ width: 0.9, height: 0.7, speed: 7.5, jump_up: 5, jump_across: 7, climbs: true },
    senses: #{ range: 18, fov: 360, notice: 0.3, persistence: 8, hearing: 1.6 },
    look: #{
        colour: "#15121c", accent: "#6d5a8c", eye_colour: "#f0d8ff", legs: 8, sprawl: 1, leg_width: 0.08,
        length: 0.55, girth: 0.36, hips: 1.8, stance: 0.6, tail: 0, neck: 0.05, head: 0.38, snout: 0.05,
        eyes: 6, eye_size: 0.08, hunch: 0.2, stripes: 2,
    },
    params: #{ spring: 5, windup: 0.6 },

    small_brain: life::daily(idle()),
    brain: selector([
        hunting::snatch_hopper(param("spring"), param("windup")),
        // Come too close and it springs, seen or not. Afterwards it bolts for cover.
        cooldown(1.5, when(sequence([near(prey(), param("spring")), sees(prey())]), commit(sequence([
            pounce(prey(), #{ windup: param("windup") }),
            optional(timeout(2.5, hide())),
        ])))),
        // In your light it freezes.
        when(is_seen(), play("crouch", 0.2)),
        // In the dark it creeps to the nearest place that you cannot see.
        when(knows(prey()), sequence([
            find_spot("ambush", ambush, #{ within: 3 }),
            move_to(recalled("ambush")),
            play("crouch", 0.6),
        ])),
        // Footsteps draw it closer.
        when(knows(hunch()), sequence([optional(move_to(hunch(), #{ pace: 0.5 })), calm_down()])),
        life::errands(),
        play("crouch", 1),
    ]),
});
