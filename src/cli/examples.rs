//! What each `--help` ends with. A test parses every line that starts with `gloam`.

pub const GLOAM: &str = "\
Examples:
  gloam                                        # play, and reload every file that is saved
  gloam new my-game                            # a copy of the game to edit
  gloam --level cave.tmx                       # play a Tiled or LDtk map
  gloam check                                  # list every problem in the game's folder
  gloam playtest                               # have bots say how hard each room is
  gloam export dist                            # a folder to give to a friend
  gloam sim --ticks 600 --trace - --every 60   # ten seconds without a window, as JSON
  gloam help nav                               # a command's own flags and examples";

pub const PLAY: &str = "\
Examples:
  gloam play --level levels/start.ron --set player.jump_height=5
  gloam play --level world.ldtk --room Cellar   # start in one of its levels
  gloam play --record run.keys                  # keep the keys that are pressed
  gloam play --inputs run.keys                  # watch them again";

pub const SIM: &str = "\
Examples:
  gloam sim --ticks 216000                            # an hour of the world, then a census
  gloam sim --ticks 600 --inputs run.keys --trace -   # every tick as a line of JSON
  gloam sim --ticks 3600 --watch --trace run.jsonl    # in real time, reloading what is saved";

pub const CHECK: &str = "\
Examples:
  gloam check                             # the whole folder
  gloam check --level world.ldtk --json   # the scripts, the assets and that world
  gloam check --set player.jump_height=2  # what a lower jump puts out of reach";

pub const TEST: &str = "\
Examples:
  gloam test                 # all of them
  gloam test howl --seed 7   # those with `howl` in their name, with another seed";

pub const PLAYTEST: &str = "\
Examples:
  gloam playtest                                     # every room, 100 runs in each style
  gloam playtest --room start --heatmap start.png    # where they go, are seen and die
  gloam playtest --against ../before --runs 300      # what an edit has changed
  gloam playtest --room start --runs 1 --record runs # keep the runs as input files";

pub const NAV: &str = "\
Examples:
  gloam nav --as player --svg graph.svg         # draw the first room's graph
  gloam nav --as player --from 12,18 --to 44,9  # a route, or why there is none
  gloam nav --as KIND --room NAME --verify      # run every link of that room";

pub const ROOM: &str = "\
Examples:
  gloam room --json                              # the first room, as JSON
  gloam room --level cave.ldtk > levels/cave.ron # an LDtk level as a room file";

pub const SIGHT: &str = "\
Examples:
  gloam sight --at 3.5,8                                # how much is seen from there
  gloam sight --at 3.5,8 --json --set sight.radius=20   # the fan's rim";

pub const SHOT: &str = "\
Examples:
  gloam shot --out start.png
  gloam shot --out later.png --ticks 300 --inputs run.keys --size 1920x1080
  gloam shot --out graph.png --overlay nav --as player
  gloam shot --out run.gif --frames 100 --inputs run.keys";

pub const TUNING: &str = "\
Examples:
  gloam tuning                             # every key, with its help and range
  gloam tuning --set physics.gravity=40    # the same, with one changed";

pub const NEW: &str = "\
Examples:
  gloam new my-game                   # then run `gloam` in my-game, and edit its files while it runs
  gloam new mine --template empty     # where the tutorial starts
  gloam new zoo --template bestiary   # classic enemies to play and to copy";

pub const EXPORT: &str = "\
Examples:
  gloam export dist                        # then zip dist; run it again to update
  gloam export dist --workbench            # the player may open the workbench
  gloam export site --web --workbench      # a playground for any web server
  gloam export dist --level ../world.tmx   # a game that starts in that map";

pub const LSP: &str = "\
Examples:
  gloam lsp                 # the command to give an editor for .rhai and .ron files
  gloam lsp --dir my-game   # for an editor that does not say which folder it has open";

pub const COMPLETIONS: &str = "\
Examples:
  gloam completions bash > ~/.local/share/bash-completion/completions/gloam
  gloam completions fish > ~/.config/fish/completions/gloam.fish
  gloam completions zsh > ~/.zfunc/_gloam   # a folder in $fpath
  gloam completions powershell >> $PROFILE";
