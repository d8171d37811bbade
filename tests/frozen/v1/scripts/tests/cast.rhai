test("a guard comes for the player", || {
    seed(3);
    set("player.run_speed", 6);
    room(`
        ##########
        #...m....#
        #.@....g.#
        ##########
    `, #{ g: creature("guard", #{ facing: "left", params: #{ motto: "stop" } }), m: marker("perch") });
    within(3, || the("g").alert == "hunting");
    within(5, || count("hit") > 0);
    expect(distance(the("g"), player()) < 9);
});
