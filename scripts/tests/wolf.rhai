test("it howls, and a packmate behind a wall comes", || {
    room(`
        ##################################
        #................................#
        #................................#
        #.......#........................#
        #.v.....#.....w........@.........#
        ##################################
    `, #{ w: "wolf", v: creature("wolf", #{ facing: "left", params: #{ beat: 0 } }) });
    within(2, || said("w", "awooo"));
    expect(the("v").alert == "calm");
    within(1, || the("v").alert == "hunting");
    within(4, || the("v").x > 12);
});

test("a stone cuts the howl short", || {
    room(`
        ##################################
        #................................#
        #................................#
        #.......#........................#
        #.v.....#.....w.....@............#
        ##################################
    `, #{ w: "wolf", v: creature("wolf", #{ facing: "left", params: #{ beat: 0 } }) });
    tap("left");
    within(2, || the("w").anim == "howl");
    tap("throw");
    within(0.5, || said("awoo-ow!"));
    throughout(1.2, || the("w").anim == "stunned" && the("v").alert == "calm");
});

test("it chases across platforms", || {
    room(`
        ########################
        #......................#
        #......................#
        #...............@......#
        #..............====....#
        #......................#
        #.........===..........#
        #......................#
        #......................#
        #..w...................#
        ########################
    `, #{ w: "wolf" });
    within(10, || player().health < 3);
});

test("it searches where it lost you, and gives up", || {
    room(`
        ############################
        #.......................#.h#
        #.......................####
        #..w........@..............#
        ############################
    `, #{ w: "wolf", h: marker("hole") });
    within(3, || the("w").node == "chase");
    let lost_at = player();
    put_player("h");
    within(6, || the("w").node == "search");
    within(3, || the("w").anim == "sniff" && distance(the("w"), lost_at) < 2);
    expect(the("w").alert == "suspicious");
    within(10, || the("w").node == "patrol" && the("w").alert == "calm");
});

test("its pounce can be run from", || {
    room(`
        ######################################
        #....................................#
        #....................................#
        #....................................#
        #..w.......@.........................#
        ######################################
    `, #{ w: "wolf" });
    within(5, || the("w").node == "pounce");
    wait(0.35);
    press("right");
    throughout(1.5, || player().health == 3);
});

test("with the lamp shuttered you can crawl over its head", || {
    room(`
        ##############################
        #............................#
        #............................#
        #.@........................x.#
        #============================#
        #............................#
        #............................#
        #............................#
        #.............w..............#
        ##############################
    `, #{ w: "wolf", x: marker("far side") });
    tap("lamp");
    press("down right");
    throughout(8, || the("w").alert == "calm");
    expect(distance(player(), at("x")) < 1.5);
});
