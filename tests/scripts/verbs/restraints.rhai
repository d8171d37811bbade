// Slows, holds, leashes, stacks and parts, each as the enemy that needs it.
fn kind(name, fields) { script(`personality("${name}", #{ ${fields} });`); }
fn hall(floor, legend) {
    let tiles = "##############################\n";
    for row in 0..7 { tiles += "#............................#\n"; }
    room(`${tiles}#${floor}#` + "\n##############################", legend);
}
fn duel() { hall("..@.......c.................", #{ c: "c" }); }
fn tiles_run(seconds) { let from = player().x; hold("right", seconds); player().x - from }

test("a leech that has latched on slows the player until it is shaken off", || {
    hall("@c..........................", #{ c: "leech" });
    kind("leech", `health: 1, body: #{ flies: true },
        brain: parallel([attach(offset("player", 0, -0.5)), forever(slow("player", 0.4, 0.1))])`);
    hold("right", 0.5);
    let slowed = tiles_run(0.5);
    expect(abs(player().pace - 0.4) < 0.001);
    harm("c", 1);
    hold("right", 0.6);
    expect(player().pace == 1 && abs(slowed / tiles_run(0.5) - 0.4) < 0.02);
});

test("a web stops a running player at once, and leaves the jump as high", || {
    duel();
    kind("c", `brain: when(touching("player"), slow("player", 0.05, 5))`);
    press("right");
    within(3, || player().pace < 1);
    wait(0.5);
    expect(player().x < at("c").x + 0.5);
    press("jump");
    within(1, || player().y < at("@").y - 2);
});

for brain in [`walk("right")`, `move_to("m")`, `steer(4, 0)`, `glide("m", 4)`, `charge("m", 4)`] {
    for body in ["", "clings: true", "flies: true, phases: true"] {
        test(`a slow halves ${brain} of a body with { ${body} } and then wears off`, || {
            hall("@.c.......................m.", #{ c: "c", m: marker("m") });
            kind("c", `body: #{ speed: 4, ${body} }, brain: parallel([${brain},
                sequence([delay(0.5), slow(itself(), 0.5, 1), slow(itself(), 0.9, 9)])])`);
            wait(0.5);
            for speed in [2, 4] {
                let from = the("c").x;
                wait(1);
                expect(abs(the("c").x - from - speed) < 0.2);
            }
        });
    }
}

test("an ogre carries the player off and throws them where it aims, whatever keys are held", || {
    hall("..@.......c...............m.", #{ c: "ogre", m: marker("pit") });
    kind("ogre", `brain: sequence([chase("player"), grab("player"), turn(#{ to: "right" }),
        optional(timeout(2, walk("ahead"))), hurl("pit"), idle()])`);
    within(3, || player().holder == the("c").id);
    press("left jump");
    wait(0.2);
    throughout(1.5, || abs(player().x - the("c").x) < 0.01 && player().y < the("c").y - 0.5);
    within(1, || count("hurled") == 1 && player().holder == ());
    within(2, || player().y == at("m").y);
    expect(abs(player().x - at("m").x) < 0.6);
    let landed = player().x;
    within(1, || player().x < landed - 1);
});

test("a player who is swallowed can strike their way out", || {
    duel();
    set("player.strike_damage", 1);
    kind("c", `brain: sequence([chase("player"), grab("player", #{ up: 0 }), idle()]), reactions: #{ hurt: wait(5) }`);
    within(3, || player().holder != ());
    wait(0.2);
    let held = player().x;
    hold("right", 0.5);
    expect(player().x == held);
    tap("strike");
    within(0.2, || player().holder == ());
    expect(tiles_run(0.5) > 1);
});

test("a brute picks up a bomb and throws it at the player, and it goes off on landing", || {
    hall("..@...........c....b........", #{ c: "brute", b: "bomb" });
    kind("brute", `brain: sequence([chase("bomb"), grab("bomb"), wait(0.5), hurl("player"), idle()])`);
    kind("bomb", `body: #{ weight: 50 }, brain: sequence([wait_until(knows(holder())),
        wait_until(condition("landed", |me| me.has_footing)), blast(2), vanish()])`);
    within(3, || the("b").holder == the("c").id);
    within(3, || player().health == 2);
    expect(!the("b").alive);
});

for ending in ["release()", "harm(itself(), 1)", "stun(itself(), 1)", "die()", "vanish()", "push(held(), 0, 0)", `send_to(held(), offset(itself(), 0, -2))`] {
    test(`a held creature falls and walks on after ${ending}`, || {
        room("############\n#.......#..#\n#.......#..#\n#.......#..#\n#@..cb..#.m#\n############", #{ c: "c", b: "b", m: marker("far") });
        kind("c", `brain: sequence([once(grab("b", #{ up: 2 })), wait(0.5), ${ending}, idle()])`);
        kind("b", `brain: walk("left")`);
        wait(0.3);
        expect(the("b").y == at("c").y - 2 && the("b").x == at("c").x);
        within(0.3, || the("b").holder == () && count("released") == 1);
        within(2, || the("b").y == at("c").y && the("b").x < at("c").x - 1);
    });
}

test("nothing is grabbed from afar, through a wall or out of another's hands", || {
    room("##########\n#........#\n#.#......#\n#@#a.b.c.#\n##########", #{ a: "a", b: "b", c: "c" });
    kind("a", `brain: selector([grab("player", #{ reach: 9 }), grab("c"), sequence([grab("b", #{ reach: 3 }), idle()])])`);
    kind("b", `brain: grab("a", #{ reach: 3 })`);
    kind("c", `brain: grab("b", #{ reach: 9 })`);
    wait(1);
    expect(count("grabbed") == 1 && the("b").holder == the("a").id);
});

for brain in [`charge("player", 20)`, `chase("player")`, `walk("left")`, `steer(-100, 0)`, `hop(-8, 2)`, `pounce("player")`, "wander(12)", `push(itself(), -60, -20)`] {
    for body in ["", "flies: true", "clings: true", "flies: true, phases: true", "flies: true, acceleration: 30"] {
        test(`a hound with { ${body} } gets to the end of its chain by ${brain}, and home again`, || {
            duel();
            kind("c", `body: #{ leash: 3.3, ${body} }, brain: sequence([
                optional(timeout(4, forever(${brain}))), move_to(home()), say("home"), idle()])`);
            let farthest = 0.0;
            for tick in 0..240 {
                wait(1.0 / 60);
                farthest = max(farthest, distance(the("c"), at("c")));
            }
            expect(farthest > 2 && farthest < 3.31);
            within(3, || said("home"));
            expect(count("link_failed") == 0);
        });
    }
}

test("a chase fails at the end of a leash, where the body stands still", || {
    duel();
    kind("c", `body: #{ leash: 3.3 }, brain: selector([chase("player"), say("grr")])`);
    within(2, || said("grr"));
    let end = the("c").x;
    throughout(2, || the("c").x == end);
});

test("a walk turns at the end of a leash, and a charge ends there", || {
    hall("@.......c.........d.........", #{ c: "c", d: "d" });
    kind("c", `body: #{ leash: 2 }, brain: walk("left")`);
    kind("d", `body: #{ leash: 2 }, brain: sequence([charge("player", 20), say("clank"), idle()])`);
    within(0.3, || said("clank"));
    within(3, || the("c").x > at("c").x + 1.9);
});

test("a hound that a post summons is dragged along by it, and is free once it dies", || {
    duel();
    kind("c", `body: #{ speed: 2 }, brain: sequence([summon("hound"), walk("right")])`);
    kind("hound", `body: #{ leash: 3 }, contact: #{ damage: 1 }, brain: chase("player")`);
    wait(0.1);
    throughout(5, || distance(the("hound"), the("c")) < 3.05);
    expect(the("hound").x > at("c").x + 6);
    harm("c", 9);
    within(6, || player().health == 2);
});

fn cactus() {
    kind("segment", `body: #{ width: 1, height: 1, speed: 2, platform: true }, brain: selector([
        when(condition("lowest", |me| me.solid(offset(itself(), 0, 0.1))), walk("ahead")), idle()])`);
}

test("a cactus walks as one stack, and closes up when a segment is knocked out", || {
    room("##############\n#...d........#\n#...c........#\n#...b........#\n#@..a........#\n##############",
        #{ a: "segment", b: "segment", c: "segment", d: "segment" });
    cactus();
    wait(1);
    expect(the("a").x > at("a").x + 1.5);
    throughout(4, || abs(the("d").x - the("a").x) < 0.1 && the("d").y == the("a").y - 3);
    harm("b", 9);
    within(1, || the("d").y == the("a").y - 2);
    harm("a", 9);
    within(1, || the("c").y == at("a").y && the("d").y == at("a").y - 1);
    let from = the("d").x;
    within(2, || abs(the("d").x - from) > 1 && the("d").y == at("a").y - 1);
});

test("a walker on a raft turns at its ends, and a hunter gets off it", || {
    room("################\n#..............#\n#.......wh.....#\n#..............#\n#@......r......#\n################",
        #{ r: "raft", w: "w", h: "h" });
    kind("raft", `body: #{ width: 3, height: 1, platform: true }, brain: idle()`);
    kind("w", `brain: walk("left")`);
    kind("h", `brain: sequence([delay(2), chase("player"), say("got you"), idle()])`);
    wait(0.5);
    throughout(1, || the("h").y == at("r").y - 1);
    throughout(4, || the("w").y == at("r").y - 1);
    expect(said("got you"));
});

for ending in [["die()", "died"], ["vanish()", "vanished"]] {
    test(`bound parts, and theirs, follow their maker into ${ending[0]}`, || {
        duel();
        kind("c", `brain: sequence([summon("arm", #{ bound: true }), summon("loose"), wait(1), become("husk")])`);
        kind("husk", `brain: sequence([wait(1), ${ending[0]}])`);
        kind("arm", `brain: sequence([summon("hand", #{ bound: true }), idle()])`);
        kind("hand", "brain: idle()");
        kind("loose", "brain: idle()");
        wait(0.1);
        throughout(1.8, || the("hand").alive && the("hand").summoner == the("arm").id);
        within(0.3, || !the("c").alive);
        expect(!the("arm").alive && !the("hand").alive && the("loose").alive && count(ending[1]) == 3);
    });
}

test("a queen heals only her own brood", || {
    hall("..@.......c..d..............", #{ c: "queen", d: "other" });
    kind("grub", `health: 5, brain: sequence([harm(itself(), 3), idle()])`);
    kind("other", `brain: sequence([summon("grub"), idle()])`);
    kind("queen", `brain: sequence([summon("grub"), wait(0.2), action("tend", |me| {
        for body in me.bodies(20) { if body.summoner == me.id { me.heal(body, 9); } }
    }), idle()])`);
    wait(0.5);
    expect(every("grub").map(|grub| grub.health) == [5, 2] && the("c").summoner == ());
});

for way in [["left", -1], ["right", 1]] {
    test(`a cloud lobs an egg to the ${way[0]}, which walks on once it lands`, || {
        hall("@.............c.............", #{ c: "c" });
        kind("c", `brain: sequence([summon("egg", #{ facing: "${way[0]}", forward: 8, up: 14 }), idle()])`);
        kind("egg", `body: #{ speed: 1 }, brain: walk("ahead")`);
        within(0.5, || the("egg").y < at("c").y - 1);
        within(1, || the("egg").y == at("c").y);
        expect((the("egg").x - at("c").x) * way[1] > 2.5);
        within(2, || the("egg").anim == "run" && the("egg").facing == way[1]);
    });
}

test("a skeleton that is killed gets up at its post three seconds later", || {
    duel();
    kind("c", `brain: walk("right"), reactions: #{ dying: become("grave") }`);
    kind("grave", `look: #{ hidden: true }, brain: sequence([wait(3), teleport(home()), become("c")])`);
    for death in 0..2 {
        wait(1);
        harm("c", 9);
        wait(0.1);
        throughout(2.8, || every("c").len() == 0);
        within(0.2, || every("c").len() == 1);
        expect(the("c").health == 3 && distance(the("c"), at("c")) < 0.1);
    }
});

for row in [["", 2, 3], ["everyone: true", 2, 2], ["everyone: true, grace: false", 1, 1]] {
    test(`two blasts with { ${row[0]} }`, || {
        hall("..@.c.b.....................", #{ c: "c", b: "b" });
        kind("c", `brain: sequence([blast(4, #{ ${row[0]} }), blast(4, #{ ${row[0]} }), idle()])`);
        kind("b", "brain: idle()");
        wait(0.1);
        expect([player().health, the("b").health, the("c").health] == [row[1], row[2], 3]);
    });
}

test("a bomb opens a cracked wall", || {
    room("############\n#......G...#\n#@..b.cG...#\n############", #{ b: "bomb", c: "crack", G: gate("wall") });
    kind("bomb", `brain: sequence([wait(2), blast(2, #{ everyone: true }), vanish()])`);
    kind("crack", `health: 1, body: #{ stuns: false }, reactions: #{ dying: sequence([signal("wall", true), vanish()]) }`);
    throughout(1.9, || !signalled("wall"));
    press("right");
    within(3, || player().x > at("G").x + 1);
});

test("a descendant drops an inherited reaction with ()", || {
    duel();
    kind("base", `brain: walk("left"), reactions: #{ touched: say("boo") }`);
    kind("c", `extends: "base", reactions: #{ touched: () }`);
    within(3, || the("c").x < player().x);
    expect(!said("boo"));
});

test("a test can list the shots in flight, which stones are not", || {
    duel();
    kind("c", `brain: sequence([shoot("player", #{ count: 3, spread: 10, speed: 5 }), idle()])`);
    tap("throw up");
    expect(shots().len() == 0);
    within(1, || shots().len() == 3);
    expect(shots().all(|shot| shot.by == the("c").id && shot.vx < -4.8 && distance(shot, the("c")) < 1.5));
});
