import "lib/habits" as habits;

personality("guard", #{
    body: #{ width: 0.9, height: 1.2, speed: 5, jump_up: 3, jump_across: 5, jump_down: 7, climbs: true, crawls: true, pipes: true },
    senses: #{ range: 11, fov: 150, edge: 0.5, notice: 0.5, persistence: 3, memory: 30, hearing: 1.5 },
    routes: #{ walk: 1, fall: 2, jump: 3, drop: 1, climb: 0.5, crawl: 2, pipe: 1, lift: 4, fly: 1, closest: 0.5 },
    look: #{ colour: "#334455", accent: "#8899aa", eye_colour: "#ffeecc", segments: 5, legs: 2, upright: 0.7, tail: 0 },
    health: 5,
    relations: #{ prey: ["player", "gnat"], threats: [], pack: ["guard"] },
    params: #{ patience: 3, motto: "who goes there", bold: false, windup: vary(0.3, 0.5) },
    slots: #{
        greeting: say(param("motto")),
        fight: selector([
            habits::attack_within(1.5, strike(prey(), #{ windup: param("windup") * 2, reach: 1, damage: 1, recover: 0.3 })),
            habits::attack_within(4, pounce(prey(), #{ windup: 0.5 })),
            habits::attack_within(9, shoot(prey(), #{ speed: 8 })),
            chase(prey(), #{ pace: 0.9, flank: true }),
        ]),
    },
    small_brain: selector([
        when(rain_near(), go_home()),
        when(sequence([heard_prey(5), invert(fed_within(60))]), hunt()),
        when(met_rival(5), travel("perch")),
        roam(1, #{ pace: 0.5 }),
    ]),
    brain: states("arrive", #{
        arrive: sequence([
            slot("greeting"),
            action("report", |me| {
                me.remember("post", [me.x, me.y]);
                me.say(`${me.kind} ${me.health}/${me.max_health} facing ${me.facing}, patience ${me.param("patience").to_int()}`);
                me.forget("nothing");
                if me.recall("post", ()) == () { FAILURE } else { SUCCESS }
            }),
            enter("watch"),
        ]),
        watch: selector([
            when(knows(prey()), enter("hunt")),
            when(hears(), sequence([face(noise()), investigate(hunch(), #{ stare: 0.2 }), calm_down()])),
            when(wants("anything"), follow_wish()),
            named("rounds", timeout(param("patience"), patrol([home(), "perch"], #{ pause: 0.5 }))),
            random([look_around(1), linger(0.5, 1), repeat(2, turn())]),
        ]),
        hunt: on_halt(forget("post"), selector([
            unless(knows(prey()), sequence([optional(search(last_seen("player"), 2)), enter("watch")])),
            sequence([optional(once(call_pack(prey(), 20))), optional(limit(2, make_noise(5))), forever(slot("fight"))]),
            race([slot("fight"), pose("crouch")]),
        ])),
    }),
    reactions: #{
        hurt: play("hurt", 0.2),
        stunned: selector([when(interrupted("rounds"), say("ow")), wait(0.1)]),
        dying: parallel([say("ah"), play("dead", 1)]),
    },
});

personality("hound", #{
    extends: "guard",
    body: #{ height: 0.8 },
    params: #{ motto: "woof" },
    slots: #{ greeting: sequence([say("grr"), inherited()]) },
});

personality("gnat", #{
    body: #{ width: 0.4, height: 0.4, flies: true },
    relations: #{ prey: [], threats: ["guard"] },
    brain: sequence([optional(once(say("bzz"))), utility([
        [|me| if me.knows(threat()) { 2 } else { 0 }, selector([flee(threat(), 6), hide()])],
        [|me| me.random(0.0, 0.5), weighted([
            [3, wander(4)],
            [1, when(sees_lamp(9), keep_distance("player", 2, 4))],
            [1, retry(2, sequence([move_to(ember()), pick_up(), move_to(den()), when(carrying(), drop())]))],
            [1, sequence([find_spot("nook", |me, spot| 9 - spot.y, #{ within: 2 }), move_to(recalled("nook"))])],
            [1, when(sequence([sees("player"), is_seen(), maybe(0.5)]), timeout(1, watch("player")))],
            [1, when(selector([health_below(2), remembers("nook"), player_sees([3, 2])]), timeout(1, follow(packmate(), 2)))],
            [1, when(can_reach("perch"), timeout(1, selector([guard("player"), wait_beneath("player"), leap("perch")])))],
        ])],
        [0.01, when(condition("early", |me| me.time < 1 && me.distance("player") != ()), idle())],
    ], #{ stickiness: 0.2 })]),
});
