//! Gloam's functions, for editors. Written from the game's own tables; the game does not load it.

module static;

/// For an `action` to return.
const SUCCESS: Status;

/// For an `action` to return.
const FAILURE: Status;

/// For an `action` to return.
const RUNNING: Status;

/// `personality(name, fields)`
///
/// Declares a kind of creature. Every field is optional.
fn personality(name: String, fields: Map) -> ?;

/// `param(name)`
///
/// Stands for any number or text argument, and is resolved for each creature. `+`, `-`, `*`, `/`, `%`, `**`, `min` and `max` work on it; to compare it, use `me.param` in a closure.
fn param(name: String) -> ?;

/// `vary(low, high)`
///
/// In `params`: each creature has its own number between the two, and keeps its place in that range across reloads.
fn vary(low: ?, high: ?) -> ?;

/// `sequence(children)`
///
/// Children in turn, within one tick while they succeed. Resumes at the running child.
fn sequence(children: Array) -> Node;

/// `selector(children)`
///
/// Children in turn until one does not fail. While one runs, each earlier child guarded by a `when` takes over as soon as its test holds and no cooldown on it is running; the old child is halted first. One that started and then failed waits until its test has been false, a cooldown on it has run out, or the selector has finished.
fn selector(children: Array) -> Node;

/// `parallel(children)`
///
/// All children at once. Succeeds when all have; when one fails, halts the rest and fails. If two move the body, the later wins.
fn parallel(children: Array) -> Node;

/// `race(children)`
///
/// All children at once. Ends as the first to end does, and halts the rest.
fn race(children: Array) -> Node;

/// `random(children)`
///
/// One child at random. If it fails, another of the rest, until one does not.
fn random(children: Array) -> Node;

/// `weighted(choices)`
///
/// The same from `[[weight, child], …]`. A weight is a number or a closure; 0 is never drawn.
fn weighted(choices: Array) -> Node;

/// `utility(choices, #{ stickiness: 0.1 })`
///
/// From `[[score, child], …]`, runs the child with the highest score above 0, and scores again on every tick. The running child has `stickiness` added. One that fails waits as in a selector, or until its score has been 0.
fn utility(choices: Array) -> Node;

/// `utility(choices, #{ stickiness: 0.1 })`
///
/// From `[[score, child], …]`, runs the child with the highest score above 0, and scores again on every tick. The running child has `stickiness` added. One that fails waits as in a selector, or until its score has been 0.
fn utility(choices: Array, options: Map) -> Node;

/// `states(first, states)`
///
/// A state machine. If a state's node ends without an `enter`, the machine ends as it did.
fn states(first: String, states: Map) -> Node;

/// `enter(state)`
///
/// Halts the current state, and starts the named one on the next tick, in the nearest `states` that has it.
fn enter(state: String) -> Node;

/// `when(test, child)`
///
/// Checks the test on every tick; when it fails, halts the child and fails. To test only on entry, use a `sequence`.
fn when(test: Node, child: Node) -> Node;

/// `unless(test, child)`
///
/// The same as `when(invert(test), child)`.
fn unless(test: Node, child: Node) -> Node;

/// `commit(child)`
///
/// Once started, only a reaction, a reload or leaving the screen halts it. Whatever else would has to wait.
fn commit(child: Node) -> Node;

/// `repeat(times, child)`
///
/// That many passes, at most one a tick. Fails when the child does.
fn repeat(times: ?, child: Node) -> Node;

/// `retry(times, child)`
///
/// At most that many tries, one a tick. Succeeds when the child does.
fn retry(times: ?, child: Node) -> Node;

/// `wait_until(child)`
///
/// Tries a test on every tick, and succeeds when it holds.
fn wait_until(child: Node) -> Node;

/// `forever(child)`
///
/// Starts the child again however it ends, at most once a tick.
fn forever(child: Node) -> Node;

/// `invert(child)`
///
/// Swaps success and failure.
fn invert(child: Node) -> Node;

/// `optional(child)`
///
/// Turns failure into success.
fn optional(child: Node) -> Node;

/// `once(child)`
///
/// Fails for good after the first success, or the first `enter` in it.
fn once(child: Node) -> Node;

/// `limit(times, child)`
///
/// Fails for good after that many successes.
fn limit(times: ?, child: Node) -> Node;

/// `timeout(seconds, child)`
///
/// When the time is up, halts the child and fails.
fn timeout(seconds: ?, child: Node) -> Node;

/// `cooldown(seconds, child)`
///
/// Fails for that long after a child that ran or succeeded ends, in any way.
fn cooldown(seconds: ?, child: Node) -> Node;

/// `on_halt(cleanup, child)`
///
/// Runs the cleanup once if the running child is halted, and only then. A cleanup, like a test, finishes within the tick.
fn on_halt(cleanup: Node, child: Node) -> Node;

/// `named(name, child)`
///
/// A label for failed tests and for `interrupted`, and the surest identity across reloads.
fn named(name: String, child: Node) -> Node;

/// `shielded(side, child)`
///
/// While the child runs, blows, shots, stones and stomps from that side do nothing, and `blocked` runs.
fn shielded(side: String, child: Node) -> Node;

/// `slot(name)`
///
/// The node that the personality, or its nearest ancestor, has under this name in `slots`.
fn slot(name: String) -> Node;

/// `inherited()`
///
/// In a slot, a reaction or a brain: the parent's version of the same.
fn inherited() -> Node;

/// `sees(target)`
///
/// The target is in range, in the cone and in line of sight, now. A shuttered lamp shortens the range.
fn sees(target: ?) -> Node;

/// `sees(target)`
///
/// The target is in range, in the cone and in line of sight, now. A shuttered lamp shortens the range.
fn sees(me: Me, target: ?) -> bool;

/// `near(target, tiles, #{ any_height: false })`
///
/// The target is within that distance, feet to feet. With `any_height`, only sideways distance counts.
fn near(target: ?, tiles: ?) -> Node;

/// `near(target, tiles, #{ any_height: false })`
///
/// The target is within that distance, feet to feet. With `any_height`, only sideways distance counts.
fn near(target: ?, tiles: ?, options: Map) -> Node;

/// `near(target, tiles, #{ any_height: false })`
///
/// The target is within that distance, feet to feet. With `any_height`, only sideways distance counts.
fn near(me: Me, target: ?, tiles: ?) -> bool;

/// `near(target, tiles, #{ any_height: false })`
///
/// The target is within that distance, feet to feet. With `any_height`, only sideways distance counts.
fn near(me: Me, target: ?, tiles: ?, options: Map) -> bool;

/// `above(target, tiles)`
///
/// It is higher than the target, within that distance sideways, with no wall between.
fn above(target: ?, tiles: ?) -> Node;

/// `above(target, tiles)`
///
/// It is higher than the target, within that distance sideways, with no wall between.
fn above(me: Me, target: ?, tiles: ?) -> bool;

/// `below(target, tiles)`
///
/// The same, but lower.
fn below(target: ?, tiles: ?) -> Node;

/// `below(target, tiles)`
///
/// The same, but lower.
fn below(me: Me, target: ?, tiles: ?) -> bool;

/// `level_with(target, tiles)`
///
/// Its feet are within that height of the target's, with no wall between.
fn level_with(target: ?, tiles: ?) -> Node;

/// `level_with(target, tiles)`
///
/// Its feet are within that height of the target's, with no wall between.
fn level_with(me: Me, target: ?, tiles: ?) -> bool;

/// `touching(target)`
///
/// Its box overlaps the target's.
fn touching(target: ?) -> Node;

/// `touching(target)`
///
/// Its box overlaps the target's.
fn touching(me: Me, target: ?) -> bool;

/// `caused_by(cause)`
///
/// In a reaction: what set it off was a `"touch"`, `"stomp"`, `"strike"`, `"blast"`, `"shot"`, `"stone"`, `"spikes"`, `"use"` or a `"script"`.
fn caused_by(cause: String) -> Node;

/// `caused_by(cause)`
///
/// In a reaction: what set it off was a `"touch"`, `"stomp"`, `"strike"`, `"blast"`, `"shot"`, `"stone"`, `"spikes"`, `"use"` or a `"script"`.
fn caused_by(me: Me, cause: String) -> bool;

/// `knows(target)`
///
/// There is such a target: `knows(prey())` is hunting, and `knows(hunch())` is suspicious.
fn knows(target: ?) -> Node;

/// `knows(target)`
///
/// There is such a target: `knows(prey())` is hunting, and `knows(hunch())` is suspicious.
fn knows(me: Me, target: ?) -> bool;

