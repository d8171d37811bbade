test("it turns at walls and ledges", || {
    room(`
        ############
        #..........#
        #..g.......#
        ######...@.#
        ############
    `, #{ g: "grub" });
    within(2, || the("g").facing == -1);
    within(3, || the("g").facing == 1);
    throughout(6, || the("g").y == 3);
});

test("it hurts on touch", || {
    room(`
        ##########
        #........#
        #.g...@..#
        ##########
    `, #{ g: "grub" });
    within(2, || player().health == 4);
});

test("a stomp kills it, and the player bounces off unharmed", || {
    room(`
        ######
        #....#
        #....#
        #..@.#
        #....#
        #.g..#
        ######
    `, #{ g: "grub" });
    within(1, || !the("g").alive);
    within(0.5, || player().y < 4);
    expect(player().health == 5);
});
