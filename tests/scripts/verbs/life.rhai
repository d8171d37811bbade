fn kind(name, fields) { script(`personality("${name}", #{ ${fields} });`); }
fn hall() { room("#@##################\n##.................#\n##.................#\n##.................#\n##.c.....p......a..#\n####################", #{ c: "c", p: "p", a: marker("a") }); }
fn open() { room("########################\n#......................#\n#......................#\n#......................#\n#......................#\n#......................#\n#......................#\n#......................#\n#.c...........@........#\n########################", #{ c: "c" }); }
fn doing(nodes) { `brain: sequence([${nodes}, idle()])` }

test("summon places, faces and sets params, and the summoned knows its maker", || {
    hall();
    kind("p", "brain: idle()");
    kind("imp", `params: #{ word: "no" }, ` + doing(`say(param("word")), wait(0.5), heal(summoner(), 1), say("found")`));
    kind("c", doing(`summon("imp", #{ at: "a", facing: "left", params: #{ word: "yes" } })`));
    within(0.1, || said("yes"));
    expect(distance(the("imp"), at("a")) == 0 && the("imp").facing == -1 && count("summoned") == 1);
    within(1, || said("found"));
});

test("summon fails while its limit are alive, and works again when one dies", || {
    hall();
    kind("p", "health: 1, brain: idle()");
    kind("imp", "health: 1, brain: idle()");
    kind("c", `brain: forever(summon("imp", #{ limit: 3 }))`);
    wait(1);
    expect(every("imp").len() == 3 && count("summoned") == 3);
    harm("imp", 1);
    wait(1);
    expect(every("imp").len() == 3 && count("summoned") == 4);
});

test("a dying creature can summon", || {
    hall();
    kind("p", "brain: idle()");
    kind("c", `brain: die(), reactions: #{ dying: sequence([summon("p"), summon("p"), vanish()]) }`);
    within(0.1, || every("p").len() == 3 && count("died") == 1 && count("vanished") == 1);
});

test("become keeps id, place, facing and blackboard, with the new health", || {
    hall();
    kind("p", "health: 7, brain: idle()");
    kind("c", "health: 2, " + doing(`action("note", |me| { me.remember("n", 4); true }), turn(#{ to: "left" }), wait(0.1), become("p"), say("now"), wait(0.1), say("never")`));
    let before = the("c");
    within(0.2, || the("c").kind == "p");
    let after = the("c");
    expect(after.id == before.id && after.x == before.x && after.facing == -1 && after.health == 7 && after.blackboard.n == 4);
    throughout(0.5, || said("now") && !said("never"));
});

test("become makes room for a larger body", || {
    room("#@######\n##.....#\n##.....#\n##c....#\n########", #{ c: "c" });
    kind("big", "body: #{ width: 2.5, height: 2.5 }, brain: idle()");
    kind("c", `brain: become("big")`);
    within(0.1, || the("c").kind == "big" && the("c").x >= 3.25);
});

test("die leaves a corpse and vanish does not", || {
    hall();
    kind("c", `brain: die(), reactions: #{ dying: say("c") }`);
    kind("p", `brain: vanish(), reactions: #{ dying: say("p") }`);
    wait(0.2);
    expect(said("c") && !said("p") && count("died") == 1 && !the("c").alive && !the("p").alive);
});

test("harm, heal and stun work at any distance", || {
    hall();
    kind("p", `health: 4, brain: idle(), reactions: #{ stunned: say("ow") }`);
    kind("c", `brain: action("act", |me| {
        let it = me.bodies(50).find(|it| it.kind == "p");
        switch round(me.time * 60).to_int() { 6 => me.harm(it, 3), 60 => me.heal(it, 9), 120 => me.stun(it, 1) }
        RUNNING
    })`);
    within(0.2, || the("p").health == 1);
    within(1, || the("p").health == 4);
    within(1.1, || the("p").stunned);
    throughout(0.9, || the("p").stunned);
    within(0.2, || !the("p").stunned && said("ow"));
});

test("the player can be harmed, healed, stunned and pushed", || {
    open();
    kind("c", doing(`harm("player", 2), wait(0.5), heal("player", 1), stun("player", 1), wait(2), push("player", 0, -15)`));
    within(0.1, || player().health == 1);
    within(0.6, || player().health == 2);
    hold("right", 0.8);
    expect(player().x == at("@").x);
    within(2, || player().y < 8);
});

test("bodies are nearest first, with their fields", || {
    hall();
    kind("p", "health: 4, brain: idle()");
    kind("c", doing(`action("look", |me| { me.say(me.bodies(7).map(|it| it.kind + it.health + it.max_health).to_string()); me.bodies(2).is_empty() })`));
    within(0.1, || said(`["player33", "p44"]`));
});

test("a shot with gravity is aimed along its arc", || {
    open();
    kind("c", "senses: #{ range: 30 }, " + doing(`shoot("player", #{ gravity: 0.5, speed: 20, windup: 0.1 })`));
    within(3, || player().health == 2);
});

test("a fan of shots has that many, and an even one misses the middle", || {
    open();
    kind("c", doing(`shoot("player", #{ count: 2, spread: 60, windup: 0.1 })`));
    throughout(3, || player().health == 3);
});

test("a shot bounces only if it may", || {
    room("############\n#..........#\n#.@.....c.a#\n############", #{ c: "c", a: marker("a") });
    kind("c", doing(`shoot([20, 2.5], #{ windup: 0.1 }), wait(2), shoot([20, 2.5], #{ windup: 0.1, bounces: 1 })`));
    throughout(2, || player().health == 3);
    within(3, || player().health == 2);
});

test("a signal opens its gate, and a lever toggles it", || {
    room("############\n#....G.....#\n#@L..G...c.#\n############", #{ c: "c", G: gate("door"), L: lever("door") });
    kind("c", doing(`invert(signalled("door")), signal("door", true), signalled("door"), say("open")`));
    within(0.1, || said("open") && signalled("door"));
    press("right");
    within(1, || player().x > 2.2);
    press("");
    tap("use");
    expect(!signalled("door") && count("signal") == 2);
    hold("right", 2);
    expect(player().x < 5);
});

test("a plate is on until the last body leaves, and a zone minds only the player", || {
    room("################\n#........Z.....#\n#@...P...Z...c.#\n################", #{ c: "c", P: plate("p"), Z: zone("z") });
    kind("c", doing(`move_to([5.5, 3]), wait(3), move_to([2.5, 3])`));
    within(4, || signalled("p") || signalled("z"));
    expect(!signalled("z"));
    press("right");
    within(3, || signalled("z"));
    expect(signalled("p"));
    within(4, || !signalled("p") && !signalled("z"));
    expect(count("signal") == 4);
});

test("win ends the game once", || {
    hall();
    kind("p", "brain: idle()");
    kind("c", "brain: forever(win())");
    wait(1);
    expect(count("won") == 1);
});

test("become may keep health, starts its age again, and revives the dying", || {
    hall();
    kind("p", `health: 9, brain: action("age", |me| { me.remember("age", me.age); RUNNING }), reactions: #{ dying: become("p") }`);
    kind("c", "health: 2, " + doing(`wait(1), become("p", #{ keep_health: true })`));
    wait(1.5);
    expect(the("c").health == 2 && abs(the("c").blackboard.age - 0.5) < 0.05);
    harm("c", 2);
    within(0.1, || the("c").health == 9);
});

test("a shot ahead flies level, the way that it has just turned", || {
    room("##################\n#................#\n#.@...........c..#\n##################", #{ c: "c" });
    kind("c", doing(`face("player"), action("say", |me| me.say("" + me.facing)), shoot(ahead(1), #{ windup: 0 })`));
    within(2, || player().health == 2 && said("-1"));
});
