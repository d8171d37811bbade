fn kind(name, fields) { script(`personality("${name}", #{ ${fields} });`); }
fn hall() { room("############\n#..........#\n#..........#\n#..........#\n#..........#\n#.@.....c..#\n############", #{ c: "c" }); }
fn drop() { room("#######\n#.....#\n#..@..#\n#.....#\n#.....#\n#.....#\n#.....#\n#.....#\n#..c..#\n#######", #{ c: "c" }); }

test("contact harms once in each grace, and touched runs once in each overlap", || {
    hall();
    kind("c", `contact: #{ damage: 1 }, brain: walk("left"), reactions: #{ touched: say("boo") }`);
    within(3, || player().health == 2);
    throughout(0.5, || player().health == 2);
    expect(count("say") == 1);
});

test("a body with no contact passes through the player", || {
    hall();
    kind("c", `brain: walk("left")`);
    throughout(4, || player().health == 3);
});

test("contact harms a creature that is its prey, and no other", || {
    room("##########\n#@#......#\n###.p.q.c#\n##########", #{ c: "c", p: "p", q: "q" });
    kind("p", "health: 5, brain: idle()");
    kind("q", "health: 5, brain: idle()");
    kind("c", `relations: #{ prey: ["p"] }, contact: #{ damage: 2 }, brain: walk("left", #{ walls: "stop" })`);
    within(3, || the("p").health == 3);
    expect(the("q").health == 5);
});

for bounce in [1, 3, 5] {
    test(`a stomp takes one health and throws the player up ${bounce}`, || {
        drop();
        kind("c", `health: 2, body: #{ height: 1 }, contact: #{ damage: 1, stomp: true, bounce: ${bounce} }, brain: idle()`);
        within(2, || count("stomped") == 1);
        let top = player().y;
        for tick in 0..60 {
            if count("stomped") == 1 { top = min(top, player().y); }
            wait(1.0 / 60);
        }
        expect(abs(at("c").y - 1 - top - bounce) < 0.15);
        within(2, || !the("c").alive);
        expect(player().health == 3);
    });
}

test("a stomped reaction runs in place of the harm, and other() is the player", || {
    drop();
    kind("c", `health: 1, contact: #{ stomp: true }, brain: idle(), reactions: #{ stomped: harm(other(), 2) }`);
    within(2, || player().health == 1);
    expect(the("c").health == 1);
});

test("coming down on a body that cannot be stomped hurts", || {
    drop();
    kind("c", `contact: #{ damage: 1 }, brain: idle()`);
    within(2, || player().health == 2);
    expect(count("stomped") == 0);
});

test("walking into a body that can be stomped hurts", || {
    hall();
    kind("c", `contact: #{ damage: 1, stomp: true }, brain: idle()`);
    press("right");
    within(2, || player().health == 2);
    expect(count("stomped") == 0);
});

test("a shield on top stops a stomp", || {
    drop();
    kind("c", `health: 1, contact: #{ stomp: true }, brain: shielded("top", idle()), reactions: #{ blocked: say("ha") }`);
    within(2, || said("ha"));
    expect(the("c").alive && count("stomped") == 0 && count("blocked") == 1);
});

for row in [["front", "left", true], ["front", "right", false], ["back", "right", true], ["back", "left", false],
    ["all", "right", true], ["top", "left", false]] {
    for key in ["throw", "strike"] {
        test(`a ${row[0]} shield on one facing ${row[1]} against ${key}`, || {
            room("########\n#......#\n#......#\n#.@c...#\n########", #{ c: creature("c", #{ facing: row[1] }) });
            set("player.strike_damage", 1);
            kind("c", `health: 2, body: #{ height: 1.6 }, brain: shielded("${row[0]}", idle())`);
            wait(0.1);
            tap(key);
            wait(0.3);
            expect((count("blocked") == 1) == row[2]);
            expect((the("c").stunned || the("c").health == 1) != row[2]);
        });
    }
}

test("the player has no blow until it is turned on", || {
    room("######\n#....#\n#.@c.#\n######", #{ c: "c" });
    kind("c", "health: 1, brain: idle()");
    tap("strike");
    throughout(0.5, || the("c").alive);
});

test("used runs within a tile, and no farther", || {
    hall();
    kind("c", `brain: idle(), reactions: #{ used: say("hello") }`);
    tap("use");
    throughout(0.2, || !said("hello"));
    press("right");
    within(2, || player().x > 7.2);
    press("");
    tap("use");
    within(0.1, || said("hello"));
});

test("a platform carries the player sideways and up", || {
    room("############\n#..........#\n#..........#\n#..........#\n#.@........#\n#..........#\n#.c........#\n#..........#\n############", #{ c: "c" });
    kind("c", `contact: #{ damage: 1 }, body: #{ width: 2, height: 1, flies: true, platform: true },
        brain: sequence([wait(1), optional(timeout(1, steer(4, -2))), idle()])`);
    wait(2.5);
    expect(abs(the("c").x - 6.5) < 0.2 && abs(player().x - the("c").x) < 0.01);
    expect(player().y == the("c").y - 1 && player().health == 3);
});

test("a stone does not stun a body that says so", || {
    room("########\n#......#\n#.@.c..#\n########", #{ c: "c" });
    kind("c", "body: #{ stuns: false, height: 1.6 }, brain: idle()");
    tap("throw");
    throughout(1, || !the("c").stunned);
});

test("what is hidden is never touched, sensed or hit", || {
    room("########\n#......#\n#.@c.w.#\n########", #{ c: "c", w: creature("w", #{ facing: "left" }) });
    set("player.strike_damage", 1);
    kind("c", `health: 1, look: #{ hidden: true }, contact: #{ damage: 1 }, brain: idle(), reactions: #{ touched: say("no") }`);
    kind("w", `relations: #{ prey: ["c"] }, brain: selector([when(knows(prey()), say("no")), idle()])`);
    tap("strike");
    tap("throw");
    hold("right", 0.5);
    expect(the("c").alive && !the("c").stunned && player().health == 3 && !said("no"));
});

test("what has just changed spares the player who touched it, for a moment", || {
    hall();
    kind("biter", "contact: #{ damage: 1 }, body: #{ width: 3 }, brain: idle()");
    kind("c", `brain: walk("left"), reactions: #{ touched: become("biter") }`);
    within(3, || the("c").kind == "biter");
    throughout(0.2, || player().health == 3);
    within(0.1, || player().health == 2);
});

for key in ["throw", "strike"] {
    test(`caused_by tells a stone from a blow, on ${key}`, || {
        room("########\n#......#\n#......#\n#.@c...#\n########", #{ c: "c" });
        set("player.strike_damage", 1);
        kind("c", `health: 1, body: #{ height: 1.6 }, brain: shielded("all", idle()),
            reactions: #{ blocked: when(caused_by("stone"), harm(itself(), 1)) }`);
        wait(0.1);
        tap(key);
        wait(0.3);
        expect(the("c").alive == (key == "strike"));
    });
}

test("touching holds only during an overlap, and a drain takes no grace", || {
    hall();
    kind("c", `brain: selector([when(touching("player"), sequence([harm("player", 1, #{ grace: false }), wait(0.2)])), walk("left")])`);
    within(3, || player().health == 2);
    expect(distance(the("c"), player()) < 1);
    within(0.25, || player().health == 1);
});

test("a blast hits all round, but not through a wall or beyond its reach", || {
    room("##############\n#.....#......#\n#@#..1#c.2..3#\n##############", #{ c: "c", "1": "p", "2": "p", "3": "p" });
    kind("p", `brain: idle(), reactions: #{ hurt: when(caused_by("blast"), say("boom")) }`);
    kind("c", `relations: #{ prey: ["p"] }, brain: sequence([wait(0.1), blast(3, #{ damage: 2 }), vanish()])`);
    wait(0.2);
    expect(the("1").health == 3 && the("2").health == 1 && the("3").health == 3 && said("boom"));
});

fn lane(row, legend) {
    let air = "#............................#\n";
    let rock = "##############################";
    room(rock + "\n" + air + air + air + air + air + `#${row}#` + "\n" + rock, legend);
}

for speed in [2.5, 5, 7, 10, 12] {
    for height in [0.5, 0.7, 0.9] {
        test(`coming down from a hit is no stomp, at speed ${speed} and height ${height}`, || {
            lane("............@.c.............", #{ c: "c" });
            kind("c", `health: 1, body: #{ speed: ${speed}, height: ${height} }, contact: #{ damage: 1, stomp: true },
                brain: walk("left")`);
            within(1, || player().health == 2);
            throughout(1, || player().health == 2 && count("stomped") == 0 && the("c").alive);
        });
    }
}

test("a jump after a hit is a stomp, even within the grace", || {
    lane("............@.c.............", #{ c: "c" });
    set("combat.player_grace", 10);
    set("combat.knock", 0);
    kind("c", `health: 1, contact: #{ damage: 1, stomp: true }, brain: sequence([glide("player", 9), idle()])`);
    within(1, || player().health == 2);
    throughout(0.8, || the("c").alive);
    hold("jump", 0.3);
    within(1, || count("stomped") == 1 && !the("c").alive);
});

test("blocked runs for a stone that comes just after a blow", || {
    lane(".............@c.............", #{ c: "c" });
    set("player.strike_damage", 1);
    kind("c", `body: #{ height: 2 }, brain: shielded("all", idle()), reactions: #{ blocked: when(caused_by("stone"), say("stone")) }`);
    wait(0.1);
    tap("strike");
    tap("throw");
    within(0.15, || said("stone"));
    expect(count("blocked") == 2);
});

test("blocked runs for each attacker, five times a second", || {
    lane("@...........aca.............", #{ a: "a", c: "c" });
    kind("a", `body: #{ width: 2 }, relations: #{ prey: ["c"] }, contact: #{ damage: 1 }, brain: idle()`);
    kind("c", `brain: shielded("all", idle())`);
    wait(1);
    expect(count("blocked") == 10);
});

test("blocked tells two causes apart on one tick", || {
    lane("@...........ac..............", #{ a: "a", c: "c" });
    kind("a", `body: #{ width: 2 }, relations: #{ prey: ["c"] }, contact: #{ damage: 1 }, brain: forever(blast(3))`);
    kind("c", `brain: shielded("all", idle()), reactions: #{ blocked: selector([when(caused_by("blast"), say("blast")), say("touch")]) }`);
    within(0.15, || said("blast") && said("touch"));
});

test("hurt runs for each of two causes on one tick", || {
    lane("@...........ac..............", #{ a: "a", c: "c" });
    kind("a", `relations: #{ prey: ["c"] }, brain: sequence([wait(0.2), harm("c", 1), blast(3, #{ grace: false }), idle()])`);
    kind("c", `health: 5, brain: idle(), reactions: #{ hurt: selector([when(caused_by("blast"), say("blast")), say("other")]) }`);
    wait(0.5);
    expect(the("c").health == 3 && said("blast") && said("other") && count("say") == 2);
});

for row in [["left", false], ["right", true]] {
    test(`behind, for one that faces ${row[0]}`, || {
        lane("..@.......c.................", #{ c: creature("c", #{ facing: row[0] }) });
        kind("c", `brain: when(behind("player"), say("behind"))`);
        wait(0.1);
        expect(said("behind") == row[1]);
    });
}

for row in [["2", false], ["2, #{ any_height: true }", true], ["1.5, #{ any_height: true }", false]] {
    test(`near the player by ${row[0]}, through a floor`, || {
        room("#####\n#..c#\n#####\n#...#\n#...#\n#@..#\n#####", #{ c: "c" });
        kind("c", `brain: when(near("player", ${row[0]}), say("near"))`);
        wait(0.1);
        expect(said("near") == row[1]);
    });
}
