test("the stalker waits beneath you", || {
    room(`
        ######################
        #....................#
        #....................#
        #...........@........#
        #.........=======....#
        #....................#
        #....................#
        #..g.................#
        ######################
    `, #{ g: creature("stalker_lizard", #{ params: #{ territory: 0 } }) });
    within(5, || the("g").node == "wait_beneath" && abs(the("g").x - player().x) < 0.6);
    hold("right", 0.4);
    within(2, || abs(the("g").x - player().x) < 0.6);
    expect(player().health == 3);
    tap("down jump");
    within(3, || said("hsss") && player().health < 3);
});

test("the cliff lizard climbs after you", || {
    room(`
        ####################
        #..................#
        #..................#
        #.........@........#
        #.......======H....#
        #.............H....#
        #.............H....#
        #.............H....#
        #..c..........H....#
        ####################
    `, #{ c: creature("cliff_lizard", #{ params: #{ territory: 0 } }) });
    within(6, || the("c").anim == "climb");
    within(6, || player().health < 3);
});

test("where it cannot follow, the cliff lizard guards the way down", || {
    room(`
        ######################
        #....................#
        #....................#
        #...........@........#
        #......========......#
        #....................#
        #....................#
        #....................#
        #...c..........x.....#
        ######################
    `, #{ c: creature("cliff_lizard", #{ params: #{ territory: 0 } }), x: marker("landing") });
    within(6, || the("c").node == "guard" && distance(the("c"), at("x")) < 0.6);
});

test("the pipe lizard comes through the pipe", || {
    room(`
        ####################
        #..................#
        #..................#
        #.........@....o...#
        #.......=========..#
        #..................#
        #..................#
        #..................#
        #..p...o...........#
        ####################
    `, #{ p: creature("pipe_lizard", #{ params: #{ territory: 0 } }), o: pipe() });
    within(4, || the("p").anim == "pipe");
    within(4, || player().health < 3);
});

test("a lizard hunts a cornered skitter", || {
    room(`
        ##############
        #.@#.........#
        ##############
        ####.l.....k.#
        ##############
    `, #{ l: "lizard", k: "skitter" });
    within(15, || !the("k").alive);
    within(15, || the("l").alert == "calm");
});

test("with the lamp shuttered you can crawl past above all three", || {
    room(`
        ##############################
        #............................#
        #............................#
        #.@........................x.#
        #============================#
        #............................#
        #............................#
        #............................#
        #.......g......c......p......#
        ##############################
    `, #{ g: "stalker_lizard", c: "cliff_lizard", p: "pipe_lizard", x: marker("far side") });
    tap("lamp");
    press("down right");
    throughout(8, || the("g").alert == "calm" && the("c").alert == "calm" && the("p").alert == "calm");
    expect(distance(player(), at("x")) < 1.5);
});
