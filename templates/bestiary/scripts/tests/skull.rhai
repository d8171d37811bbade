test("it weaves up and down, passes through a wall and leaves", || {
    room(`
        ################
        #......##......#
        #......##......#
        #......##......#
        #......##....s.#
        #......##......#
        #......##......#
        #......##......#
        #......##.....@#
        ################
    `, #{ s: creature("skull", #{ facing: "left" }) });
    within(1, || the("s").y > 6);
    within(1.5, || the("s").y < 4);
    within(1, || the("s").x < 6);
    within(4, || every("skull").is_empty());
});

test("its source sends one after another", || {
    room(`
        ##########
        #o.......#
        #........#
        ##########
        #........#
        #@.......#
        ##########
    `, #{ o: "skull_source" });
    wait(10);
    expect(count("summoned") == 4 && every("skull").len() <= 2);
});
