fn kind(name, fields) { script(`personality("${name}", #{ ${fields} });`); }
fn once_then_rest(node) { `brain: sequence([selector([sequence([${node}, say("yes")]), say("no")]), idle()])` }
fn shelf() {
    room(`
        ####################
        #@#................#
        ###................#
        #..................#
        #.......#..........#
        #.......#..c...a...#
        #.......########...#
        #..b...............#
        ####################
    `, #{ c: "c", a: marker("a"), b: marker("b") });
}
fn flat() { room("#@############################\n" + "##...........................#\n" + "##...........................#\n"
    + "##...........................#\n" + "##...........................#\n" + "##...........................#\n"
    + "##.c......................a..#\n##############################", #{ c: "c", a: marker("a") }); }

test("a walk turns at walls and ledges", || {
    shelf();
    kind("c", `brain: walk("right")`);
    within(3, || the("c").facing == -1 && the("c").x > 15);
    within(3, || the("c").facing == 1 && the("c").x < 10);
    throughout(6, || the("c").y == 6);
});

test("a walk may fall", || {
    shelf();
    kind("c", `brain: walk("right", #{ ledges: "fall" })`);
    within(3, || the("c").y == 8);
    within(3, || the("c").facing == -1);
});

for row in [["right", "ledges", 15.0, 16.0, "ledge_ahead"], ["left", "walls", 9.0, 9.6, "wall_ahead"]] {
    test(`a walk succeeds where it stops at ${row[1]}`, || {
        shelf();
        kind("c", once_then_rest(`invert(${row[4]}()), walk("${row[0]}", #{ ${row[1]}: "stop" }), ${row[4]}()`));
        within(3, || said("yes"));
        expect(the("c").x > row[2] && the("c").x < row[3] && the("c").y == 6);
    });
}

test("pace scales a walk, and back is the other way", || {
    flat();
    kind("c", `body: #{ speed: 4 }, brain: sequence([turn(#{ to: "left" }), walk("back", #{ pace: 0.5 })])`);
    wait(3);
    expect(abs(the("c").x - 9.5) < 0.2);
});

test("a walk goes over slopes without turning", || {
    room("#@############\n##...........#\n##....../#\\..#\n##.c.../###\\.#\n##############", #{ c: "c" });
    kind("c", `brain: walk("right")`);
    within(4, || the("c").x > 12 || the("c").facing == -1);
    expect(the("c").x > 12);
});

test("steer holds a velocity whatever the body's speed, and ends at a wall", || {
    flat();
    kind("c", "body: #{ speed: 1 }, " + once_then_rest("steer(12, -5)"));
    wait(1);
    expect(abs(the("c").x - 15.5) < 0.3 && the("c").y == 7);
    within(2, || said("yes"));
    expect(the("c").x > 28);
});

test("a flyer is steered both ways, and along a curve from a closure", || {
    flat();
    kind("c", `body: #{ flies: true, height: 0.5 }, brain: action("weave", |me| { me.steer(3, -3 * cos(me.time * 2)); RUNNING })`);
    within(1, || the("c").y < 5.7);
    within(1.5, || the("c").y > 6.8);
});

for row in [[0, 2], [4, 1], [7, 3.5], [-1, 0.5]] {
    test(`hop ${row}`, || {
        flat();
        kind("c", once_then_rest(`hop(${row[0]}, ${row[1]})`));
        let top = 7.0;
        while !said("yes") && now() < 3 {
            wait(1.0 / 60);
            top = min(top, the("c").y);
        }
        expect(abs(7 - top - row[1]) < 0.05 && abs(the("c").x - 3.5 - row[0]) < 0.05 && the("c").y == 7);
    });
}

test("a teleport arrives at once", || {
    shelf();
    kind("c", once_then_rest(`teleport("b")`));
    within(0.05, || said("yes") && distance(the("c"), at("b")) == 0);
});

test("a teleport fails where the body does not fit", || {
    shelf();
    kind("c", once_then_rest(`solid([8.5, 5.5]), invert(solid("b")), invert(teleport([8.5, 5.5]))`));
    within(0.05, || said("yes"));
    expect(distance(the("c"), at("c")) == 0);
});

for node in [`optional(timeout(0.3, walk("left")))`, "optional(timeout(0.2, steer(30, 0)))", "hop(6, 2)",
    "optional(timeout(0.1, hop(3, 3)))", "teleport([17.3, 2.2])", "push(itself(), 9, -14)"] {
    test(`move_to works after ${node}`, || {
        shelf();
        kind("c", once_then_rest(`${node}, move_to("b")`));
        within(10, || said("yes"));
        expect(distance(the("c"), at("b")) < 0.1 && count("link_failed") == 0);
    });
}

test("a body that phases goes straight through walls, and vanishes outside the room", || {
    shelf();
    kind("c", "body: #{ flies: true, phases: true }, " + once_then_rest(`move_to("b"), say("there"), steer(-5, 0)`));
    within(3, || said("there"));
    within(2, || the("c").x < -2.5);
    within(0.2, || every("c").is_empty());
    expect(count("died") == 0);
});

test("faced_by follows the player's facing", || {
    room("#########\n#.@...c.#\n#########", #{ c: "c" });
    kind("c", `brain: selector([when(faced_by("player"), idle()), wait(99)])`);
    within(0.1, || the("c").node == "idle");
    tap("left");
    within(0.1, || the("c").node == "wait");
});

test("a push is divided by weight", || {
    room("#@####################\n##...................#\n##.l.................#\n######################\n##...................#\n##.h.................#\n######################", #{ l: "l", h: "h" });
    kind("l", once_then_rest("push(itself(), 12, 0)"));
    kind("h", "body: #{ weight: 4 }, " + once_then_rest("push(itself(), 12, 0)"));
    wait(2.0 / 60);
    expect(abs((the("l").x - 3.5) / (the("h").x - 3.5) - 4) < 1);
});

test("a pack with spacing does not stack", || {
    room("#@##################\n##.................#\n##.1.2.3.....a.....#\n####################", #{ "1": "c", "2": "c", "3": "c", a: marker("a") });
    kind("c", "body: #{ spacing: 1 }, " + once_then_rest(`move_to("a")`));
    wait(6);
    throughout(2, || distance(the("1"), the("2")) >= 0.95 && distance(the("2"), the("3")) >= 0.95 && distance(the("1"), the("3")) >= 0.95);
    expect(distance(the("2"), at("a")) < 3);
});

for row in [[`above([12, 5.9], 1)`, false], [`below([12, 3], 1)`, true], [`below([14, 3], 1)`, false],
    [`above([11.5, 8], 1)`, false], [`above([18.9, 6.1], 8)`, true], [`level_with("a", 0.1)`, true],
    [`level_with([3, 6], 1)`, false], [`level_with([13, 4], 1)`, false]] {
    test(`${row[0]} is ${row[1]}`, || {
        shelf();
        kind("c", once_then_rest(row[0]));
        within(0.1, || said(if row[1] { "yes" } else { "no" }));
    });
}

test("a glide goes straight through the air, and fails at a wall", || {
    flat();
    kind("c", once_then_rest(`glide(offset(home(), 4, -3), 5), say("there"), glide([5, -9], 20)`));
    wait(0.5);
    expect(abs(the("c").x - 5.5) < 0.1 && abs(the("c").y - 5.5) < 0.1);
    within(0.6, || said("there"));
    within(3, || said("no"));
    within(1, || the("c").y == 7);
});

test("what is attached keeps its place while the player runs and jumps", || {
    room("##############\n#............#\n#............#\n#............#\n#............#\n#............#\n#............#\n#.@...c......#\n##############", #{ c: "c" });
    kind("c", `body: #{ height: 0.5 }, brain: attach(offset("player", 0, -1))`);
    wait(0.1);
    press("right jump");
    throughout(1, || abs(the("c").x - player().x) < 0.05 && abs(player().y - the("c").y - 1) < 0.4);
});

test("delay leaves a move beside it running", || {
    flat();
    kind("c", `brain: parallel([steer(4, 0), delay(9)])`);
    within(1.1, || the("c").x > 7.4);
});

test("a charge goes on past its target until it meets terrain", || {
    flat();
    kind("c", once_then_rest(`charge(offset(home(), 2, -1), 20)`));
    within(1, || said("yes"));
    expect(abs(the("c").y - 1.9) < 0.2 && abs(the("c").x - 13.7) < 0.7);
});

test("wait_until holds a sequence up, and between lies between", || {
    flat();
    kind("c", once_then_rest(`wait_until(signalled("go")), teleport(between(home(), "a", 0.5)), signal("go", false)`));
    throughout(1, || !said("yes") && !said("no"));
    signal("go", true);
    within(0.1, || said("yes") && the("c").x == 15);
});
