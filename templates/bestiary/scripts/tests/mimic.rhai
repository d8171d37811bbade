let nook = `
    ##########
    #........#
    #........#
    #...@x...#
    ##########
`;

test("an urn heals whoever opens it", || {
    room(nook, #{ x: "urn" });
    harm("player", 2);
    tap("use");
    within(0.2, || player().health == 4 && !the("x").alive);
});

for key in ["use", "strike"] {
    test(`a mimic lies still until ${key} wakes it, and then it bites`, || {
        room(nook, #{ x: "mimic" });
        throughout(3, || the("x").kind == "mimic" && player().health == 5);
        tap(key);
        within(0.3, || the("x").kind == "woken_mimic");
        within(2, || player().health == 4);
    });
}