/// `hears()`
///
/// It has heard a noise in the last 0.4 seconds. `noise()` is where.
fn hears() -> Node;

/// `hears()`
///
/// It has heard a noise in the last 0.4 seconds. `noise()` is where.
fn hears(me: Me) -> bool;

/// `sees_lamp(tiles)`
///
/// The player's lamp is open, within that distance and in line of sight, in any direction.
fn sees_lamp(tiles: ?) -> Node;

/// `sees_lamp(tiles)`
///
/// The player's lamp is open, within that distance and in line of sight, in any direction.
fn sees_lamp(me: Me, tiles: ?) -> bool;

/// `is_seen()`
///
/// The player sees this creature, by the lamp or by another light.
fn is_seen() -> Node;

/// `is_seen()`
///
/// The player sees this creature, by the lamp or by another light.
fn is_seen(me: Me) -> bool;

/// `player_sees(target)`
///
/// The player would see this creature if it stood at the target.
fn player_sees(target: ?) -> Node;

/// `player_sees(target)`
///
/// The player would see this creature if it stood at the target.
fn player_sees(me: Me, target: ?) -> bool;

/// `can_reach(target)`
///
/// Its body has a route to the target, in this room.
fn can_reach(target: ?) -> Node;

/// `can_reach(target)`
///
/// Its body has a route to the target, in this room.
fn can_reach(me: Me, target: ?) -> bool;

/// `clear_shot(target)`
///
/// No wall is between its eyes and the middle of the target, at any distance.
fn clear_shot(target: ?) -> Node;

/// `clear_shot(target)`
///
/// No wall is between its eyes and the middle of the target, at any distance.
fn clear_shot(me: Me, target: ?) -> bool;

/// `maybe(odds)`
///
/// Succeeds with these odds, each time it is asked, from the creature's own seeded stream.
fn maybe(odds: ?) -> Node;

/// `maybe(odds)`
///
/// Succeeds with these odds, each time it is asked, from the creature's own seeded stream.
fn maybe(me: Me, odds: ?) -> bool;

/// `carrying()`
///
/// It holds an ember.
fn carrying() -> Node;

/// `carrying()`
///
/// It holds an ember.
fn carrying(me: Me) -> bool;

/// `health_below(health)`
///
/// It has less health than this.
fn health_below(health: ?) -> Node;

/// `health_below(health)`
///
/// It has less health than this.
fn health_below(me: Me, health: ?) -> bool;

/// `remembers(key)`
///
/// Its blackboard has this key, with a value other than `false` or `()`.
fn remembers(key: String) -> Node;

/// `remembers(key)`
///
/// Its blackboard has this key, with a value other than `false` or `()`.
fn remembers(me: Me, key: String) -> bool;

/// `interrupted(name)`
///
/// In a reaction: the brain was running a leaf, a `named` node or a state of this name.
fn interrupted(name: String) -> Node;

/// `interrupted(name)`
///
/// In a reaction: the brain was running a leaf, a `named` node or a state of this name.
fn interrupted(me: Me, name: String) -> bool;

/// `wait(seconds)`
///
/// Stops at the next footing, and succeeds when the time is up.
fn wait(seconds: ?) -> Node;

/// `wait(seconds)`
///
/// Stops at the next footing, and succeeds when the time is up.
fn wait(me: Me, seconds: ?) -> Status;

/// `delay(seconds)`
///
/// The same, but gives the body no order. Use it beside a move in a `parallel`, where `wait` would stop it.
fn delay(seconds: ?) -> Node;

/// `delay(seconds)`
///
/// The same, but gives the body no order. Use it beside a move in a `parallel`, where `wait` would stop it.
fn delay(me: Me, seconds: ?) -> Status;

/// `linger(shortest, longest)`
///
/// Waits for a random time between the two.
fn linger(shortest: ?, longest: ?) -> Node;

/// `linger(shortest, longest)`
///
/// Waits for a random time between the two.
fn linger(me: Me, shortest: ?, longest: ?) -> Status;

/// `idle()`
///
/// Stops at the next footing, and runs for ever.
fn idle() -> Node;

/// `idle()`
///
/// Stops at the next footing, and runs for ever.
fn idle(me: Me) -> Status;

/// `move_to(target, #{ pace: 1 })`
///
/// Goes to where the target was when the node started, and succeeds on arrival. With no route, it goes as close as it can and then fails.
fn move_to(target: ?) -> Node;

/// `move_to(target, #{ pace: 1 })`
///
/// Goes to where the target was when the node started, and succeeds on arrival. With no route, it goes as close as it can and then fails.
fn move_to(target: ?, options: Map) -> Node;

/// `move_to(target, #{ pace: 1 })`
///
/// Goes to where the target was when the node started, and succeeds on arrival. With no route, it goes as close as it can and then fails.
fn move_to(me: Me, target: ?) -> Status;

/// `move_to(target, #{ pace: 1 })`
///
/// Goes to where the target was when the node started, and succeeds on arrival. With no route, it goes as close as it can and then fails.
fn move_to(me: Me, target: ?, options: Map) -> Status;

/// `chase(target, #{ pace: 1, flank: false })`
///
/// The same for a moving target; succeeds within one tile of it. With `flank` it shuns the routes of others after the same target.
fn chase(target: ?) -> Node;

/// `chase(target, #{ pace: 1, flank: false })`
///
/// The same for a moving target; succeeds within one tile of it. With `flank` it shuns the routes of others after the same target.
fn chase(target: ?, options: Map) -> Node;

/// `chase(target, #{ pace: 1, flank: false })`
///
/// The same for a moving target; succeeds within one tile of it. With `flank` it shuns the routes of others after the same target.
fn chase(me: Me, target: ?) -> Status;

/// `chase(target, #{ pace: 1, flank: false })`
///
/// The same for a moving target; succeeds within one tile of it. With `flank` it shuns the routes of others after the same target.
fn chase(me: Me, target: ?, options: Map) -> Status;

/// `follow(target, tiles, #{ pace: 1 })`
///
/// Stays within that distance of the target, or as close as it can, for as long as there is one.
fn follow(target: ?, tiles: ?) -> Node;

/// `follow(target, tiles, #{ pace: 1 })`
///
/// Stays within that distance of the target, or as close as it can, for as long as there is one.
fn follow(target: ?, tiles: ?, options: Map) -> Node;

/// `follow(target, tiles, #{ pace: 1 })`
///
/// Stays within that distance of the target, or as close as it can, for as long as there is one.
fn follow(me: Me, target: ?, tiles: ?) -> Status;

/// `follow(target, tiles, #{ pace: 1 })`
///
/// Stays within that distance of the target, or as close as it can, for as long as there is one.
fn follow(me: Me, target: ?, tiles: ?, options: Map) -> Status;

/// `walk(direction, #{ pace: 1, ledges: "turn", walls: "turn" })`
///
/// Sets off `"left"`, `"right"`, `"ahead"` or `"back"`, and keeps going the way that it faces. At `ledges` and spikes it may `"turn"`, `"fall"` or `"stop"`, where it succeeds; at `walls`, turn or stop. A body that clings may `"follow"` either round the corner.
fn walk(direction: ?) -> Node;

/// `walk(direction, #{ pace: 1, ledges: "turn", walls: "turn" })`
///
/// Sets off `"left"`, `"right"`, `"ahead"` or `"back"`, and keeps going the way that it faces. At `ledges` and spikes it may `"turn"`, `"fall"` or `"stop"`, where it succeeds; at `walls`, turn or stop. A body that clings may `"follow"` either round the corner.
fn walk(direction: ?, options: Map) -> Node;

/// `walk(direction, #{ pace: 1, ledges: "turn", walls: "turn" })`
///
/// Sets off `"left"`, `"right"`, `"ahead"` or `"back"`, and keeps going the way that it faces. At `ledges` and spikes it may `"turn"`, `"fall"` or `"stop"`, where it succeeds; at `walls`, turn or stop. A body that clings may `"follow"` either round the corner.
fn walk(me: Me, direction: ?) -> Status;

/// `walk(direction, #{ pace: 1, ledges: "turn", walls: "turn" })`
///
/// Sets off `"left"`, `"right"`, `"ahead"` or `"back"`, and keeps going the way that it faces. At `ledges` and spikes it may `"turn"`, `"fall"` or `"stop"`, where it succeeds; at `walls`, turn or stop. A body that clings may `"follow"` either round the corner.
fn walk(me: Me, direction: ?, options: Map) -> Status;

/// `steer(vx, vy)`
///
/// Holds that velocity, whatever `body.speed` is. A body that does not fly keeps its own vertical speed. Succeeds when terrain stops it. Call `me.steer` on each tick for a curve.
fn steer(vx: ?, vy: ?) -> Node;

