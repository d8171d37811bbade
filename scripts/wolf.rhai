// Howls for the pack, outruns you, takes another route than its mates, and searches where it last saw you.
// It shows state machines, the pack, imports and reactions.
import "lib/hunting" as hunting;
import "lib/life" as life;

// A new scent sends it straight back to the hunt, from any state.
let on_the_scent = when(knows(prey()), enter("hunt"));

personality("wolf", #{
    body: #{ width: 1.0, height: 0.9, speed: 11, jump_up: 4, jump_across: 6 },
    senses: #{ range: 12, fov: 140, notice: 0.7, persistence: 4, memory: 20, hearing: 1.2 },
    relations: #{ prey: ["player", "stalker_lizard"], pack: ["wolf"] },
    look: #{
        colour: "#262b38", accent: "#8f9db3", eye_colour: "#bfeaff", length: 0.85, girth: 0.48, hips: 0.72,
        stance: 0.66, neck: 0.22, head: 0.34, snout: 0.24, ears: 0.24, tail: 0.8, brush: 1, fur: 0.16,
        leg_width: 0.11, eye_size: 0.07, eyes: 1,
    },
    params: #{
        beat: 7,
        earshot: 30,
        // Each wolf has its own patience and its own timing, so a pack does not act as one.
        patience: vary(5, 8),
        windup: vary(0.4, 0.5),
    },

    small_brain: life::daily(life::rounds(1)),
    brain: states("prowl", #{
        prowl: selector([
            on_the_scent,
            hunting::look_into_it(),
            life::errands(),
            patrol(param("beat"), #{ pace: 0.3 }),
        ]),

        hunt: forever(selector([
            unless(knows(prey()), enter("search")),
            // The howl is your head start. A stone cuts it short, before the pack has heard.
            cooldown(12, when(sees(prey()), commit(named("howl", sequence([
                face(prey()),
                say("awooo"),
                play("howl", 0.6),
                call_pack(prey(), param("earshot")),
            ]))))),
            hunting::snatch_hopper(9, param("windup")),
            hunting::attack_within(3, 0.7, hunting::lunge(prey(), param("windup"), 1.4)),
            // It springs only at prey that it cannot run down.
            unless(can_reach(prey()), hunting::attack_within(4.5, 3, pounce(prey(), #{ windup: param("windup") }))),
            hunting::cut_off(11),
            // `flank` makes it shun the routes that its mates have taken.
            hunting::pursue(#{ flank: true }),
        ])),

        search: selector([
            on_the_scent,
            sequence([
                // The hunch is where it lost you, or where it has heard something since.
                optional(search(hunch(), param("patience"), #{ pace: 0.5 })),
                calm_down(),
                enter("prowl"),
            ]),
        ]),
    }),

    reactions: #{
        hurt: play("hurt", 0.3),
        stunned: selector([when(interrupted("howl"), say("awoo-ow!")), say("yip!")]),
    },
});
