// A court with the keeper in the air at K, and three braziers that are numbered from `first`.
fn court(keeper, first) {
    room(`
        ############################################
        #..........................................#
        #..........................................#
        #..........................................#
        #..........................................#
        #..........................................#
        #....................K.....................#
        #..........................................#
        #..........................................#
        #..........................................#
        #.........a.........b.........c..@.........#
        ############################################
    `, #{ K: keeper, a: `brazier_${first}`, b: `brazier_${first + 1}`, c: `brazier_${first + 2}` });
}

// The keeper on the floor at K, and reeds at r.
fn watch(keeper) {
    room(`
        ##############################
        #............................#
        #............................#
        #............................#
        #............................#
        #............................#
        #....K.....rrr............@..#
        ##############################
    `, #{ K: keeper, r: reeds() });
}

fn is_marking() { every("keeper_mark").len() > 0 }

fn wait_for_its_back() {
    within(9, || the("K").facing == 1);
    within(4, || the("K").facing == -1);
}

test("it ignores a shuttered lamp, however loud the player is", || {
    court("keeper", 1);
    tap("lamp");
    press("left");
    throughout(5, || !is_marking());
});

test("it marks an open lamp a second before it hits whoever stays there", || {
    court("keeper", 1);
    within(0.6, || is_marking());
    throughout(1, || player().health == 3);
    within(1, || player().health == 2);
});

test("it cuts off a runner", || {
    court("keeper", 1);
    press("left");
    within(2.5, || player().health == 2);
});

test("it misses a runner who stops at its mark", || {
    court("keeper", 1);
    press("left");
    within(1, || is_marking());
    wait(0.4);
    press("");
    throughout(2, || player().health == 3);
});

test("three braziers, each lit by luring it there with the lamp, blind it at no cost", || {
    court("keeper", 1);
    tap("lamp");
    for brazier in [at("c"), at("b"), at("a")] {
        expect(!signalled("keeper blinded"));
        put_player(brazier);
        tap("lamp");
        within(1, || is_marking());
        tap("lamp");
        hold("left", 0.6);
        wait(3);
    }
    within(3, || signalled("keeper blinded") && said("My eyes!"));
    within(3, || every("keeper").is_empty());
    expect(player().health == 3);
});

test("it shows the trick on a wisp before the player tries it", || {
    room(`
        ########################
        #......................#
        #......................#
        #......................#
        #...K.......w..........#
        #......................#
        #...........a..........#
        #..........###.........#
        #......................#
        #...................@..#
        ########################
    `, #{ K: "keeper", w: "keeper_wisp", a: "brazier_1" });
    within(4, || signalled("brazier 1"));
    expect(player().health == 3);
});

test("a phase that is won stays won", || {
    court("keeper", 1);
    signal("keeper blinded", true);
    throughout(2, || !is_marking());
    expect(every("keeper").is_empty());
});

test("the next phase waits for its gate", || {
    court("keeper_blind_roost", 4);
    throughout(3, || every("keeper_blind").is_empty());
    signal("keeper blinded", true);
    within(2, || every("keeper_blind").len() == 1);
});

test("blind, it ignores the lamp and a crawl, and dives at footsteps", || {
    court("keeper_blind", 4);
    press("down left");
    throughout(4, || !is_marking());
    press("left");
    within(1.5, || is_marking());
});

test("blind, it lights the brazier that a stone lands by", || {
    court("keeper_blind", 4);
    wait(3);
    put_player(at("b").x + 10, at("b").y);
    hold("down left", 0.1);
    tap("throw");
    within(3, || signalled("brazier 5"));
    expect(player().health == 3 && !signalled("brazier 4") && !signalled("brazier 6"));
});

test("on watch, it sees a shuttered lamp in the open, but not in the reeds", || {
    watch("keeper_wary");
    tap("lamp");
    put_player(12.5, 7);
    throughout(15, || !is_marking());
    put_player(16.5, 7);
    within(8, || is_marking());
});

test("on watch, it lifts its head before it looks round, and sooner at a footstep", || {
    watch("keeper_wary");
    tap("lamp");
    put_player(12.5, 7);
    wait_for_its_back();
    hold("left", 0.4);
    within(0.2, || the("K").anim == "listen");
    throughout(0.5, || the("K").facing == -1);
    within(0.6, || the("K").facing == 1);
});

test("it cannot be robbed from the front", || {
    watch("keeper_wary");
    tap("lamp");
    wait(0.5);
    put_player(the("K").x + 1, 7);
    wait(0.1);
    put_player(12.5, 7);
    throughout(1, || !said("Thief!"));
});

test("a touch robs it while its back is turned", || {
    watch("keeper_wary");
    tap("lamp");
    put_player(12.5, 7);
    wait_for_its_back();
    hold("down left", 2);
    within(3, || signalled("keeper robbed"));
    expect(player().health == 3);
});

test("robbed of the last of the flame it is harmless, and speaks once the game is won", || {
    script(`personality("winner", #{ brain: sequence([wait(6), win()]), look: #{ hidden: true } });`);
    room(`
        ########################
        #......................#
        #......................#
        #......................#
        #......................#
        #....K......@........w.#
        ########################
    `, #{ K: "keeper_last", w: "winner" });
    signal("keeper beaten", true);
    throughout(5, || !is_marking() && count("say") == 0);
    within(15, || said("Look. They were waiting."));
});

for embers in [44, 45] {
    test(`the door is ${if embers < 45 { "shut" } else { "open" }} to ${embers} embers`, || {
        let air = "";
        let row = "";
        air.pad(embers, '.');
        row.pad(embers, '*');
        room(`.${air}.` + "\n" + `@${row}d`, #{ d: "eyrie_door" });
        hold("right", 7);
        expect(player().embers == embers && signalled("eyrie door") == (embers == 45));
    });
}