/// `steer(vx, vy)`
///
/// Holds that velocity, whatever `body.speed` is. A body that does not fly keeps its own vertical speed. Succeeds when terrain stops it. Call `me.steer` on each tick for a curve.
fn steer(me: Me, vx: ?, vy: ?) -> Status;

/// `hop(across, up)`
///
/// Rises `up` tiles and, on level ground, lands `across` ahead. In the air it first falls. Succeeds on landing.
fn hop(across: ?, up: ?) -> Node;

/// `hop(across, up)`
///
/// Rises `up` tiles and, on level ground, lands `across` ahead. In the air it first falls. Succeeds on landing.
fn hop(me: Me, across: ?, up: ?) -> Status;

/// `glide(target, speed)`
///
/// Goes straight to the target at that speed, with no gravity, and succeeds there. Fails if terrain stops it.
fn glide(target: ?, speed: ?) -> Node;

/// `glide(target, speed)`
///
/// Goes straight to the target at that speed, with no gravity, and succeeds there. Fails if terrain stops it.
fn glide(me: Me, target: ?, speed: ?) -> Status;

/// `charge(target, speed)`
///
/// Aims once at the target, and goes on in that line, with no gravity, until terrain stops it.
fn charge(target: ?, speed: ?) -> Node;

/// `charge(target, speed)`
///
/// Aims once at the target, and goes on in that line, with no gravity, until terrain stops it.
fn charge(me: Me, target: ?, speed: ?) -> Status;

/// `attach(target)`
///
/// Keeps its feet at the target, as far as terrain allows, for as long as there is one: to latch on, be carried or follow as a part. Give it an `offset`.
fn attach(target: ?) -> Node;

/// `attach(target)`
///
/// Keeps its feet at the target, as far as terrain allows, for as long as there is one: to latch on, be carried or follow as a part. Give it an `offset`.
fn attach(me: Me, target: ?) -> Status;

/// `teleport(target)`
///
/// Puts its feet at the target, in any room, with whatever it holds. Fails if its body does not fit there.
fn teleport(target: ?) -> Node;

/// `teleport(target)`
///
/// Puts its feet at the target, in any room, with whatever it holds. Fails if its body does not fit there.
fn teleport(me: Me, target: ?) -> bool;

/// `send_to(target, place)`
///
/// Teleports any living body, the player's too. Fails if it does not fit there, or is a player in a shelter or a pipe.
fn send_to(target: ?, place: ?) -> Node;

/// `send_to(target, place)`
///
/// Teleports any living body, the player's too. Fails if it does not fit there, or is a player in a shelter or a pipe.
fn send_to(me: Me, target: ?, place: ?) -> bool;

/// `wall_ahead()`
///
/// A wall is just in front of it.
fn wall_ahead() -> Node;

/// `wall_ahead()`
///
/// A wall is just in front of it.
fn wall_ahead(me: Me) -> bool;

/// `ledge_ahead()`
///
/// Its floor ends, or turns to spikes, just in front of it.
fn ledge_ahead() -> Node;

/// `ledge_ahead()`
///
/// Its floor ends, or turns to spikes, just in front of it.
fn ledge_ahead(me: Me) -> bool;

/// `solid(target)`
///
/// The target is inside a wall, a slope or a shut gate, or outside the room.
fn solid(target: ?) -> Node;

/// `solid(target)`
///
/// The target is inside a wall, a slope or a shut gate, or outside the room.
fn solid(me: Me, target: ?) -> bool;

/// `behind(target)`
///
/// The target is behind this creature, at any height or distance, seen or not.
fn behind(target: ?) -> Node;

/// `behind(target)`
///
/// The target is behind this creature, at any height or distance, seen or not.
fn behind(me: Me, target: ?) -> bool;

/// `faced_by(target)`
///
/// The target is a body that faces toward it, whether or not it could see it.
fn faced_by(target: ?) -> Node;

/// `faced_by(target)`
///
/// The target is a body that faces toward it, whether or not it could see it.
fn faced_by(me: Me, target: ?) -> bool;

/// `patrol(beat, #{ pace: 0.5, pause: 1 })`
///
/// For ever: walks its floor to either side of home, at most that many tiles, or goes round a list of targets. It rests at each end for `pause` seconds.
fn patrol(beat: ?) -> Node;

/// `patrol(beat, #{ pace: 0.5, pause: 1 })`
///
/// For ever: walks its floor to either side of home, at most that many tiles, or goes round a list of targets. It rests at each end for `pause` seconds.
fn patrol(beat: ?, options: Map) -> Node;

/// `patrol(beat, #{ pace: 0.5, pause: 1 })`
///
/// For ever: walks its floor to either side of home, at most that many tiles, or goes round a list of targets. It rests at each end for `pause` seconds.
fn patrol(me: Me, beat: ?) -> Status;

/// `patrol(beat, #{ pace: 0.5, pause: 1 })`
///
/// For ever: walks its floor to either side of home, at most that many tiles, or goes round a list of targets. It rests at each end for `pause` seconds.
fn patrol(me: Me, beat: ?, options: Map) -> Status;

/// `wander(tiles, #{ pace: 0.5 })`
///
/// Goes to a random place within that distance from which it can return, and succeeds there.
fn wander(tiles: ?) -> Node;

/// `wander(tiles, #{ pace: 0.5 })`
///
/// Goes to a random place within that distance from which it can return, and succeeds there.
fn wander(tiles: ?, options: Map) -> Node;

/// `wander(tiles, #{ pace: 0.5 })`
///
/// Goes to a random place within that distance from which it can return, and succeeds there.
fn wander(me: Me, tiles: ?) -> Status;

/// `wander(tiles, #{ pace: 0.5 })`
///
/// Goes to a random place within that distance from which it can return, and succeeds there.
fn wander(me: Me, tiles: ?, options: Map) -> Status;

/// `investigate(target, #{ pace: 0.6, stare: 0.7 })`
///
/// Stops and stares for `stare` seconds, walks to the target or as close as it can, looks about, and succeeds.
fn investigate(target: ?) -> Node;

/// `investigate(target, #{ pace: 0.6, stare: 0.7 })`
///
/// Stops and stares for `stare` seconds, walks to the target or as close as it can, looks about, and succeeds.
fn investigate(target: ?, options: Map) -> Node;

/// `investigate(target, #{ pace: 0.6, stare: 0.7 })`
///
/// Stops and stares for `stare` seconds, walks to the target or as close as it can, looks about, and succeeds.
fn investigate(me: Me, target: ?) -> Status;

/// `investigate(target, #{ pace: 0.6, stare: 0.7 })`
///
/// Stops and stares for `stare` seconds, walks to the target or as close as it can, looks about, and succeeds.
fn investigate(me: Me, target: ?, options: Map) -> Status;

/// `search(target, seconds, #{ pace: 0.7, radius: 6, cover: false })`
///
/// Goes to where the target is, then sniffs at places within `radius` of there, and succeeds when the time is up. With `cover` it tries the reeds and alcoves there, and a sniff finds a player who is hiding within a tile.
fn search(target: ?, seconds: ?) -> Node;

/// `search(target, seconds, #{ pace: 0.7, radius: 6, cover: false })`
///
/// Goes to where the target is, then sniffs at places within `radius` of there, and succeeds when the time is up. With `cover` it tries the reeds and alcoves there, and a sniff finds a player who is hiding within a tile.
fn search(target: ?, seconds: ?, options: Map) -> Node;

/// `search(target, seconds, #{ pace: 0.7, radius: 6, cover: false })`
///
/// Goes to where the target is, then sniffs at places within `radius` of there, and succeeds when the time is up. With `cover` it tries the reeds and alcoves there, and a sniff finds a player who is hiding within a tile.
fn search(me: Me, target: ?, seconds: ?) -> Status;

/// `search(target, seconds, #{ pace: 0.7, radius: 6, cover: false })`
///
/// Goes to where the target is, then sniffs at places within `radius` of there, and succeeds when the time is up. With `cover` it tries the reeds and alcoves there, and a sniff finds a player who is hiding within a tile.
fn search(me: Me, target: ?, seconds: ?, options: Map) -> Status;

/// `flee(target, tiles, #{ pace: 1 })`
///
/// Runs until it is that far from the target, never into a place it cannot leave. Fails when cornered.
fn flee(target: ?, tiles: ?) -> Node;

/// `flee(target, tiles, #{ pace: 1 })`
///
/// Runs until it is that far from the target, never into a place it cannot leave. Fails when cornered.
fn flee(target: ?, tiles: ?, options: Map) -> Node;

