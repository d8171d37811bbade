//! A display of the test's own, a game folder, and the program running on them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gloam::internals::app::save_file;
use serde_json::Value;
use tempfile::TempDir;

use crate::picture::Picture;

/// Only ever waited out when a test fails.
const PATIENCE: Duration = Duration::from_secs(90);

/// Drawing in software takes every core, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

/// Stopped when dropped.
pub struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Asked rather than killed, so that Xvfb removes its socket.
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            let asked = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
            if !asked.is_ok_and(|status| status.success()) {
                let _ = self.0.kill();
            }
            let _ = self.0.wait();
        }
    }
}

pub struct TestDesktop {
    _server: Running,
    display: String,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl TestDesktop {
    /// The folder has this room and script. Its tuning is the defaults, and its other assets are built in.
    pub fn new(tiles: &str, legend: &str, script: &str) -> Self {
        let (turn, folder) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), TempDir::new().unwrap());
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-nolisten",
                "tcp",
                "-noreset",
                "-fbdir",
            ])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let desktop =
            Self { _server: Running(server), display: format!(":{}", number.trim()), folder, _turn: turn };
        desktop.save_room(tiles, legend);
        desktop.save("scripts/test.rhai", script);
        desktop
    }

    pub fn save(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// So that the built-in game's is used.
    pub fn remove(&self, folder: &str) {
        fs::remove_dir_all(self.folder.path().join(folder)).unwrap();
    }

    pub fn save_room(&self, tiles: &str, legend: &str) {
        self.save("levels/start.ron", format!("(tiles: r\"{tiles}\", legend: {{ {legend} }})"));
    }

    fn command(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(self.folder.path()).env("DISPLAY", &self.display);
        command.env("XDG_CONFIG_HOME", self.folder.path().join("config"));
        command.env("XDG_DATA_HOME", self.folder.path().join("data"));
        command
    }

    pub fn gloam(&self, args: &str) -> Output {
        self.command(env!("CARGO_BIN_EXE_gloam"), args).args(["--dir", "."]).output().unwrap()
    }

    #[track_caller]
    pub fn shot(&self, args: &str) -> Picture {
        let output = self.gloam(&format!("shot --out shot.png {args}"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Picture::from_png(&self.folder.path().join("shot.png"))
    }

    pub fn play(&self) -> Running {
        self.play_level("levels/start.ron")
    }

    pub fn play_level(&self, file: &str) -> Running {
        self.open(&format!("--level {file}"))
    }

    pub fn play_from_the_title(&self) -> Running {
        self.open("")
    }

    /// With the pointer over the window, so that keys reach it.
    fn open(&self, flags: &str) -> Running {
        let terminal = File::create(self.folder.path().join("terminal.txt")).unwrap();
        let args = &format!("play --dir . --trace trace.jsonl --set camera.resolution=0.5 {flags}");
        self.xdotool("mousemove 100 100");
        Running(self.command(env!("CARGO_BIN_EXE_gloam"), args).stderr(terminal).spawn().unwrap())
    }

    /// Such as `fr`, or `us dvorak`.
    pub fn set_layout(&self, layout: &str) {
        assert!(self.command("setxkbmap", layout).status().expect("setxkbmap is installed").success());
    }

    pub fn xdotool(&self, args: &str) {
        assert!(self.command("xdotool", args).status().expect("xdotool is installed").success(), "{args}");
    }

    /// Where the game keeps this folder's saved game.
    pub fn save_file(&self) -> String {
        format!("data/gloam/{}", save_file(Some(self.folder.path())).display())
    }

    pub fn terminal(&self) -> String {
        self.read("terminal.txt")
    }

    pub fn open_file(&self, path: &str) -> File {
        File::open(self.folder.path().join(path)).unwrap()
    }

    /// Empty if there is no such file.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.folder.path().join(path)).unwrap_or_default()
    }

    pub fn screen(&self) -> Picture {
        Picture::from_xwd(&self.folder.path().join("Xvfb_screen0"))
    }

    /// The whole lines so far.
    pub fn trace(&self) -> Vec<Value> {
        let text = self.read("trace.jsonl");
        let lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        lines.map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn events(&self, kind: &str) -> Vec<Value> {
        let events = self.trace().into_iter().flat_map(|line| line["events"].as_array().cloned().unwrap());
        events.filter(|event| event["type"] == kind).collect()
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, mut happened: impl FnMut() -> bool) {
        let began = Instant::now();
        while !happened() {
            assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}:\n{}", self.terminal());
            std::thread::sleep(Duration::from_millis(40));
        }
    }

    /// Until the latest line of the trace passes `test`.
    #[track_caller]
    pub fn wait_for_state(&self, what: &str, test: impl Fn(&Value) -> bool) {
        self.wait_for(what, || self.trace().last().is_some_and(&test));
    }

    #[track_caller]
    pub fn signal(&self, mut game: Running, name: &str) -> ExitStatus {
        let kill = format!("kill -{name} {}", game.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.wait_for("the game to end", || game.0.try_wait().unwrap().is_some());
        game.0.wait().unwrap()
    }

    #[track_caller]
    pub fn quit(&self, mut game: Running) -> ExitStatus {
        self.xdotool("key Escape Up Return");
        self.wait_for("the game to quit", || game.0.try_wait().unwrap().is_some());
        game.0.wait().unwrap()
    }
}
