// Bodies on the ground that take time to speed up, turn and stop.
fn runner(brain) { script(`personality("c", #{ body: #{ speed: 6, acceleration: 12 }, brain: ${brain} });`); }
fn lane() {
    room(`
        ##############################
        #............................#
        #............................#
        #..........@.......c.........#
        ##############################
    `, #{ c: "c" });
}
fn shelf() { room("############\n#...c......#\n#.#####....#\n#.........@#\n############", #{ c: "c" }); }

for brain in [`walk("left")`, "steer(-6, 0)", `charge("player", 6)`] {
    test(`${brain} works up to speed, and slides to a stop`, || {
        lane();
        runner(`sequence([wait(0.1), optional(timeout(1, ${brain})), idle()])`);
        wait(0.35);
        expect(abs(the("c").vx + 3) < 0.5 && the("c").vy == 0);
        within(0.35, || abs(the("c").vx + 6) < 0.01);
        within(0.7, || the("c").vx > -5.9);
        let x = the("c").x;
        wait(1);
        expect(the("c").vx == 0 && abs(x - the("c").x - 1.5) < 0.25);
    });
}

test("a mole runs past the player and turns back, again and again", || {
    lane();
    runner(`selector([when(behind("player"), turn()), walk("ahead")])`);
    for pass in 0..2 {
        within(3, || the("c").x < player().x - 1.2);
        within(3, || the("c").x > player().x + 1.2);
    }
});

test("a charge that has to turn back goes on", || {
    lane();
    runner(`sequence([optional(timeout(0.6, steer(6, 0))), charge("player", 6), say("stopped"), idle()])`);
    within(6, || said("stopped"));
    expect(the("c").x < 2);
});

test("a walk that turns at ledges does not slide over them", || {
    shelf();
    runner(`walk("right")`);
    within(2, || the("c").x > 6.4);
    within(2, || the("c").x < 2.6);
    throughout(4, || the("c").y == at("c").y);
});

test("a slide stops at a ledge", || {
    shelf();
    runner(`sequence([optional(timeout(0.5, walk("right"))), idle()])`);
    throughout(2, || the("c").y == at("c").y);
    expect(the("c").x > 6.4);
});

test("it falls as fast as any body, and a route has no inertia", || {
    shelf();
    runner(`sequence([optional(timeout(1, steer(6, 0))), move_to("player"), say("here"), idle()])`);
    within(1.2, || the("c").vy > 8);
    within(3, || said("here"));
    throughout(0.5, || abs(the("c").x - player().x) < 1);
});

test("me.dt adds up to the time that has passed", || {
    lane();
    runner(`action("count", |me| { me.remember("sum", me.recall("sum", 0.0) + me.dt); RUNNING })`);
    hold("right", 1);
    expect(abs(the("c").blackboard.sum - 1) < 0.02 && player().vx > 1);
});