/// `flee(target, tiles, #{ pace: 1 })`
///
/// Runs until it is that far from the target, never into a place it cannot leave. Fails when cornered.
fn flee(me: Me, target: ?, tiles: ?) -> Status;

/// `flee(target, tiles, #{ pace: 1 })`
///
/// Runs until it is that far from the target, never into a place it cannot leave. Fails when cornered.
fn flee(me: Me, target: ?, tiles: ?, options: Map) -> Status;

/// `keep_distance(target, nearest, farthest, #{ pace: 1 })`
///
/// Backs off, closes in or stands and faces the target, to stay between the two distances. Runs for as long as there is a target.
fn keep_distance(target: ?, nearest: ?, farthest: ?) -> Node;

/// `keep_distance(target, nearest, farthest, #{ pace: 1 })`
///
/// Backs off, closes in or stands and faces the target, to stay between the two distances. Runs for as long as there is a target.
fn keep_distance(target: ?, nearest: ?, farthest: ?, options: Map) -> Node;

/// `keep_distance(target, nearest, farthest, #{ pace: 1 })`
///
/// Backs off, closes in or stands and faces the target, to stay between the two distances. Runs for as long as there is a target.
fn keep_distance(me: Me, target: ?, nearest: ?, farthest: ?) -> Status;

/// `keep_distance(target, nearest, farthest, #{ pace: 1 })`
///
/// Backs off, closes in or stands and faces the target, to stay between the two distances. Runs for as long as there is a target.
fn keep_distance(me: Me, target: ?, nearest: ?, farthest: ?, options: Map) -> Status;

/// `hide(#{ pace: 1 })`
///
/// Goes to the nearest place that the player does not see, and succeeds once it is unseen there. Fails if there is none.
fn hide() -> Node;

/// `hide(#{ pace: 1 })`
///
/// Goes to the nearest place that the player does not see, and succeeds once it is unseen there. Fails if there is none.
fn hide(options: Map) -> Node;

/// `hide(#{ pace: 1 })`
///
/// Goes to the nearest place that the player does not see, and succeeds once it is unseen there. Fails if there is none.
fn hide(me: Me) -> Status;

/// `hide(#{ pace: 1 })`
///
/// Goes to the nearest place that the player does not see, and succeeds once it is unseen there. Fails if there is none.
fn hide(me: Me, options: Map) -> Status;

/// `guard(target, #{ pace: 1 })`
///
/// Waits where the target would come down if it left its floor by the nearest ledge or ladder, for as long as there is a target. Fails if it can get to no such place.
fn guard(target: ?) -> Node;

/// `guard(target, #{ pace: 1 })`
///
/// Waits where the target would come down if it left its floor by the nearest ledge or ladder, for as long as there is a target. Fails if it can get to no such place.
fn guard(target: ?, options: Map) -> Node;

/// `guard(target, #{ pace: 1 })`
///
/// Waits where the target would come down if it left its floor by the nearest ledge or ladder, for as long as there is a target. Fails if it can get to no such place.
fn guard(me: Me, target: ?) -> Status;

/// `guard(target, #{ pace: 1 })`
///
/// Waits where the target would come down if it left its floor by the nearest ledge or ladder, for as long as there is a target. Fails if it can get to no such place.
fn guard(me: Me, target: ?, options: Map) -> Status;

/// `wait_beneath(target, #{ pace: 1 })`
///
/// Stays on the first floor that it can reach under the target, or else as close as it can, for as long as there is a target.
fn wait_beneath(target: ?) -> Node;

/// `wait_beneath(target, #{ pace: 1 })`
///
/// Stays on the first floor that it can reach under the target, or else as close as it can, for as long as there is a target.
fn wait_beneath(target: ?, options: Map) -> Node;

/// `wait_beneath(target, #{ pace: 1 })`
///
/// Stays on the first floor that it can reach under the target, or else as close as it can, for as long as there is a target.
fn wait_beneath(me: Me, target: ?) -> Status;

/// `wait_beneath(target, #{ pace: 1 })`
///
/// Stays on the first floor that it can reach under the target, or else as close as it can, for as long as there is a target.
fn wait_beneath(me: Me, target: ?, options: Map) -> Status;

/// `find_spot(key, score, #{ within: 5 })`
///
/// Scores the nearest 400 places that it can reach and return from, `within` so many seconds of travel, 12 on each tick. A place has `x`, `y` and `seconds`, and the flags `cover`, `water` and `lit`, and is a target. The best goes on the blackboard for `recalled(key)`. Fails if the closure returns `()` for them all.
fn find_spot(key: String, score: FnPtr) -> Node;

/// `find_spot(key, score, #{ within: 5 })`
///
/// Scores the nearest 400 places that it can reach and return from, `within` so many seconds of travel, 12 on each tick. A place has `x`, `y` and `seconds`, and the flags `cover`, `water` and `lit`, and is a target. The best goes on the blackboard for `recalled(key)`. Fails if the closure returns `()` for them all.
fn find_spot(key: String, score: FnPtr, options: Map) -> Node;

/// `find_spot(key, score, #{ within: 5 })`
///
/// Scores the nearest 400 places that it can reach and return from, `within` so many seconds of travel, 12 on each tick. A place has `x`, `y` and `seconds`, and the flags `cover`, `water` and `lit`, and is a target. The best goes on the blackboard for `recalled(key)`. Fails if the closure returns `()` for them all.
fn find_spot(me: Me, key: String, score: FnPtr) -> Status;

/// `find_spot(key, score, #{ within: 5 })`
///
/// Scores the nearest 400 places that it can reach and return from, `within` so many seconds of travel, 12 on each tick. A place has `x`, `y` and `seconds`, and the flags `cover`, `water` and `lit`, and is a target. The best goes on the blackboard for `recalled(key)`. Fails if the closure returns `()` for them all.
fn find_spot(me: Me, key: String, score: FnPtr, options: Map) -> Status;

/// `in_cover(target)`
///
/// The target's middle is in reeds or an alcove. The player must also be hiding there, with the lamp shuttered.
fn in_cover(target: ?) -> Node;

/// `in_cover(target)`
///
/// The target's middle is in reeds or an alcove. The player must also be hiding there, with the lamp shuttered.
fn in_cover(me: Me, target: ?) -> bool;

/// `in_water(target)`
///
/// The target's feet are in water.
fn in_water(target: ?) -> Node;

/// `in_water(target)`
///
/// The target's feet are in water.
fn in_water(me: Me, target: ?) -> bool;

/// `is_lit(target)`
///
/// One of this room's lights reaches the target's middle. Carried lights count if `senses.carried_lights` is on. The player's lamp never does.
fn is_lit(target: ?) -> Node;

/// `is_lit(target)`
///
/// One of this room's lights reaches the target's middle. Carried lights count if `senses.carried_lights` is on. The player's lamp never does.
fn is_lit(me: Me, target: ?) -> bool;

/// `nearest_cover()`
///
/// The nearest floor in this room that is in reeds or an alcove.
fn nearest_cover() -> Target;

/// `nearest_cover()`
///
/// The nearest floor in this room that is in reeds or an alcove.
fn nearest_cover(me: Me) -> ?;

/// `nearest_light()`
///
/// The nearest `Light` in this room that is on.
fn nearest_light() -> Target;

/// `nearest_light()`
///
/// The nearest `Light` in this room that is on.
fn nearest_light(me: Me) -> ?;

/// `strike(target, #{ windup: 0.45, reach: 1, damage: 1, recover: 0.4 })`
///
/// Stops, winds up, hits whatever is within `reach` of its front, and recovers. Its aim is fixed half way through the wind-up. Succeeds whether or not it hits.
fn strike(target: ?) -> Node;

/// `strike(target, #{ windup: 0.45, reach: 1, damage: 1, recover: 0.4 })`
///
/// Stops, winds up, hits whatever is within `reach` of its front, and recovers. Its aim is fixed half way through the wind-up. Succeeds whether or not it hits.
fn strike(target: ?, options: Map) -> Node;

/// `strike(target, #{ windup: 0.45, reach: 1, damage: 1, recover: 0.4 })`
///
/// Stops, winds up, hits whatever is within `reach` of its front, and recovers. Its aim is fixed half way through the wind-up. Succeeds whether or not it hits.
fn strike(me: Me, target: ?) -> Status;

/// `strike(target, #{ windup: 0.45, reach: 1, damage: 1, recover: 0.4 })`
///
/// Stops, winds up, hits whatever is within `reach` of its front, and recovers. Its aim is fixed half way through the wind-up. Succeeds whether or not it hits.
fn strike(me: Me, target: ?, options: Map) -> Status;

