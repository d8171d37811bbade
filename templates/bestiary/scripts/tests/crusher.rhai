let shaft = `
    ##############
    #......r.....#
    #............#
    #............#
    #......c.....#
    #............#
    #............#
    #............#
    #.@..b.u.....#
    ##############
`;
let legend = #{ c: "crusher", b: marker("beside"), u: marker("under"), r: marker("over") };

test("it waits until the player is beneath, then falls and hurts", || {
    room(shaft, legend);
    throughout(2, || the("c").y == 5);
    put_player("under");
    within(0.7, || player().health == 4);
});

test("it carries a rider back up, unharmed", || {
    room(shaft, legend);
    put_player("beside");
    within(1, || the("c").y == 9);
    put_player("over");
    within(1, || player().y == 7);
    within(3, || player().y == 3);
    expect(player().health == 5);
});
