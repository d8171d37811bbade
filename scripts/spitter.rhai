// Picks a perch with a clear shot, and keeps its distance. It aims where you are going: stop or turn once it has.
// It shows `find_spot`, and choosing by utility.
import "lib/hunting" as hunting;
import "lib/life" as life;

// A good perch has a clear shot, is about as far off as it likes, is high, and is quick to get to.
let perch = |me, place| {
    let target = me.prey();
    if !me.clear_line(place, target) { return; }
    // It would only flee again from a way that leads past the prey.
    if (place.x - target[0]) * (me.x - target[0]) < 0 { return; }
    let misfit = abs(me.distance_between(place, target) - me.param("range"));
    let height = min(target[1] - place.y, 4);
    height - misfit - place.seconds
};

personality("spitter", #{
    body: #{ width: 0.8, height: 0.8, speed: 5, jump_up: 5, jump_across: 5 },
    senses: #{ range: 13, fov: 360, notice: 0.5, persistence: 5 },
    look: #{
        colour: "#23291f", accent: "#a8e84a", eye_colour: "#f4ffb8", upright: 0.35, length: 0.5, girth: 0.44,
        hips: 1.35, stance: 0.72, legs: 2, leg_width: 0.11, neck: 0.42, head: 0.34, snout: 0.3, sac: 0.42,
        tail: 0.45, spines: 0.14, eyes: 1,
    },
    health: 2,
    params: #{ range: 8, too_close: 4, territory: 3, reload: vary(1.4, 1.9) },

    small_brain: life::daily(idle()),
    brain: selector([
        // Each choice has a score, and the highest runs. A choice that is cooling down is passed over.
        when(knows(prey()), forever(utility([
            [
                |me| 6 * (1 - (me.distance(prey()) ?? 100) / me.param("too_close")),
                cooldown(1, flee(prey(), param("too_close") + 2)),
            ],
            [0.9, cooldown(6, sequence([
                find_spot("perch", perch, #{ within: 2.5 }),
                timeout(3, move_to(recalled("perch"))),
                face(prey()),
            ]))],
            [1.1, cooldown(param("reload"), when(sees(prey()), commit(shoot(hunting::ahead_of_prey(0.25, 15), #{ speed: 15, windup: 0.5, count: 3, spread: 22 }))))],
            [0.3, when(sees(prey()), watch(prey()))],
            [0.1, keep_distance(prey(), param("too_close"), param("range"))],
        ]))),
        hunting::look_into_it(),
        life::errands(),
        hunting::stroll(param("territory")),
    ]),
});
