let yard = `
    ##########
    #........#
    #..@.k...#
    ##########
`;

test("its shield stops a blow from the front, and it strikes back", || {
    room(yard, #{ k: creature("knight", #{ facing: "left" }) });
    hold("right", 0.1);
    tap("strike");
    within(0.3, || count("blocked") == 1);
    expect(the("k").health == 3);
    within(1, || player().health == 4);
});

test("a blow from behind hurts it, and it is slow to turn", || {
    room(yard, #{ k: creature("knight", #{ facing: "right" }) });
    hold("right", 0.1);
    tap("strike");
    within(0.3, || the("k").health == 2);
    throughout(0.4, || the("k").facing == 1);
    within(1, || the("k").facing == -1);
});