/// `pounce(target, #{ windup: 0.55, damage: 1, recover: 0.4 })`
///
/// The same with a leap, as far as its body can jump, which hits whatever it meets in the air.
fn pounce(target: ?) -> Node;

/// `pounce(target, #{ windup: 0.55, damage: 1, recover: 0.4 })`
///
/// The same with a leap, as far as its body can jump, which hits whatever it meets in the air.
fn pounce(target: ?, options: Map) -> Node;

/// `pounce(target, #{ windup: 0.55, damage: 1, recover: 0.4 })`
///
/// The same with a leap, as far as its body can jump, which hits whatever it meets in the air.
fn pounce(me: Me, target: ?) -> Status;

/// `pounce(target, #{ windup: 0.55, damage: 1, recover: 0.4 })`
///
/// The same with a leap, as far as its body can jump, which hits whatever it meets in the air.
fn pounce(me: Me, target: ?, options: Map) -> Status;

/// `shoot(target, #{ windup: 0.7, speed: 11, damage: 1, recover: 0.4, gravity: 0, count: 1, spread: 0, bounces: 0 })`
///
/// The same with a shot, which flies straight at `speed` tiles a second until it meets a wall or a victim. With `gravity`, a share of the world's, it is aimed along the arc, and faster if it must be. `count` shots fan over `spread` degrees. Each `bounces` off terrain that often.
fn shoot(target: ?) -> Node;

/// `shoot(target, #{ windup: 0.7, speed: 11, damage: 1, recover: 0.4, gravity: 0, count: 1, spread: 0, bounces: 0 })`
///
/// The same with a shot, which flies straight at `speed` tiles a second until it meets a wall or a victim. With `gravity`, a share of the world's, it is aimed along the arc, and faster if it must be. `count` shots fan over `spread` degrees. Each `bounces` off terrain that often.
fn shoot(target: ?, options: Map) -> Node;

/// `shoot(target, #{ windup: 0.7, speed: 11, damage: 1, recover: 0.4, gravity: 0, count: 1, spread: 0, bounces: 0 })`
///
/// The same with a shot, which flies straight at `speed` tiles a second until it meets a wall or a victim. With `gravity`, a share of the world's, it is aimed along the arc, and faster if it must be. `count` shots fan over `spread` degrees. Each `bounces` off terrain that often.
fn shoot(me: Me, target: ?) -> Status;

/// `shoot(target, #{ windup: 0.7, speed: 11, damage: 1, recover: 0.4, gravity: 0, count: 1, spread: 0, bounces: 0 })`
///
/// The same with a shot, which flies straight at `speed` tiles a second until it meets a wall or a victim. With `gravity`, a share of the world's, it is aimed along the arc, and faster if it must be. `count` shots fan over `spread` degrees. Each `bounces` off terrain that often.
fn shoot(me: Me, target: ?, options: Map) -> Status;

/// `blast(tiles, #{ damage: 1, everyone: false, grace: true })`
///
/// At once hits and throws back all its prey and threats that are within that distance of its box, with no wall between; with `everyone`, all other bodies too. `grace` is as for `harm`. It is heard four times as far.
fn blast(tiles: ?) -> Node;

/// `blast(tiles, #{ damage: 1, everyone: false, grace: true })`
///
/// At once hits and throws back all its prey and threats that are within that distance of its box, with no wall between; with `everyone`, all other bodies too. `grace` is as for `harm`. It is heard four times as far.
fn blast(tiles: ?, options: Map) -> Node;

/// `blast(tiles, #{ damage: 1, everyone: false, grace: true })`
///
/// At once hits and throws back all its prey and threats that are within that distance of its box, with no wall between; with `everyone`, all other bodies too. `grace` is as for `harm`. It is heard four times as far.
fn blast(me: Me, tiles: ?) -> bool;

/// `blast(tiles, #{ damage: 1, everyone: false, grace: true })`
///
/// At once hits and throws back all its prey and threats that are within that distance of its box, with no wall between; with `everyone`, all other bodies too. `grace` is as for `harm`. It is heard four times as far.
fn blast(me: Me, tiles: ?, options: Map) -> bool;

/// `leap(target)`
///
/// Jumps toward the target at once, harming nothing, and succeeds on landing.
fn leap(target: ?) -> Node;

/// `leap(target)`
///
/// Jumps toward the target at once, harming nothing, and succeeds on landing.
fn leap(me: Me, target: ?) -> Status;

/// `harm(target, hits, #{ grace: true })`
///
/// Takes health from a body, past any shield and with no knock-back. One that was just hit is spared, unless it is `itself()` or `grace` is false, as for a drain. Fails only if the target is not a living body.
fn harm(target: ?, hits: ?) -> Node;

/// `harm(target, hits, #{ grace: true })`
///
/// Takes health from a body, past any shield and with no knock-back. One that was just hit is spared, unless it is `itself()` or `grace` is false, as for a drain. Fails only if the target is not a living body.
fn harm(target: ?, hits: ?, options: Map) -> Node;

/// `harm(target, hits, #{ grace: true })`
///
/// Takes health from a body, past any shield and with no knock-back. One that was just hit is spared, unless it is `itself()` or `grace` is false, as for a drain. Fails only if the target is not a living body.
fn harm(me: Me, target: ?, hits: ?) -> bool;

/// `harm(target, hits, #{ grace: true })`
///
/// Takes health from a body, past any shield and with no knock-back. One that was just hit is spared, unless it is `itself()` or `grace` is false, as for a drain. Fails only if the target is not a living body.
fn harm(me: Me, target: ?, hits: ?, options: Map) -> bool;

/// `heal(target, hits)`
///
/// Gives health back to a living body, up to its full health.
fn heal(target: ?, hits: ?) -> Node;

/// `heal(target, hits)`
///
/// Gives health back to a living body, up to its full health.
fn heal(me: Me, target: ?, hits: ?) -> bool;

/// `stun(target, seconds)`
///
/// A creature falls, unless it phases, and runs `stunned` for that long, whatever `body.stuns` is. The player's keys do nothing.
fn stun(target: ?, seconds: ?) -> Node;

/// `stun(target, seconds)`
///
/// A creature falls, unless it phases, and runs `stunned` for that long, whatever `body.stuns` is. The player's keys do nothing.
fn stun(me: Me, target: ?, seconds: ?) -> bool;

/// `slow(target, pace, seconds)`
///
/// For that long a body runs, climbs and flies at that share of its speed. It jumps as high as ever. A weaker one does nothing while a stronger one lasts.
fn slow(target: ?, pace: ?, seconds: ?) -> Node;

/// `slow(target, pace, seconds)`
///
/// For that long a body runs, climbs and flies at that share of its speed. It jumps as high as ever. A weaker one does nothing while a stronger one lasts.
fn slow(me: Me, target: ?, pace: ?, seconds: ?) -> bool;

/// `push(target, vx, vy)`
///
/// Throws a body at that velocity, divided by its weight. It is helpless for a quarter of a second, in which even a flyer falls unless it `hovers`.
fn push(target: ?, vx: ?, vy: ?) -> Node;

/// `push(target, vx, vy)`
///
/// Throws a body at that velocity, divided by its weight. It is helpless for a quarter of a second, in which even a flyer falls unless it `hovers`.
fn push(me: Me, target: ?, vx: ?, vy: ?) -> bool;

/// `shielded(side)`
///
/// With no child: shields `"front"`, `"back"`, `"top"` or `"all"` for this tick. It is for a closure.
fn shielded(side: String) -> Node;

/// `shielded(side)`
///
/// With no child: shields `"front"`, `"back"`, `"top"` or `"all"` for this tick. It is for a closure.
fn shielded(me: Me, side: String) -> bool;

/// `signal(name, on)`
///
/// Turns a world-wide flag on or off. It is saved with the game, and the gates of its name are open while it is on.
fn signal(name: String, on: bool) -> Node;

/// `signal(name, on)`
///
/// Turns a world-wide flag on or off. It is saved with the game, and the gates of its name are open while it is on.
fn signal(me: Me, name: String, on: bool) -> bool;

/// `signalled(name)`
///
/// The signal of that name is on.
fn signalled(name: String) -> Node;

/// `signalled(name)`
///
/// The signal of that name is on.
fn signalled(me: Me, name: String) -> bool;

/// `win()`
///
/// Ends the game, as the beacon does.
fn win() -> Node;

/// `win()`
///
/// Ends the game, as the beacon does.
fn win(me: Me) -> bool;

