test("it comes to the open lamp, and leaves a shuttered one", || {
    room(`
        ######################
        #....................#
        #..m.................#
        #....................#
        #....................#
        #............@.......#
        ######################
    `, #{ m: "moth" });
    within(4, || distance(the("m"), player()) < 3);
    throughout(3, || distance(the("m"), player()) < 4.5 && player().health == 3);
    tap("lamp");
    within(8, || distance(the("m"), player()) > 6);
});

test("its fluttering gives you away", || {
    room(`
        ######################
        #....................#
        #..m.................#
        #....................#
        #....................#
        #.........@.......l..#
        ######################
    `, #{ m: "moth", l: "listener" });
    within(5, || the("l").alert != "calm");
});

test("a stone knocks it out of the air", || {
    room(`
        ##########
        #........#
        #........#
        #.@.m....#
        #===.....#
        #........#
        #........#
        ##########
    `, #{ m: "moth" });
    tap("throw");
    within(0.3, || count("stunned") == 1);
    within(1, || the("m").y == 7.0);
    within(3, || the("m").y < 5);
});
