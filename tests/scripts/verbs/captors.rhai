// Sending bodies elsewhere, the options of a hold, and what cannot be touched.
fn kind(name, fields) { script(`personality("${name}", #{ ${fields} });`); }
fn hall(top, floor, legend) {
    let tiles = `########################${"\n"}#${top}#${"\n"}`;
    for row in 0..5 { tiles += "#......................#\n"; }
    room(`${tiles}#${floor}#` + "\n########################", legend);
    set("player.strike_damage", 1);
    set("combat.player_health", 6);
}
fn duel() { hall("......................", "..@....c.............m", #{ c: "c", m: marker("m") }); }
fn walled() { room("############\n#.......#..#\n#.......#..#\n#.......#..#\n#@..cb..#.m#\n############", #{ c: "c", b: "b", m: marker("far") }); }

fn wallmaster() {
    hall("..........w...........", ".@....#........n......", #{ w: "wallmaster", n: marker("near") });
    script(`
personality("wallmaster", #{
    body: #{ width: 1.4, height: 1, flies: true, phases: true },
    look: #{ hidden: true, legs: 5, sprawl: 1, eyes: 0, tail: 0 },
    brain: sequence([wait(1), summon("shadow", #{ at: floor_below("player"), bound: true }),
        race([delay(2.5), attach(offset(floor_below("player"), 0, -5))]), become("hand", #{ keep_health: true })]),
});
personality("shadow", #{
    body: #{ width: 1.4, height: 0.4, flies: true, phases: true, intangible: true },
    look: #{ colour: "#000000", legs: 0, eyes: 0, tail: 0 },
    brain: sequence([race([delay(2.5), attach(floor_below("player"))]), wait(0.4), vanish()]),
});
personality("hand", #{
    extends: "wallmaster",
    look: #{ hidden: false },
    brain: sequence([race([glide(floor_below(itself()), 14), wait_until(touching("player"))]),
        selector([grab("player", #{ reach: 0.1, up: -1.3, hits: 0 }), wait(1.5)]),
        optional(timeout(0.7, steer(0, -5))), optional(send_to(held(), entrance())),
        become("wallmaster", #{ keep_health: true })]),
});`);
    put_player("near");
}

test("a wallmaster's shadow follows the player, and its hand takes them back to the entrance", || {
    wallmaster();
    within(2, || every("shadow").len() == 1);
    hold("right", 0.3);
    hold("jump", 0.2);
    expect(abs(the("shadow").x - player().x) < 0.3 && the("shadow").y == at("near").y && player().y < at("near").y - 1);
    wait(0.6);
    tap("strike");
    wait(0.2);
    expect(count("hit") == 0);
    within(3, || player().holder == the("w").id);
    within(1, || player().y < at("near").y - 2);
    within(1, || player().holder == ());
    expect(distance(player(), at("@")) < 0.1 && count("teleported") == 1);
    expect(player().health == 6 && the("w").hidden && every("shadow").is_empty());
});

test("a wallmaster can be dodged and hit, and keeps its wound", || {
    wallmaster();
    within(5, || the("w").kind == "hand");
    hold("right", 0.22);
    tap("left");
    wait(0.3);
    tap("strike");
    within(0.3, || the("w").health == 2);
    within(4, || the("w").kind == "wallmaster");
    expect(the("w").health == 2 && count("grabbed") == 0 && count("teleported") == 0);
});

fn like_like() {
    hall("......................", "......@...l...........", #{ l: "like_like" });
    script(`
personality("like_like", #{
    body: #{ width: 1.4, height: 1.7, speed: 1.2, jump_up: 0, jump_across: 0, weight: 6 },
    look: #{ legs: 0, eyes: 0, tail: 0, upright: 1, girth: 1, stripes: 4, colour: "#b08050" },
    health: 5,
    brain: selector([
        when(touching("player"), commit(sequence([grab("player", #{ up: 0, hits: 3, hide: true }),
            repeat(3, sequence([play("eat", 1), harm(held(), 1, #{ grace: false })])), hurl(ahead(5))]))),
        when(near("player", 10), forever(chase("player"))),
        wander(3),
    ]),
    reactions: #{ released: sequence([play("spit", 0.4), wait(1.5)]) },
});`);
    within(5, || player().holder == the("l").id);
}

test("a like like swallows the player from sight, digests and spits", || {
    like_like();
    press("left jump");
    throughout(2.9, || player().hidden && distance(player(), the("l")) < 0.3);
    press("");
    within(0.3, || player().holder == ());
    expect(player().health == 3 && !player().hidden);
    within(0.1, || the("l").anim == "spit");
    wait(1);
    expect(distance(player(), the("l")) > 3);
});

test("a like like lets go at the third blow, and leaves time to get away", || {
    like_like();
    for health in [4, 3] {
        tap("strike");
        throughout(0.5, || player().hidden && the("l").health == health);
    }
    tap("strike");
    within(0.1, || player().holder == () && the("l").anim == "spit");
    expect(the("l").health == 2 && player().health == 5);
    throughout(1.5, || player().holder == ());
});

test("no blow ends a hold with no hits", || {
    duel();
    kind("c", `health: 9, brain: sequence([grab("player", #{ reach: 9, up: 0, hits: 0 }), idle()])`);
    for blow in 0..4 { wait(0.5); tap("strike"); }
    wait(0.1);
    expect(the("c").health == 5 && count("released") == 0);
});

test("released knows who got free and how, and comes before hurt", || {
    duel();
    kind("c", `brain: sequence([once(grab("player", #{ reach: 9, up: 0 })), idle()]), reactions: #{ hurt: wait(9),
        released: sequence([caused_by("strike"), wait(0.2), action("name", |me| me.say(me.other().kind))]) }`);
    wait(0.5);
    tap("strike");
    within(0.5, || said("player"));
});

for held in ["player", "b"] {
    test(`a holder that teleports past a wall takes ${held} along, and throws from there`, || {
        walled();
        kind("c", `brain: sequence([grab("${held}", #{ reach: 9 }), wait(0.3), teleport("far"), wait(0.3),
            teleport(home()), hurl(offset(home(), 2, 0)), idle()])`);
        kind("b", "brain: idle()");
        let body = || if held == "b" { the("b") } else { player() };
        wait(0.5);
        expect(body.call().holder == the("c").id && body.call().x == at("far").x && body.call().y < at("far").y - 0.5);
        wait(1.5);
        expect(count("released") == 1 && abs(body.call().x - at("c").x - 2) < 0.7);
    });
}

test("a holder that teleports into rock leaves the player behind", || {
    walled();
    kind("c", `body: #{ flies: true, phases: true }, brain: sequence([grab("player", #{ reach: 9 }), wait(0.3), teleport([8.5, 3]), idle()])`);
    kind("b", "");
    wait(1);
    expect(player().holder == () && player().x == at("c").x && the("c").x == 8.5);
});

test("a creature is sent where it fits, and nowhere else", || {
    walled();
    kind("c", `brain: sequence([invert(send_to("b", [8.5, 3])), invert(send_to("player", [8.5, 3])), send_to("b", "far"), idle()])`);
    kind("b", "brain: idle()");
    wait(0.5);
    expect(distance(the("b"), at("far")) == 0 && distance(player(), at("@")) == 0 && count("teleported") == 1);
});

test("a player in a shelter is not sent", || {
    room("@s.c\n####", #{ s: shelter(), c: "c" });
    kind("c", `brain: sequence([wait(0.2), selector([send_to("player", home()), say("safe")])])`);
    put_player("s");
    within(1, || said("safe"));
});

test("what is intangible neither hurts, nor is stomped, sensed or grabbed, nor presses a plate", || {
    room("..........\n..........\n..........\n@.p.k.c...\n##########", #{ p: plate("door"), k: "mark", c: "c" });
    kind("mark", `body: #{ intangible: true }, contact: #{ damage: 1, stomp: true }, brain: sequence([teleport([2.5, 4]), idle()])`);
    kind("c", `senses: #{ fov: 360 }, brain: selector([sees("mark"), grab("mark", #{ reach: 9 }),
        condition("listed", |me| me.bodies(9).len() > 1), sequence([blast(4, #{ everyone: true }), say("alone"), idle()])])`);
    wait(1);
    expect(said("alone") && !signalled("door") && !the("k").hidden);
    put_player(2.5, 2);
    wait(1);
    expect(count("hit") == 0 && count("stomped") == 0 && player().y == 4);
});

test("the player is put at coordinates or at a creature", || {
    duel();
    kind("c", "");
    put_player(5, 3.5);
    expect(player().x == 5 && player().y == 3.5);
    put_player([6.5, 4]);
    expect(player().x == 6.5 && player().y == 4);
    put_player(the("c"));
    expect(distance(player(), the("c")) == 0);
});