/// `has_won()`
///
/// The game has been won, by the beacon or by a script.
fn has_won() -> Node;

/// `has_won()`
///
/// The game has been won, by the beacon or by a script.
fn has_won(me: Me) -> bool;

/// `has_embers(embers)`
///
/// The player has gathered at least that many embers.
fn has_embers(embers: ?) -> Node;

/// `has_embers(embers)`
///
/// The player has gathered at least that many embers.
fn has_embers(me: Me, embers: ?) -> bool;

/// `grab(target, #{ reach: 1, ahead: 0, up: (), hits: 1, hide: false })`
///
/// Takes hold of a living body within `reach` of its box, with no wall between, and from then on carries it `ahead` of its feet and `up`, which unless set is on its head. It lets go once it has taken `hits` hits, unless that is 0. With `hide` the body is not drawn. Fails if it holds another body, or if either of them is held by someone else.
fn grab(target: ?) -> Node;

/// `grab(target, #{ reach: 1, ahead: 0, up: (), hits: 1, hide: false })`
///
/// Takes hold of a living body within `reach` of its box, with no wall between, and from then on carries it `ahead` of its feet and `up`, which unless set is on its head. It lets go once it has taken `hits` hits, unless that is 0. With `hide` the body is not drawn. Fails if it holds another body, or if either of them is held by someone else.
fn grab(target: ?, options: Map) -> Node;

/// `grab(target, #{ reach: 1, ahead: 0, up: (), hits: 1, hide: false })`
///
/// Takes hold of a living body within `reach` of its box, with no wall between, and from then on carries it `ahead` of its feet and `up`, which unless set is on its head. It lets go once it has taken `hits` hits, unless that is 0. With `hide` the body is not drawn. Fails if it holds another body, or if either of them is held by someone else.
fn grab(me: Me, target: ?) -> bool;

/// `grab(target, #{ reach: 1, ahead: 0, up: (), hits: 1, hide: false })`
///
/// Takes hold of a living body within `reach` of its box, with no wall between, and from then on carries it `ahead` of its feet and `up`, which unless set is on its head. It lets go once it has taken `hits` hits, unless that is 0. With `hide` the body is not drawn. Fails if it holds another body, or if either of them is held by someone else.
fn grab(me: Me, target: ?, options: Map) -> bool;

/// `release()`
///
/// Lets go of the body that it holds. Fails if there is none.
fn release() -> Node;

/// `release()`
///
/// Lets go of the body that it holds. Fails if there is none.
fn release(me: Me) -> bool;

/// `hurl(target, #{ speed: 0 })`
///
/// Throws the body that it holds, whatever it weighs, along an arc to the target: at `speed` tiles a second, or faster if it must. The body is helpless on the way. Fails if there is none.
fn hurl(target: ?) -> Node;

/// `hurl(target, #{ speed: 0 })`
///
/// Throws the body that it holds, whatever it weighs, along an arc to the target: at `speed` tiles a second, or faster if it must. The body is helpless on the way. Fails if there is none.
fn hurl(target: ?, options: Map) -> Node;

/// `hurl(target, #{ speed: 0 })`
///
/// Throws the body that it holds, whatever it weighs, along an arc to the target: at `speed` tiles a second, or faster if it must. The body is helpless on the way. Fails if there is none.
fn hurl(me: Me, target: ?) -> bool;

/// `hurl(target, #{ speed: 0 })`
///
/// Throws the body that it holds, whatever it weighs, along an arc to the target: at `speed` tiles a second, or faster if it must. The body is helpless on the way. Fails if there is none.
fn hurl(me: Me, target: ?, options: Map) -> bool;

/// `held()`
///
/// A target: the body that it holds. Through `me` it is a body.
fn held() -> Target;

/// `held()`
///
/// A target: the body that it holds. Through `me` it is a body.
fn held(me: Me) -> ?;

/// `holder()`
///
/// A target: the creature that holds it. Through `me` it is a body.
fn holder() -> Target;

/// `holder()`
///
/// A target: the creature that holds it. Through `me` it is a body.
fn holder(me: Me) -> ?;

/// `summon(kind, #{ at: (), facing: "ahead", params: (), limit: 16, forward: 0, up: 0, bound: false })`
///
/// Makes a creature `at` a target, or else where it stands, in the nearest space that fits. Fails while `limit` of its own are alive, or while the room holds 2,000 summoned creatures. It is thrown at `forward` tiles a second the way that it is `facing`, and at `up`. One that is `bound` dies or vanishes when its summoner does.
fn summon(kind: String) -> Node;

/// `summon(kind, #{ at: (), facing: "ahead", params: (), limit: 16, forward: 0, up: 0, bound: false })`
///
/// Makes a creature `at` a target, or else where it stands, in the nearest space that fits. Fails while `limit` of its own are alive, or while the room holds 2,000 summoned creatures. It is thrown at `forward` tiles a second the way that it is `facing`, and at `up`. One that is `bound` dies or vanishes when its summoner does.
fn summon(kind: String, options: Map) -> Node;

/// `summon(kind, #{ at: (), facing: "ahead", params: (), limit: 16, forward: 0, up: 0, bound: false })`
///
/// Makes a creature `at` a target, or else where it stands, in the nearest space that fits. Fails while `limit` of its own are alive, or while the room holds 2,000 summoned creatures. It is thrown at `forward` tiles a second the way that it is `facing`, and at `up`. One that is `bound` dies or vanishes when its summoner does.
fn summon(me: Me, kind: String) -> bool;

/// `summon(kind, #{ at: (), facing: "ahead", params: (), limit: 16, forward: 0, up: 0, bound: false })`
///
/// Makes a creature `at` a target, or else where it stands, in the nearest space that fits. Fails while `limit` of its own are alive, or while the room holds 2,000 summoned creatures. It is thrown at `forward` tiles a second the way that it is `facing`, and at `up`. One that is `bound` dies or vanishes when its summoner does.
fn summon(me: Me, kind: String, options: Map) -> bool;

/// `become(kind, #{ keep_health: false })`
///
/// Turns into another personality, with that one's full health unless it is to `keep_health`. In `dying`, it lives again. It keeps its id, place, facing, memory and blackboard. No cleanup runs.
fn become(kind: String) -> Node;

/// `become(kind, #{ keep_health: false })`
///
/// Turns into another personality, with that one's full health unless it is to `keep_health`. In `dying`, it lives again. It keeps its id, place, facing, memory and blackboard. No cleanup runs.
fn become(kind: String, options: Map) -> Node;

/// `become(kind, #{ keep_health: false })`
///
/// Turns into another personality, with that one's full health unless it is to `keep_health`. In `dying`, it lives again. It keeps its id, place, facing, memory and blackboard. No cleanup runs.
fn become(me: Me, kind: String) -> bool;

/// `become(kind, #{ keep_health: false })`
///
/// Turns into another personality, with that one's full health unless it is to `keep_health`. In `dying`, it lives again. It keeps its id, place, facing, memory and blackboard. No cleanup runs.
fn become(me: Me, kind: String, options: Map) -> bool;

/// `die()`
///
/// Dies, with its `dying` reaction and a corpse.
fn die() -> Node;

/// `die()`
///
/// Dies, with its `dying` reaction and a corpse.
fn die(me: Me) -> bool;

/// `vanish()`
///
/// Is gone at once, with neither.
fn vanish() -> Node;

/// `vanish()`
///
/// Is gone at once, with neither.
fn vanish(me: Me) -> bool;

/// `say(text)`
///
/// Emits a `say` event, shown as a speech bubble.
fn say(text: ?) -> Node;

/// `say(text)`
///
/// Emits a `say` event, shown as a speech bubble.
fn say(me: Me, text: ?) -> bool;

/// `sound(name)`
///
/// Plays a cue or a file of `assets/sounds/`, by its name. It is heard in the whole room.
fn sound(name: String) -> Node;

/// `sound(name)`
///
/// Plays a cue or a file of `assets/sounds/`, by its name. It is heard in the whole room.
fn sound(me: Me, name: String) -> bool;

/// `face(target)`
///
/// Turns toward the target.
fn face(target: ?) -> Node;

/// `face(target)`
///
/// Turns toward the target.
fn face(me: Me, target: ?) -> bool;

/// `turn(#{ to: "back" })`
///
/// Turns round, or `to` `"left"` or `"right"`.
fn turn() -> Node;

/// `turn(#{ to: "back" })`
///
/// Turns round, or `to` `"left"` or `"right"`.
fn turn(options: Map) -> Node;

