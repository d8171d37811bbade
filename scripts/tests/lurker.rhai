test("it does not move while you see it", || {
    room(`
        ######################
        #....................#
        #.l.........@........#
        ######################
    `, #{ l: "lurker" });
    throughout(4, || distance(the("l"), at("l")) < 0.1);
    expect(the("l").anim == "crouch");
});

test("it creeps up when you shutter the lamp", || {
    room(`
        ######################
        #....................#
        #.l.........@........#
        ######################
    `, #{ l: "lurker" });
    wait(1);
    tap("lamp");
    within(3, || distance(the("l"), player()) < 7.5);
    throughout(2, || player().health == 3);
});

test("it pounces on whoever comes close, and then hides", || {
    room(`
        ######################
        #....................#
        #....................#
        #..#.................#
        #..#..l...@..........#
        ######################
    `, #{ l: "lurker" });
    within(1, || the("l").anim == "windup");
    within(2, || player().health == 2);
    within(2, || the("l").node == "hide");
    within(3, || the("l").x < 3);
});

test("a stone lets you run past it", || {
    room(`
        ##################################
        #................................#
        #................................#
        #.@......l.......................#
        ##################################
    `, #{ l: "lurker" });
    tap("throw");
    within(0.6, || the("l").anim == "stunned");
    press("right");
    throughout(3.4, || player().health == 3);
    expect(player().x > 26);
});
