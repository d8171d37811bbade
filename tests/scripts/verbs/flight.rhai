// Flyers with inertia, level knock-back, and sliding along terrain.
fn kind(name, fields) { script(`personality("${name}", #{ ${fields} });`); }
fn hall(air, floor) {
    let gap = "#............................#\n";
    let lid = "##############################";
    room(lid + "\n" + gap + gap + `#${air}#` + "\n" + gap + gap + `#${floor}#` + "\n" + lid, #{ c: "c", m: marker("m") });
}
fn aloft() { hall("....c...............m.......", "@..........................."); }
fn tiles_flown(seconds) { let from = the("c").x; wait(seconds); the("c").x - from }

fn vengefly() {
    room(`
        ##########################
        #........................#
        #........................#
        #.........#..............#
        #.........#........v.....#
        #.........#..............#
        #..@......#...n.........f#
        ##########################
    `, #{ v: "vengefly", n: marker("near"), f: marker("far") });
    set("player.strike_damage", 1);
    script(`
personality("vengefly", #{
    body: #{ width: 0.8, height: 0.7, speed: 5, flies: true, acceleration: 10, hovers: true },
    senses: #{ range: 8, fov: 360 },
    look: #{ wings: 1, legs: 0 },
    health: 2,
    contact: #{ damage: 1 },
    brain: selector([
        when(sees("player"), commit(sequence([face("player"), play("howl", 0.6), forever(chase("player"))]))),
        wander(1.5, #{ pace: 0.2 }),
    ]),
});`);
}

test("a vengefly drifts, shrieks and flies round the wall", || {
    vengefly();
    throughout(3, || distance(the("v"), at("v")) < 2.5 && the("v").anim != "howl");
    put_player("near");
    within(1, || the("v").anim == "howl");
    put_player("@");
    within(8, || player().health == 2);
    expect(count("link_failed") == 0);
});

test("a vengefly overshoots a player who dodges", || {
    vengefly();
    put_player("near");
    within(3, || the("v").node == "chase");
    wait(0.6);
    let x = the("v").x;
    put_player("far");
    within(0.5, || the("v").x < x - 0.7);
    within(4, || player().health == 2);
});

test("a vengefly is knocked back level, comes again and dies in two", || {
    vengefly();
    put_player("near");
    within(4, || distance(the("v"), player()) < 1.7);
    tap("strike");
    let hit = the("v");
    throughout(0.2, || the("v").health == 1 && the("v").y == hit.y);
    expect(the("v").x > hit.x + 1);
    within(4, || distance(the("v"), player()) < 1.7);
    tap("strike");
    expect(!the("v").alive);
});

test("a flyer that hovers stays up when it is pushed, and falls when it is stunned", || {
    aloft();
    kind("c", `body: #{ flies: true, hovers: true }, brain: sequence([push(itself(), 9, 0), steer(0, 0)]),
        reactions: #{ hurt: stun(itself(), 1) }`);
    throughout(0.5, || the("c").y == at("c").y);
    harm("c", 1);
    within(1, || the("c").y == at("@").y);
});

for brain in [`steer(4, 0)`, `walk("right")`, `glide("m", 4)`, `charge("m", 4)`, `move_to("m")`] {
    for body in ["", "phases: true"] {
        test(`${brain} of a flyer with { ${body} } takes a second to get up to speed, and one to stop`, || {
            aloft();
            kind("c", `body: #{ speed: 4, flies: true, acceleration: 4, ${body} },
                brain: sequence([optional(timeout(2, ${brain})), idle()])`);
            for tiles in [2, 4, 2, 0] { expect(abs(tiles_flown(1) - tiles) < 0.15); }
        });
    }
}

for brain in [`glide("m", 9)`, `move_to("m")`] {
    for body in ["acceleration: 0.5", "acceleration: 20", "acceleration: 20, phases: true", "acceleration: 10000"] {
        test(`${brain} of a flyer with { ${body} } that is going the wrong way ends at rest on the spot`, || {
            hall("....c.......................", "@...................m.......");
            kind("c", `body: #{ flies: true, ${body} },
                brain: sequence([optional(timeout(0.3, steer(-5, -3))), ${brain}, say("there"), idle()])`);
            within(16, || said("there"));
            throughout(0.5, || distance(the("c"), at("m")) < 0.02);
        });
    }
}

for ending in [`charge(offset(itself(), 3, 3), 9)`, `steer(0, 9)`, `invert(glide(offset(itself(), 0, 9), 9))`] {
    test(`${ending} of a flyer with inertia ends at the floor, and not at the ceiling that it drifts into first`, || {
        aloft();
        kind("c", `body: #{ flies: true, acceleration: 20 }, brain: sequence([
            optional(timeout(0.25, steer(0, -9))), ${ending}, say("down"), idle()])`);
        within(3, || said("down"));
        expect(the("c").y == at("@").y);
    });
}

for brain in [`forever(steer(-3, 3))`, `steer(-3, 3)`, `action("a", |me| { me.steer(-3, 3); RUNNING })`,
    `action("a", |me| me.steer(-3, 3))`, `forever(charge(offset(itself(), -1, 1), 4.243))`,
    `action("a", |me| { me.charge([me.x - 1, me.y + 1], 4.243); RUNNING })`,
    `forever(glide(offset(itself(), -1, 1), 4.243))`, `forever(walk("left", #{ walls: "stop", ledges: "stop" }))`,
    `action("a", |me| { me.walk("left", #{ walls: "stop" }); SUCCESS })`] {
    for body in ["", "flies: true"] {
        test(`${brain} of a body with { ${body} } slides along the floor at full speed`, || {
            hall("....................m.......", "@...................c.......");
            kind("c", `body: #{ speed: 3, ${body} }, brain: ${brain}`);
            wait(0.1);
            for tick in 0..30 { expect(abs(tiles_flown(1.0 / 60) * 60 + 3) < 0.05); }
        });
    }
}