/// `turn(#{ to: "back" })`
///
/// Turns round, or `to` `"left"` or `"right"`.
fn turn(me: Me) -> bool;

/// `turn(#{ to: "back" })`
///
/// Turns round, or `to` `"left"` or `"right"`.
fn turn(me: Me, options: Map) -> bool;

/// `watch(target)`
///
/// Stands and faces the target, for as long as there is one.
fn watch(target: ?) -> Node;

/// `watch(target)`
///
/// Stands and faces the target, for as long as there is one.
fn watch(me: Me, target: ?) -> Status;

/// `look_around(seconds)`
///
/// Stands and turns this way and that, and succeeds when the time is up.
fn look_around(seconds: ?) -> Node;

/// `look_around(seconds)`
///
/// Stands and turns this way and that, and succeeds when the time is up.
fn look_around(me: Me, seconds: ?) -> Status;

/// `play(animation, seconds)`
///
/// Stands and plays an animation, and succeeds when the time is up.
fn play(animation: String, seconds: ?) -> Node;

/// `play(animation, seconds)`
///
/// Stands and plays an animation, and succeeds when the time is up.
fn play(me: Me, animation: String, seconds: ?) -> Status;

/// `pose(animation)`
///
/// Shows an animation for ever and leaves the legs alone: put it in a `race` with a leaf that moves.
fn pose(animation: String) -> Node;

/// `pose(animation)`
///
/// Shows an animation for ever and leaves the legs alone: put it in a `race` with a leaf that moves.
fn pose(me: Me, animation: String) -> Status;

/// `animate(animation)`
///
/// Starts an animation that plays through once over whatever it does next, and succeeds at once. With no sprite, the pose lasts half a second.
fn animate(animation: String) -> Node;

/// `animate(animation)`
///
/// Starts an animation that plays through once over whatever it does next, and succeeds at once. With no sprite, the pose lasts half a second.
fn animate(me: Me, animation: String) -> bool;

/// `call_pack(target, tiles)`
///
/// Tells its pack within that distance where the target is. A body becomes their `prey()` or `threat()`, and a place their `hunch()`.
fn call_pack(target: ?, tiles: ?) -> Node;

/// `call_pack(target, tiles)`
///
/// Tells its pack within that distance where the target is. A body becomes their `prey()` or `threat()`, and a place their `hunch()`.
fn call_pack(me: Me, target: ?, tiles: ?) -> bool;

/// `make_noise(tiles)`
///
/// Makes a noise that ordinary ears hear from that far.
fn make_noise(tiles: ?) -> Node;

/// `make_noise(tiles)`
///
/// Makes a noise that ordinary ears hear from that far.
fn make_noise(me: Me, tiles: ?) -> bool;

/// `pick_up()`
///
/// Takes a loose ember that is within reach. Fails if there is none, or if it holds one.
fn pick_up() -> Node;

/// `pick_up()`
///
/// Takes a loose ember that is within reach. Fails if there is none, or if it holds one.
fn pick_up(me: Me) -> bool;

/// `drop()`
///
/// Lets go of its ember. Fails if it holds none.
fn drop() -> Node;

/// `drop()`
///
/// Lets go of its ember. Fails if it holds none.
fn drop(me: Me) -> bool;

/// `calm_down()`
///
/// Gives up its `hunch()`, `prey()` and `threat()`. `last_seen` stays.
fn calm_down() -> Node;

/// `calm_down()`
///
/// Gives up its `hunch()`, `prey()` and `threat()`. `last_seen` stays.
fn calm_down(me: Me) -> bool;

/// `remember(key, value)`
///
/// Puts a copy of a plain value on its blackboard, which holds 256 keys.
fn remember(key: String, value: ?) -> Node;

/// `remember(key, value)`
///
/// Puts a copy of a plain value on its blackboard, which holds 256 keys.
fn remember(me: Me, key: String, value: ?) -> bool;

/// `forget(key)`
///
/// Takes a key off its blackboard, if it is there.
fn forget(key: String) -> Node;

/// `forget(key)`
///
/// Takes a key off its blackboard, if it is there.
fn forget(me: Me, key: String) -> bool;

/// `roam(rooms, #{ pace: 0.6 })`
///
/// Wishes to go to a place that it can return from, at most that many exits from its home room.
fn roam(rooms: ?) -> Node;

/// `roam(rooms, #{ pace: 0.6 })`
///
/// Wishes to go to a place that it can return from, at most that many exits from its home room.
fn roam(rooms: ?, options: Map) -> Node;

/// `roam(rooms, #{ pace: 0.6 })`
///
/// Wishes to go to a place that it can return from, at most that many exits from its home room.
fn roam(me: Me, rooms: ?) -> Status;

/// `roam(rooms, #{ pace: 0.6 })`
///
/// Wishes to go to a place that it can return from, at most that many exits from its home room.
fn roam(me: Me, rooms: ?, options: Map) -> Status;

/// `hunt(#{ pace: 1 })`
///
/// Wishes to go to the last known place of its prey. Fails if it knows of none.
fn hunt() -> Node;

/// `hunt(#{ pace: 1 })`
///
/// Wishes to go to the last known place of its prey. Fails if it knows of none.
fn hunt(options: Map) -> Node;

/// `hunt(#{ pace: 1 })`
///
/// Wishes to go to the last known place of its prey. Fails if it knows of none.
fn hunt(me: Me) -> Status;

/// `hunt(#{ pace: 1 })`
///
/// Wishes to go to the last known place of its prey. Fails if it knows of none.
fn hunt(me: Me, options: Map) -> Status;

/// `go_home(#{ pace: 1 })`
///
/// Wishes to go to the nearest den of its kind and stay there, so it runs until it is halted. Fails if there is no way.
fn go_home() -> Node;

/// `go_home(#{ pace: 1 })`
///
/// Wishes to go to the nearest den of its kind and stay there, so it runs until it is halted. Fails if there is no way.
fn go_home(options: Map) -> Node;

/// `go_home(#{ pace: 1 })`
///
/// Wishes to go to the nearest den of its kind and stay there, so it runs until it is halted. Fails if there is no way.
fn go_home(me: Me) -> Status;

/// `go_home(#{ pace: 1 })`
///
/// Wishes to go to the nearest den of its kind and stay there, so it runs until it is halted. Fails if there is no way.
fn go_home(me: Me, options: Map) -> Status;

/// `travel(target, #{ pace: 0.6 })`
///
/// Wishes to go to where the target was when the node started, in any room.
fn travel(target: ?) -> Node;

/// `travel(target, #{ pace: 0.6 })`
///
/// Wishes to go to where the target was when the node started, in any room.
fn travel(target: ?, options: Map) -> Node;

/// `travel(target, #{ pace: 0.6 })`
///
/// Wishes to go to where the target was when the node started, in any room.
fn travel(me: Me, target: ?) -> Status;

/// `travel(target, #{ pace: 0.6 })`
///
/// Wishes to go to where the target was when the node started, in any room.
fn travel(me: Me, target: ?, options: Map) -> Status;

/// `rain_near()`
///
/// The rain is coming, or falling.
fn rain_near() -> Node;

/// `rain_near()`
///
/// The rain is coming, or falling.
fn rain_near(me: Me) -> bool;

/// `heard_prey(seconds)`
///
/// It has sensed or been told of prey within that time. Off screen, the world makes this up.
fn heard_prey(seconds: ?) -> Node;

/// `heard_prey(seconds)`
///
/// It has sensed or been told of prey within that time. Off screen, the world makes this up.
fn heard_prey(me: Me, seconds: ?) -> bool;

/// `met_rival(seconds)`
///
/// It has met a threat, or off screen a rival, within that time.
fn met_rival(seconds: ?) -> Node;

/// `met_rival(seconds)`
///
/// It has met a threat, or off screen a rival, within that time.
fn met_rival(me: Me, seconds: ?) -> bool;

/// `fed_within(seconds)`
///
/// It has killed another creature within that time.
fn fed_within(seconds: ?) -> Node;

/// `fed_within(seconds)`
///
/// It has killed another creature within that time.
fn fed_within(me: Me, seconds: ?) -> bool;

/// `wants(wish)`
///
/// Its small brain has a wish that is under way: `"roam"`, `"hunt"`, `"home"`, `"travel"` or `"anything"`.
fn wants(wish: String) -> Node;

/// `wants(wish)`
///
/// Its small brain has a wish that is under way: `"roam"`, `"hunt"`, `"home"`, `"travel"` or `"anything"`.
fn wants(me: Me, wish: String) -> bool;

/// `follow_wish()`
///
/// Goes where its small brain wishes, at the wish's pace. Fails when there is no wish, or it is over.
fn follow_wish() -> Node;

