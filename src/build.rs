//! The game folder is built into the binary, so a file added to it has to trigger a rebuild.

fn main() {
    for folder in ["scripts", "levels", "assets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
