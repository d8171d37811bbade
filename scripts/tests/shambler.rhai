test("it patrols to both sides of its home", || {
    room(`
        ######################
        #.@#.................#
        ####.................#
        ####..a....s....b....#
        ######################
    `, #{ s: "shambler", a: marker("west"), b: marker("east") });
    within(5, || distance(the("s"), at("b")) < 0.5);
    within(9, || distance(the("s"), at("a")) < 0.5);
    expect(the("s").alert == "calm");
});

test("it grows suspicious, then hunts, then hits", || {
    room(`
        ################
        #..............#
        #.s.......@....#
        ################
    `, #{ s: "shambler" });
    within(1, || the("s").alert == "suspicious");
    within(2, || the("s").node == "chase");
    within(4, || the("s").anim == "windup");
    expect(player().health == 3);
    within(1, || player().health == 2);
});

test("stepping back during the wind-up dodges the swipe", || {
    room(`
        ####################
        #..................#
        #.s...@............#
        ####################
    `, #{ s: "shambler" });
    within(4, || the("s").anim == "windup");
    wait(0.3);
    hold("right", 0.4);
    throughout(0.6, || player().health == 3);
});

test("a shuttered lamp gets you closer", || {
    room(`
        ########################
        #......................#
        #.s...........@........#
        ########################
    `, #{ s: "shambler" });
    tap("lamp");
    throughout(6, || the("s").alert == "calm");
});

test("it snatches a hopper out of the air, after a wind-up", || {
    room(`
        ################################################
        #..............................................#
        #..............................................#
        #..............................................#
        #..............................................#
        #..............................................#
        #............@........s........................#
        ################################################
    `, #{ s: creature("shambler", #{ facing: "left", params: #{ beat: 0 } }) });
    within(3, || the("s").alert == "hunting");
    hold("jump", 0.6);
    wait(0.15);
    expect(the("s").anim != "windup");
    press("jump");
    within(0.3, || the("s").anim == "windup");
    expect(player().health == 3);
    within(1, || player().health == 2);
    expect(player().y < 6.5);
});