/// `follow_wish()`
///
/// Goes where its small brain wishes, at the wish's pace. Fails when there is no wish, or it is over.
fn follow_wish(me: Me) -> Status;

/// `condition(name, closure)`
///
/// A test. The closure returns `true` or `false`.
fn condition(name: String, closure: FnPtr) -> Node;

/// `action(name, closure)`
///
/// The closure returns `SUCCESS`, `FAILURE` or `RUNNING`; `true` and `()` succeed, and `false` fails. Its last value is returned even after a `;`.
fn action(name: String, closure: FnPtr) -> Node;

/// `last_seen(target)`
///
/// Where the target was when it was last in plain sight, until `senses.memory` seconds have passed.
fn last_seen(target: ?) -> Target;

/// `last_seen(target)`
///
/// Where the target was when it was last in plain sight, until `senses.memory` seconds have passed.
fn last_seen(me: Me, target: ?) -> ?;

/// `prey()`
///
/// The prey that it is sure of and sensed last, where it last saw, heard or was told of it.
fn prey() -> Target;

/// `prey()`
///
/// The prey that it is sure of and sensed last, where it last saw, heard or was told of it.
fn prey(me: Me) -> ?;

/// `threat()`
///
/// The same, for a threat.
fn threat() -> Target;

/// `threat()`
///
/// The same, for a threat.
fn threat(me: Me) -> ?;

/// `packmate()`
///
/// The nearest of its pack that is in range and in line of sight, in any direction. A small brain sees none.
fn packmate() -> Target;

/// `packmate()`
///
/// The nearest of its pack that is in range and in line of sight, in any direction. A small brain sees none.
fn packmate(me: Me) -> ?;

/// `hunch()`
///
/// A place worth a look: a glimpse, a noise, where a blow came from, or where it lost its prey.
fn hunch() -> Target;

/// `hunch()`
///
/// A place worth a look: a glimpse, a noise, where a blow came from, or where it lost its prey.
fn hunch(me: Me) -> ?;

/// `noise()`
///
/// Where the last noise that it heard was made.
fn noise() -> Target;

/// `noise()`
///
/// Where the last noise that it heard was made.
fn noise(me: Me) -> ?;

/// `itself()`
///
/// This creature. Through `me` it is a body, as in `me.bodies`.
fn itself() -> Target;

/// `itself()`
///
/// This creature. Through `me` it is a body, as in `me.bodies`.
fn itself(me: Me) -> ?;

/// `other()`
///
/// In a reaction, whoever set it off. Through `me` it is a body.
fn other() -> Target;

/// `other()`
///
/// In a reaction, whoever set it off. Through `me` it is a body.
fn other(me: Me) -> ?;

/// `summoner()`
///
/// Whoever summoned it, while that one lives. Through `me` it is a body.
fn summoner() -> Target;

/// `summoner()`
///
/// Whoever summoned it, while that one lives. Through `me` it is a body.
fn summoner(me: Me) -> ?;

/// `offset(target, right, down)`
///
/// The point that many tiles from the target's feet, which moves with it.
fn offset(target: ?, right: ?, down: ?) -> Target;

/// `offset(target, right, down)`
///
/// The point that many tiles from the target's feet, which moves with it.
fn offset(me: Me, target: ?, right: ?, down: ?) -> ?;

/// `ahead(tiles)`
///
/// Where it would stand that far in front. A shot at it flies level.
fn ahead(tiles: ?) -> Target;

/// `ahead(tiles)`
///
/// Where it would stand that far in front. A shot at it flies level.
fn ahead(me: Me, tiles: ?) -> ?;

/// `between(from, to, share)`
///
/// The point that share of the way from one target to another in this room. A share above 1 is beyond it.
fn between(from: ?, to: ?, share: ?) -> Target;

/// `between(from, to, share)`
///
/// The point that share of the way from one target to another in this room. A share above 1 is beyond it.
fn between(me: Me, from: ?, to: ?, share: ?) -> ?;

/// `floor_below(target)`
///
/// The first floor or platform under the target's feet, or at them, in this room.
fn floor_below(target: ?) -> Target;

/// `floor_below(target)`
///
/// The first floor or platform under the target's feet, or at them, in this room.
fn floor_below(me: Me, target: ?) -> ?;

/// `entrance()`
///
/// Where the player came into the room that they are in, or where the game began.
fn entrance() -> Target;

/// `entrance()`
///
/// Where the player came into the room that they are in, or where the game began.
fn entrance(me: Me) -> ?;

/// `home()`
///
/// Where its room placed it.
fn home() -> Target;

/// `home()`
///
/// Where its room placed it.
fn home(me: Me) -> ?;

/// `den()`
///
/// The nearest den of its kind in this room, or else its home.
fn den() -> Target;

/// `den()`
///
/// The nearest den of its kind in this room, or else its home.
fn den(me: Me) -> ?;

/// `ember()`
///
/// The nearest loose ember in range and in line of sight, in any direction, but for those in its den. A small brain sees none.
fn ember() -> Target;

/// `ember()`
///
/// The nearest loose ember in range and in line of sight, in any direction, but for those in its den. A small brain sees none.
fn ember(me: Me) -> ?;

/// `recalled(key)`
///
/// The `[x, y]` or the body that its blackboard holds under this key.
fn recalled(key: String) -> Target;

/// `recalled(key)`
///
/// The `[x, y]` or the body that its blackboard holds under this key.
fn recalled(me: Me, key: String) -> ?;

/// The middle of its feet, in tiles from the left.
fn get x(me: Me) -> ?;

/// The same, in tiles from the top.
fn get y(me: Me) -> ?;

/// The hits that it can still take.
fn get health(me: Me) -> ?;

/// The health that it started with.
fn get max_health(me: Me) -> ?;

/// Its number, as in a trace.
fn get id(me: Me) -> ?;

/// Its personality's name.
fn get kind(me: Me) -> ?;

/// -1 for left, 1 for right, counting any turn on this tick.
fn get facing(me: Me) -> ?;

/// Whether it is on a floor, on a ladder or hovering.
fn get has_footing(me: Me) -> ?;

/// `"calm"`, `"suspicious"` or `"hunting"`, from what it has sensed.
fn get alert(me: Me) -> ?;

/// Seconds since the game began.
fn get time(me: Me) -> ?;

/// Seconds in a tick: 1/60. A small brain thinks less often than that.
fn get dt(me: Me) -> ?;

/// Seconds since it was made, or last became another kind.
fn get age(me: Me) -> ?;

/// In a reaction, the name of the leaf that the brain was running; otherwise `()`.
fn get interrupted_leaf(me: Me) -> ?;

/// `param(name)`
///
/// This creature's value of a param.
fn param(me: Me, name: String) -> ?;

/// `recall(key, fallback)`
///
/// A copy of what its blackboard holds under the key, or else the fallback.
fn recall(me: Me, key: String, fallback: ?) -> ?;

/// `random()`
///
/// A number from 0 up to 1, from the creature's own seeded stream.
fn random(me: Me) -> ?;

/// `random(low, high)`
///
/// A number between the two.
fn random(me: Me, low: ?, high: ?) -> ?;

/// `random_int(low, high)`
///
/// A whole number from one to the other, both included.
fn random_int(me: Me, low: ?, high: ?) -> ?;

/// `locate(target)`
///
/// The target's `[x, y]`, or `()` if it is not in this room.
fn locate(me: Me, target: ?) -> ?;

/// `velocity(target)`
///
/// A body's `[x, y]` speed in tiles a second, or `()` if its position is only remembered.
fn velocity(me: Me, target: ?) -> ?;

/// `distance(target)`
///
/// Tiles to the target, or `()` if it is not in this room.
fn distance(me: Me, target: ?) -> ?;

/// `distance_between(from, to)`
///
/// Tiles between two targets, or `()`.
fn distance_between(me: Me, from: ?, to: ?) -> ?;

/// `clear_line(from, to)`
///
/// Whether it would have a clear shot at the second target if it stood at the first.
fn clear_line(me: Me, from: ?, to: ?) -> bool;

/// `bodies(tiles)`
///
/// The other bodies within that distance, the player's too: the nearest 200, nearest first. Each has `id` (0 for the player), `kind`, `x`, `y`, `facing`, `health`, `max_health` and `summoner` (an id, or `()`), and is a target.
fn bodies(me: Me, tiles: ?) -> ?;

/// `seconds_since_seen(target)`
///
/// How old `last_seen(target)` is, or `()` if there is none.
fn seconds_since_seen(me: Me, target: ?) -> ?;
