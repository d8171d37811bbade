//! A game folder on disk, and the real binary run in it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct GameFolder(TempDir);

pub struct Output {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl GameFolder {
    /// Its own scripts, rooms and tuning, so that nothing of the shipped game matters.
    pub fn new(tiles: &str, legend: &str, script: &str) -> Self {
        let folder = Self::empty();
        folder.write("assets/tuning.ron", "()");
        folder.write("levels/start.ron", super::room_text(tiles, legend));
        folder.write("scripts/main.rhai", script);
        folder
    }

    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// `gloam` with these arguments, to be run in this folder.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gloam"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, args: &str) -> Output {
        Output::of(&mut self.command(args))
    }
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("no crash"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Standard output, every line of which must be JSON.
    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{line}\n{}", self.err)))
            .collect()
    }
}
