test("it carries an ember to its den, and leaves it there", || {
    room(`
        ########################
        #.@#...................#
        ####...................#
        ####.d.....k.....*.....#
        ########################
    `, #{ k: "skitter", d: den("skitter") });
    within(4, || the("k").carrying);
    within(4, || !the("k").carrying && distance(the("k"), at("d")) < 0.5);
    throughout(8, || !the("k").carrying);
    put_player("d");
    within(0.1, || player().embers == 1);
});

test("a stone makes it drop the ember", || {
    room(`
        ##########################
        #........................#
        #.d.@........k*..........#
        ##########################
    `, #{ k: "skitter", d: den("skitter") });
    within(3, || the("k").carrying);
    tap("throw");
    within(1, || said("eek!") && !the("k").carrying);
    press("right");
    within(1.5, || player().embers == 1);
});

test("it runs from you", || {
    room(`
        ##############################
        #............................#
        #.@.....k....................#
        ##############################
    `, #{ k: creature("skitter", #{ facing: "left" }) });
    press("right");
    within(1.5, || the("k").node == "flee");
    press("");
    within(2, || distance(the("k"), player()) > 5.5);
});
